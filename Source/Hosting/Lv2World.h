#pragma once

#include "Hosting/InstalledPlugin.h"
#include "Platform/JuceVersions.h"

#include <map>

struct LilvWorldImpl;

namespace octadrift {

/// What an LV2 control port declares and JUCE ignores.
struct Lv2Port {
    ValueRange range;             ///< With `isLogarithmic`, and a `step` of 1 for an integer.
    std::vector<float> choices{}; ///< The sorted values of an enumeration or a toggle.
    std::string unitSymbol{};
};
/// By port symbol.
using Lv2Ports = std::map<std::string, Lv2Port>;

/// The Turtle descriptions of LV2 plug-ins, read with the lilv that JUCE bundles. Runs no plug-in's code.
class Lv2World {
public:
    explicit Lv2World(const juce::FileSearchPath& searchPath);

    static std::vector<InstalledPlugin> describeBundle(const std::string& path);

    /// Returns the bundle of the plug-in `uri`, if it is installed.
    [[nodiscard]] std::optional<juce::File> findBundle(const std::string& uri) const;
    [[nodiscard]] int countAudioPorts(const std::string& uri) const;
    /// Throws a UserError if the plug-in needs a CV port, which JUCE leaves unconnected.
    [[nodiscard]] Lv2Ports readPorts(const std::string& uri) const;

private:
    std::shared_ptr<LilvWorldImpl> world;
};

/// JUCE's first `prepareToPlay` frees an LV2 instance that it has never activated, and several plug-ins then
/// free memory that only their activation allocates. While this flag is set, an instance is activated before
/// it is freed.
inline thread_local bool shouldActivateLv2BeforeFree = false;

} // namespace octadrift
