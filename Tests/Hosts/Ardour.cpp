#include "Hosts/Ardour.h"

#include "Model/ParameterTable.h"
#include "Platform/AtomicFile.h"
#include "Presets/FactoryPresets.h"
#include "Presets/PresetFile.h"
#include "Support/Catch.h"
#include "Support/MidiBytes.h"

#include <format>
#include <future>

namespace octadrift::test {
namespace {

/// An export preset for Ardour's built-in float format, which names the file after the exported range.
constexpr const char* ardourExportPresetXml =
    R"(<ExportPreset id="0c7ad21f-7000-4000-8000-000000000001" name="Float">
  <ExportFormat id="20b4ab09-6452-4cb3-bd66-b921cdbd2942"/>
  <ExportFilename>
    <Field name="session" enabled="0"/>
    <Field name="timespan" enabled="1"/>
  </ExportFilename>
</ExportPreset>)";

/// Formats `seconds` as an Ardour audio-time position, at 282,240,000 superclock ticks per second.
juce::String formatArdourTime(double seconds) {
    return "a" + juce::String(std::llround(seconds * 282240000.0));
}

void addXml(juce::XmlElement* parent, const juce::String& xml) {
    parent->addChildElement(juce::parseXML(xml).release());
}

std::vector<juce::XmlElement*> collectXmlElements(juce::XmlElement& root) {
    std::vector<juce::XmlElement*> elements{&root};
    for (std::size_t index = 0; index < elements.size(); ++index)
        for (juce::XmlElement* child : elements[index]->getChildIterator())
            elements.push_back(child);
    return elements;
}

/// The returned command fails only on a timeout (status 137), because Ardour sometimes aborts on exit, even
/// with no plug-in loaded.
juce::String formatScriptCommand(const juce::String& name, const juce::String& arguments) {
    return "timeout -s KILL 180 /usr/bin/ardour*-lua '" OCTADRIFT_SOURCE_DIR "/Tests/Hosts/" + name + "' " +
           arguments + "; [ $? != 137 ]";
}

juce::String formatReopenCommand(const juce::String& action) {
    return formatScriptCommand("reopen.lua", "\"$PWD\" " + action);
}

std::string decodeVst3State(const juce::XmlElement& vst3) {
    constexpr std::size_t presetHeaderSize = 48;
    juce::MemoryOutputStream preset;
    REQUIRE(juce::Base64::convertFromBase64(preset, vst3.getChildElementAllSubText("chunk", {}).trim()));
    return std::string(static_cast<const char*>(preset.getData()), preset.getDataSize())
        .substr(presetHeaderSize);
}

std::string decodeLv2State(const juce::File& turtleFile) {
    juce::MemoryBlock state;
    REQUIRE(state.fromBase64Encoding(turtleFile.loadFileAsString()
                                         .fromFirstOccurrenceOf("StateString> \"", false, false)
                                         .upToFirstOccurrenceOf("\"", false, false)));
    return state.toString().toStdString();
}

void replaceVst3State(juce::XmlElement& vst3, const std::string& state) {
    juce::XmlElement& chunk = *vst3.getChildByName("chunk");
    juce::MemoryOutputStream original;
    juce::Base64::convertFromBase64(original, chunk.getAllSubText().trim());
    // A .vstpreset: a header that ends with the list's offset, the state, and a list with one entry for it.
    constexpr juce::int64 headerSize = 48;
    juce::MemoryOutputStream preset;
    preset.write(original.getData(), headerSize - sizeof(juce::int64));
    preset.writeInt64(headerSize + std::ssize(state));
    preset.write(state.data(), state.size());
    preset << "List";
    preset.writeInt(1);
    preset << "Comp";
    preset.writeInt64(headerSize);
    preset.writeInt64(std::ssize(state));
    chunk.deleteAllTextElements();
    chunk.addTextElement(juce::Base64::toBase64(preset.getData(), preset.getDataSize()));
    vst3.deleteAllChildElementsWithTagName("Port");
}

void replaceLv2State(const juce::File& turtleFile, const std::string& state) {
    const juce::String turtle = turtleFile.loadFileAsString(), prefix = "StateString> \"";
    writeFile(turtleFile,
              (turtle.upToFirstOccurrenceOf(prefix, true, false) +
               juce::MemoryBlock(state.data(), state.size()).toBase64Encoding() +
               turtle.fromFirstOccurrenceOf(prefix, false, false).fromFirstOccurrenceOf("\"", true, false))
                  .toStdString());
}

} // namespace

