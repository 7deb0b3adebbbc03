#include "Hosting/PluginFormats.h"
#include "Platform/Files.h"

namespace octadrift {

namespace {

/// Returns null for a format that this system does not host.
std::unique_ptr<juce::AudioPluginFormat> createPluginFormat(const std::string& name) {
    if (name == vst3FormatName)
        return std::make_unique<juce::VST3PluginFormat>();
#if JUCE_PLUGINHOST_LV2
    if (name == lv2FormatName)
        return std::make_unique<juce::LV2PluginFormat>();
#endif
#if JUCE_PLUGINHOST_AU
    if (name == audioUnitFormatName)
        return std::make_unique<juce::AudioUnitPluginFormat>();
#endif
    return nullptr;
}

/// Returns the directories in the environment variable `variable`, followed by `standardPath`.
juce::FileSearchPath getSearchPath(const char* variable, const juce::FileSearchPath& standardPath) {
    const bool isWindows = (juce::SystemStats::getOperatingSystemType() & juce::SystemStats::Windows) != 0;
    juce::FileSearchPath path;
    for (const juce::String& directory : juce::StringArray::fromTokens(
             juce::SystemStats::getEnvironmentVariable(variable, {}), isWindows ? ";" : ":", ""))
        if (directory.isNotEmpty())
            path.addIfNotAlreadyThere(directory.startsWith("~") ? juce::File(directory)
                                                                : resolvePath(directory.toStdString()));
    path.addPath(standardPath);
    return path;
}

[[maybe_unused]] juce::FileSearchPath getLv2SearchPath() {
    return getSearchPath(
        "LV2_PATH",
        juce::String("~/.lv2;/usr/local/lib/lv2;/usr/lib/lv2;/usr/local/lib64/lv2;/usr/lib64/lv2"));
}

std::int64_t computeSourceStamp(const juce::File& source) {
    std::int64_t stamp =
        source.isDirectory() ? 0 : source.getLastModificationTime().toMilliseconds() + source.getSize();
    for (const juce::DirectoryEntry& entry : juce::RangedDirectoryIterator(
             source, true, "*", juce::File::findFiles, juce::File::FollowSymlinks::no))
        stamp += entry.getModificationTime().toMilliseconds() + entry.getFileSize();
    return stamp;
}

/// A VST3's ID is JUCE's hash of its class ID, which is the same on every system.
std::string formatVst3Id(int uniqueId) {
    return juce::String::toHexString(uniqueId).paddedLeft('0', 8).toStdString();
}

} // namespace

std::vector<PluginSource> listPluginSources() {
    std::vector<PluginSource> sources;
    juce::VST3PluginFormat vst3;
    for (const juce::String& path : vst3.searchPathsForPlugins(
             getSearchPath("VST3_PATH", vst3.getDefaultLocationsToSearch()), true, false))
        sources.push_back({vst3FormatName, path.toStdString(), computeSourceStamp(juce::File(path))});
#if JUCE_PLUGINHOST_LV2
    for (const juce::File& bundle : getLv2SearchPath().findChildFiles(juce::File::findDirectories, false))
        if (bundle.getChildFile("manifest.ttl").existsAsFile())
            sources.push_back(
                {lv2FormatName, bundle.getFullPathName().toStdString(), computeSourceStamp(bundle)});
#endif
#if JUCE_PLUGINHOST_AU
    for (const juce::String& identifier :
         juce::AudioUnitPluginFormat().searchPathsForPlugins({}, true, false))
        sources.push_back({audioUnitFormatName, identifier.toStdString()});
#endif
    return sources;
}

std::vector<InstalledPlugin> describeSource(const std::string& format, const std::string& location) {
#if JUCE_PLUGINHOST_LV2
    if (format == lv2FormatName)
        return Lv2World::describeBundle(location);
#endif
    juce::OwnedArray<juce::PluginDescription> descriptions;
    if (const std::unique_ptr<juce::AudioPluginFormat> juceFormat = createPluginFormat(format))
        juceFormat->findAllTypesForFile(descriptions, toJuce(location));
    if (descriptions.isEmpty())
        throw UserError("the file did not load, or has no plug-in");
    std::vector<InstalledPlugin> plugins;
    for (const juce::PluginDescription* description : descriptions)
        plugins.push_back({{format, format == vst3FormatName ? formatVst3Id(description->uniqueId) : location,
                            description->name.toStdString()},
                           description->manufacturerName.toStdString(),
                           description->isInstrument,
                           location});
    return plugins;
}

juce::AudioPluginFormat& PluginFormats::getFormat(const PluginReference& reference) {
    std::unique_ptr<juce::AudioPluginFormat>& format = formats[reference.format];
    if (!format)
        format = createPluginFormat(reference.format);
    if (!format)
        throw MissingPluginError(reference);
    return *format;
}

PluginFormats::Result PluginFormats::createInstance(const InstalledPlugin& plugin, double sampleRate,
                                                    int blockSize) {
    const PluginReference& reference = plugin.reference;
    juce::AudioPluginFormat& format = getFormat(reference);
    juce::PluginDescription description;
    description.name = toJuce(reference.name);
    description.pluginFormatName = format.getName();
    description.fileOrIdentifier =
        toJuce(reference.format == vst3FormatName ? plugin.location : reference.id);
    description.uniqueId = reference.format == vst3FormatName ? toJuce(reference.id).getHexValue32() : 0;

    Result result;
#if JUCE_PLUGINHOST_LV2
    if (reference.format == lv2FormatName) {
        // Read the manifests at the first use, and again for a plug-in that may have been installed since.
        if (!lv2World || !lv2World->findBundle(reference.id))
            lv2World.emplace(getLv2SearchPath());
        const std::optional<juce::File> bundle = lv2World->findBundle(reference.id);
        if (!bundle)
            throw MissingPluginError(reference);
        if (!format.doesPluginStillExist(description)) {
            juce::FileSearchPath directory;
            directory.add(bundle->getParentDirectory());
            format.searchPathsForPlugins(directory, true, false);
        }
        result.lv2Ports = lv2World->readPorts(reference.id);
    }
#endif
    juce::String error;
    result.processor = format.createInstanceFromDescription(description, sampleRate, blockSize, error);
    if (!result.processor)
        throw UserError(error.toStdString());
    result.processor->enableAllBuses();
#if JUCE_PLUGINHOST_LV2
    // If two ungrouped ports have one designation, JUCE makes too few channels and then connects null
    // buffers.
    const int channelCount =
        result.processor->getTotalNumInputChannels() + result.processor->getTotalNumOutputChannels();
    if (reference.format == lv2FormatName && lv2World &&
        channelCount != lv2World->countAudioPorts(reference.id))
        throw UserError("its audio ports cannot be arranged as buses");
#endif
    return result;
}

} // namespace octadrift
