#include "Model/Json.h"
#include "Presets/PresetFile.h"
#include "Support/Programs.h"
#include "Support/SlotFixture.h"

namespace octadrift::test {

namespace {

Document makeLv2Document(const std::string& uri, const std::vector<std::string>& parameterIds = {},
                         const std::string& edits = {}) {
    return makeHostingDocument(Product::fx, {"LV2", uri, uri}, parameterIds, edits);
}

const HostedParameter& getFirstMappedParameter(Processor& processor) {
    const PluginInstance* instance = processor.getPluginLoader().getInstance();
    REQUIRE(instance != nullptr);
    return *instance->getParameters().findByKey(processor.getPatch().mappingKeys[0]);
}

} // namespace

TEST_CASE("A hosted mono LV2 gets the mean of both channels, in its port's unit") {
    Processor processor(Product::fx);
    restoreAndWait(processor, makeLv2Document("http://lv2plug.in/plugins/eg-amp", {"gain"}));
    const HostedParameter& gain = getFirstMappedParameter(processor);
    processor.setValue(getMappedParam(0), gain.parsePosition("-20 dB"));
    CHECK(gain.formatPosition(processor.getValue(getMappedParam(0))) == "-20.0 dB");
    juce::AudioBuffer<float> audio(2, 64);
    audio.clear();
    audio.setSample(0, 10, 1.0F);
    juce::MidiBuffer midi;
    processor.processBlock(audio, midi);
    CHECK_THAT(audio.getSample(0, 10), within(0.05, 1e-5));
    CHECK_THAT(audio.getSample(1, 10), within(0.05, 1e-5));
}

TEST_CASE("A hosted LV2's frequency is logarithmic, and its latency is known before it plays") {
    Processor processor(Product::fx);
    restoreAndWait(processor, makeLv2Document("http://gareus.org/oss/lv2/fil4#stereo", {"LPfreq"}));
    const HostedParameter& frequency = getFirstMappedParameter(processor);
    CHECK_THAT(frequency.parsePosition("2 kHz") - frequency.parsePosition("1000"),
               within(frequency.parsePosition("16k") - frequency.parsePosition("8000 Hz"), 1e-4));
    CHECK_THROWS_WITH(frequency.parsePosition("99 kHz"), contains("Lowpass Frequency"));

    restoreAndWait(processor, makeLv2Document("http://lsp-plug.in/plugins/lv2/compressor_stereo", {"sla"},
                                              "plugin_param1=0.5"));
    CHECK(processor.getLatencySamples() == 480); // A look-ahead of 10 ms.
}

TEST_CASE("An LV2 that allocates in its activation loads and unloads") {
    Processor processor(Product::fx);
    restoreAndWait(processor, makeLv2Document("http://plugin.org.uk/swh-plugins/buttlow_iir", {"cutoff"},
                                              "plugin_param1=0.5"));
    CHECK(processor.getPluginLoader().getStatus() == PluginLoader::Status::running);
}

TEST_CASE("An LV2 whose audio ports JUCE would leave unconnected is refused") {
    Processor processor(Product::fx);
    restoreAndWait(processor, makeLv2Document("http://gareus.org/oss/lv2/xfade"));
    CHECK_THAT(processor.getPluginLoader().getError(), contains("audio ports"));
}

TEST_CASE("Octadrift hosts an Octadrift without its MIDI parameters, and that one hosts no third", "[slow]") {
    const TempDirectory directory;
    const std::string environment =
        "export VST3_PATH=" + quoteShellPath(getArtefactFile("Octadrift FX", "VST3").getParentDirectory()) +
        ":$VST3_PATH; ";
    const Json parameters = Json::parse(
        runShellChecked(directory, environment + "octadrift params --json --plugin 'Octadrift FX'"));
    CHECK(std::ssize(parameters) == std::ranges::count(ParameterTable::forProduct(Product::fx).getSpecs(),
                                                       true, &ParameterSpec::isAutomatable));
    runShellChecked(directory,
                    environment + "octadrift save --fx --plugin 'Octadrift FX' -o outer.octadrift");
    const Document outer = readPreset(directory / "outer.octadrift");

    // Returns `outer` with `inner` as the state of its plug-in, in the form that JUCE's VST3 host saves.
    const auto nest = [&outer](const Document& inner) {
        const std::string text = writeDocument(inner);
        juce::XmlElement xml("VST3PluginState");
        xml.createNewChildElement("IComponent")
            ->addTextElement(juce::MemoryBlock(text.data(), text.size()).toBase64Encoding());
        juce::MemoryBlock state;
        juce::AudioProcessor::copyXmlToBinary(xml, state);
        Document document = outer;
        document.info.plugin = getSlotContent(outer).clone();
        getSlotContent(document).state.setText(
            juce::Base64::toBase64(state.getData(), state.getSize()).toStdString());
        return document;
    };
    const auto renderOffset = [&](const Document& document) {
        writePreset(document, directory / "nested.octadrift");
        runShellChecked(directory,
                        environment +
                            "octadrift render --preset nested.octadrift --seconds 0.1 -o nested.wav");
        return readAudio(directory / "nested.wav").channels[0].back();
    };
    // The command line is the first Octadrift, and the probe outputs its Signal.
    const Document probe = makeProbeDocument({probeParam::signal}, "plugin_param1=0.5");
    CHECK(renderOffset(nest(probe)) == 0.5F);
    CHECK(renderOffset(nest(nest(probe))) == 0.0F);
}

} // namespace octadrift::test