void disconnectHardwarePorts(juce::XmlElement& song) {
    std::vector<juce::XmlElement*> ports = collectXmlElements(song);
    std::erase_if(ports, [](const juce::XmlElement* element) { return !element->hasTagName("Port"); });
    for (juce::XmlElement* port : ports)
        for (int index = port->getNumChildElements() - 1; index >= 0; --index)
            if (port->getChildElement(index)->getStringAttribute("other").startsWith("system:"))
                port->removeChildElement(port->getChildElement(index), true);
}

void addSessionRange(juce::XmlElement& song, double endSeconds) {
    addXml(song.getChildByName("Locations"),
           "<Location id='90003' name='session' start='a0' end='" + formatArdourTime(endSeconds) +
               "' flags='IsSessionRange' locked='0' timestamp='0' cue='0'/>");
}

Document parseSavedState(const std::string& state, Product product) {
    // A VST3's state is followed by the wrapper's own data.
    return parseStateDocument(state.substr(0, state.find("\n}\n") + 3), product);
}

double computeResidualDb(const Samples& actual, const Samples& expected) {
    REQUIRE(actual.size() == expected.size());
    return measureRmsDb(subtractSamples(actual, expected)) - measureRmsDb(expected);
}

Ardour::Ardour(const juce::StringArray& formats) {
    runCommand("mkdir .vst3 .lv2 && for name in atom core mda reasonablesynth; do ln -s "
               "/usr/lib/lv2/$name.lv2 .lv2; done");
    for (const juce::String& format : formats)
        for (const char* name : {"Octadrift", "Octadrift FX"})
            runCommand(toJuce("cp -R " + quoteShellPath(getArtefactFile(name, format))) + " ." +
                       format.toLowerCase());
    // Ardour uses the scanner's cache only if it is newer than the bundle.
    if (formats.contains("VST3"))
        runCommand("scanner=$(dpkg -L ardour | grep vst3-scanner); for bundle in \"$PWD\"/.vst3/*; do "
                   "LD_LIBRARY_PATH=$(dirname $scanner) $scanner \"$bundle\"; done && "
                   "touch -d '+1 minute' .cache/ardour*/vst/*");
    (homeDirectory / "float.preset").replaceWithText(ardourExportPresetXml);
}

std::string Ardour::runCommand(const juce::String& command) const {
    return runShellChecked(homeDirectory, std::format("export {}; {}", environment, command.toStdString()));
}

std::string Ardour::runScript(const juce::String& name, const juce::String& arguments) const {
    return runCommand(formatScriptCommand(name, arguments));
}

int Ardour::getMajorVersion() const {
    return std::stoi(runCommand("ls /usr/bin/ardour*-lua | tr -cd 0-9"));
}

void Ardour::addNoiseFile() const {
    runCommand("sox -R -n -r 48000 -c 1 -e float left.wav synth 4 pinknoise gain -12 fade 0.1 4 0.1 && "
               "mkdir -p song/interchange/song/audiofiles && cp left.wav song/interchange/song/audiofiles");
}

DecodedAudio Ardour::bounce() const {
    INFO(runCommand("rm -f bounce.wav; ARDOUR_EXPORT_FORMATS_PATH=$PWD " + formatReopenCommand("export")));
    return readAudio(homeDirectory / "bounce.wav");
}

void Ardour::reopenAndSave(const std::function<void()>& whileOpen) const {
    runCommand("touch -d 2000-01-01 song/song.ardour; rm -f may-save");
    std::future<ShellResult> result = std::async(std::launch::async, [this] {
        return runShell(homeDirectory,
                        std::format("export {}; {}", environment, formatReopenCommand("save").toStdString()));
    });
    if (whileOpen)
        whileOpen();
    (homeDirectory / "may-save").create();
    INFO(result.get().output);
    REQUIRE((homeDirectory / "song/song.ardour").getLastModificationTime().getYear() > 2000);
}

juce::File Ardour::getLv2StateFile(const juce::XmlElement& plugin) const {
    return homeDirectory.path.getChildFile("song/plugins/" + plugin.getStringAttribute("id") + "/" +
                                           plugin.getChildByName("lv2")->getStringAttribute("state-dir") +
                                           "/state.ttl");
}

