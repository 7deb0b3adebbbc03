#pragma once

#include "Hosting/InstalledPlugin.h"
#include "Hosting/Lv2World.h"
#include "Platform/JuceVersions.h"

#include <map>

namespace octadrift {

inline constexpr const char* vst3FormatName = "VST3";
inline constexpr const char* lv2FormatName = "LV2";
inline constexpr const char* audioUnitFormatName = "AU";

/// Lists what is in the directories of VST3_PATH and LV2_PATH and in the standard ones, in that order. Runs
/// no plug-in's code.
std::vector<PluginSource> listPluginSources();
/// Loads a VST3 or an AU to list its plug-ins, so only the scanner calls it. Throws a UserError on failure.
std::vector<InstalledPlugin> describeSource(const std::string& format, const std::string& location);

/// JUCE's formats. Share it through a juce::SharedResourcePointer, because LV2's reads every manifest, and
/// keep it until its instances are deleted. Message thread only.
class PluginFormats {
public:
    struct Result {
        std::unique_ptr<juce::AudioPluginInstance> processor;
        Lv2Ports lv2Ports{};
    };

    /// Returns an instance with every bus enabled. An LV2 needs no `location`. Throws a MissingPluginError or
    /// another UserError.
    Result createInstance(const InstalledPlugin& plugin, double sampleRate, int blockSize);

private:
    juce::AudioPluginFormat& getFormat(const PluginReference& reference);

    std::map<std::string, std::unique_ptr<juce::AudioPluginFormat>> formats;
#if JUCE_PLUGINHOST_LV2
    std::optional<Lv2World> lv2World;
#endif
};

} // namespace octadrift
