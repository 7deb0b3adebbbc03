#pragma once

#include "Model/Json.h"
#include "Model/SlotContent.h"
#include "Model/UserError.h"

namespace octadrift {

/// A plug-in that a scan has found.
struct InstalledPlugin {
    PluginReference reference;
    std::string vendor{};
    bool isInstrument = false;
    std::string location{}; ///< The `PluginSource::location` that has it.
};

/// The unit of a scan: a file or a bundle, or for AU a component. It may have several plug-ins.
struct PluginSource {
    std::string format;
    std::string location;   ///< A path, or JUCE's identifier of an AU.
    std::int64_t stamp = 0; ///< Changes when any of its files does.

    bool operator==(const PluginSource&) const = default;
};

/// Thrown when no installed plug-in has the requested format and ID.
class MissingPluginError : public UserError {
public:
    explicit MissingPluginError(const PluginReference& reference);
};

/// The fields "format", "id", "name", "vendor" and "kind".
Json serialiseInstalledPlugin(const InstalledPlugin& plugin);
/// Throws a Json::exception if a field is missing.
InstalledPlugin parseInstalledPlugin(const Json& object, const std::string& location);

} // namespace octadrift