void Ardour::replacePluginState(juce::XmlElement& plugin, const Document& document) const {
    if (juce::XmlElement* vst3 = plugin.getChildByName("vst3"))
        replaceVst3State(*vst3, writeDocument(document));
    else
        replaceLv2State(getLv2StateFile(plugin), writeDocument(document));
    // Ardour would apply its copies of the old parameter values after the state.
    plugin.deleteAllChildElementsWithTagName("Controllable");
}

std::map<std::string, std::string> Ardour::readPluginStates() const {
    const std::unique_ptr<juce::XmlElement> session = juce::parseXML(homeDirectory / "song/song.ardour");
    REQUIRE(session != nullptr);
    std::map<std::string, std::string> states;
    for (const juce::XmlElement* track : session->getChildByName("Routes")->getChildIterator()) {
        const std::string trackName = track->getStringAttribute("name").toStdString();
        for (const juce::XmlElement* processor : track->getChildWithTagNameIterator("Processor")) {
            if (const juce::XmlElement* vst3 = processor->getChildByName("vst3"))
                states[trackName] = decodeVst3State(*vst3);
            else if (processor->getChildByName("lv2") != nullptr)
                states[trackName] = decodeLv2State(getLv2StateFile(*processor));
        }
    }
    return states;
}

ArdourTrack::ArdourTrack(Product pluginProduct, const juce::String& pluginFormat, const Setup& setup)
    : product(pluginProduct), format(pluginFormat), startSeconds(setup.startSeconds),
      hasWobble(setup.hasWobble), ardour(juce::StringArray(pluginFormat)) {
    // Ardour sometimes aborts on exit, even with no plug-in loaded, so check its files and ignore its status.
    INFO(ardour.runCommand("/usr/bin/ardour*-lua '" OCTADRIFT_SOURCE_DIR
                           "/Tests/Hosts/session.lua' \"$PWD/song\" '" +
                           toJuce(getDisplayName(product)) + "' " + format + " '" + setup.precedingPlugin +
                           "' " + (hasWobble ? "1" : "0") + " '" + setup.scenario + "' || true"));
    song = juce::parseXML(ardour.homeDirectory / "song/song.ardour");
    REQUIRE(song != nullptr);
    REQUIRE(getPluginElement().getStringAttribute("name") ==
            (setup.scenario == "melody" ? "ACE Reasonable Synth" : toJuce(getDisplayName(product))));
    REQUIRE(song->getChildByName("TempoMap")->toString().contains("5|1|0") ==
            (setup.scenario == "tempo" || setup.scenario == "signature"));
    disconnectHardwarePorts(*song);
    addSourceRegion();
    if (setup.scenario == "sidechain")
        ardour.runCommand(
            "sox -n -r 48000 -c 1 -e float song/interchange/song/audiofiles/left.wav synth 0.2 sine "
            "90-50 gain -3 fade 0 0.2 0.1 pad 0 0.8 repeat 3");
    if (hasWobble && format == "VST3")
        enableWobble();
}

void ArdourTrack::automateLevel() {
    const ParameterTable& table = ParameterTable::forProduct(product);
    const juce::String id =
        format == "LV2"
            ? "property-" + getPluginElement().getStringAttribute("unique-id") + ":output"
            : "parameter-" +
                  getPluginElement().getChildByAttribute("name", "Output")->getStringAttribute("parameter");
    juce::XmlElement* automationList =
        getPluginElement().getChildByName("Automation")->getChildByAttribute("automation-id", id);
    REQUIRE(automationList != nullptr);
    const auto formatPoint = [&](double seconds, float offsetDb) {
        const float levelDb = loadStartupPreset(product).patch.values[Param::output] + offsetDb;
        return formatArdourTime(startSeconds + seconds) + " " +
               juce::String(format == "LV2" ? levelDb : table[Param::output].range.toNormalised(levelDb), 8) +
               "\n";
    };
    automationList->setAttribute("state", "Play");
    automationList->setAttribute("time-domain", "AudioTime");
    automationList->createNewChildElement("events")->addTextElement(
        formatPoint(0, 0) + formatPoint(2, 0) + formatPoint(2.1, -12) + formatPoint(4, -12));
}

Samples ArdourTrack::bounceFrom(double seconds) {
    song->getChildByName("Locations")
        ->getChildByAttribute("name", "session")
        ->setAttribute("start", formatArdourTime(seconds));
    song->writeTo(ardour.homeDirectory / "song/song.ardour");
    const DecodedAudio recording = ardour.bounce();
    const auto leadSamples =
        static_cast<std::size_t>(std::llround((startSeconds - seconds) * recording.sampleRate));
    REQUIRE(recording.channels[0].size() > leadSamples);
    return slice(recording.channels[0], leadSamples) + slice(recording.channels[1], leadSamples);
}

double ArdourTrack::measureNullDepthDb(const Samples& bounced) const {
    const juce::String sourceArguments = product == Product::fx ? " --input left.wav" : " --midi tune.mid";
    const juce::String patchArguments =
        (ardour.homeDirectory / "song.octadrift").exists()
            ? " --preset song.octadrift"
            : " --set lane1_seed=777 --preset '" + toJuce(loadStartupPreset(product).info.name) + "'";
    ardour.runCommand("octadrift render -o direct.wav --seconds 4 --start " + juce::String(startSeconds) +
                      patchArguments + sourceArguments + (hasWobble ? " --set wobble=on" : ""));
    const DecodedAudio direct = readAudio(ardour.homeDirectory / "direct.wav");
    return computeResidualDb(bounced, direct.channels[0] + direct.channels[1]);
}

void ArdourTrack::saveWithDocument(const Document& document) {
    writePreset(document, ardour.homeDirectory / "song.octadrift");
    ardour.replacePluginState(getPluginElement(), document);
    song->getChildByName("Locations")
        ->getChildByAttribute("name", "session")
        ->setAttribute("start", formatArdourTime(startSeconds));
    song->writeTo(ardour.homeDirectory / "song/song.ardour");
    reopenAndSave();
}

Document ArdourTrack::reopenAndSave() {
    ardour.reopenAndSave();
    song = juce::parseXML(ardour.homeDirectory / "song/song.ardour");
    return parseSavedState(ardour.readPluginStates().at("Track"), product);
}

/// Edits the saved plug-in state, because Lua cannot set a VST3 parameter that is not automatable.
void ArdourTrack::enableWobble() {
    juce::XmlElement& chunk = *getPluginElement().getChildByName("vst3")->getChildByName("chunk");
    juce::MemoryOutputStream decoded;
    juce::Base64::convertFromBase64(decoded, chunk.getAllSubText().trim());
    std::string state(static_cast<const char*>(decoded.getData()), decoded.getDataSize());
    const std::string_view disabledText = R"("wobble": "off")";
    state.replace(state.find(disabledText), disabledText.size(), R"("wobble": "on" )");
    chunk.deleteAllTextElements();
    chunk.addTextElement(juce::Base64::toBase64(state.data(), state.size()));
}

void ArdourTrack::addSourceRegion() {
    const Bytes midiBytes = makeMidiFileBytes(
        0, 96, {{48, 0x90, 48, 100, 48, 0x90, 64, 90, 0x83, 0, 0x80, 48, 0, 48, 0x80, 64, 0}});
    (ardour.homeDirectory / "tune.mid").replaceWithData(midiBytes.data(), midiBytes.size());
    ardour.runCommand("cp tune.mid song/interchange/song/midifiles");
    ardour.addNoiseFile();

    const bool isAudio = product == Product::fx;
    const juce::String type = isAudio ? "audio" : "midi";
    addXml(song->getChildByName("Sources"), "<Source name='" +
                                                juce::String(isAudio ? "left.wav" : "tune.mid") + "' type='" +
                                                type + "' flags='' id='90001' origin='' channel='0'/>");
    addXml(song->getChildByName("Playlists")->getFirstChildElement(),
           "<Region name='take' id='90002' type='" + type +
               "' source-0='90001' master-source-0='90001' opaque='1' " +
               (isAudio ? "source-1='90001' master-source-1='90001' channels='2' fade-in-active='0' "
                          "fade-out-active='0' start='a0' length='" +
                              formatArdourTime(4) + "@" + formatArdourTime(startSeconds) + "'/>"
                        : "start='b0' length='b15360@b" +
                              juce::String(juce::roundToInt(startSeconds * 3840)) + "'/>"));
    addSessionRange(*song, startSeconds + 4);
}

/// Returns the session's last plug-in element, which is the plug-in under test.
juce::XmlElement& ArdourTrack::getPluginElement() const {
    std::vector<juce::XmlElement*> plugins = collectXmlElements(*song);
    std::erase_if(plugins,
                  [](const juce::XmlElement* element) { return !element->hasAttribute("unique-id"); });
    REQUIRE(!plugins.empty());
    return *plugins.back();
}

} // namespace octadrift::test
