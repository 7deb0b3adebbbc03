#include "Gui/EditorBounds.h"
#include "Platform/Files.h"
#include "Plugin/Processor.h"
#include "Support/MessageLoop.h"
#include "Support/ProcessorHelpers.h"
#include "Support/Programs.h"
#include "Support/ScriptedPlayHead.h"

namespace octadrift::test {
namespace {

std::unique_ptr<juce::AudioPluginInstance> loadVst3Plugin(const juce::String& name) {
    juce::VST3PluginFormat format;
    juce::OwnedArray<juce::PluginDescription> descriptions;
    juce::File bundle = getArtefactFile(name, "VST3");
#if JUCE_WINDOWS
    // On Windows, JUCE 7's host requires the path of the binary inside the bundle.
    bundle = bundle.getChildFile("Contents/x86_64-win/" + bundle.getFileName());
#endif
    format.findAllTypesForFile(descriptions, bundle.getFullPathName());
    REQUIRE(descriptions.size() == 1);
    CHECK(descriptions[0]->isInstrument == (name == "Octadrift"));
    std::unique_ptr<juce::AudioPluginInstance> plugin =
        format.createInstanceFromDescription(*descriptions[0], 48000, 256);
    REQUIRE(plugin != nullptr);
    plugin->prepareToPlay(48000, 256);
    return plugin;
}

juce::AudioProcessorParameter& findHostedParameter(juce::AudioProcessor& plugin, const juce::String& name) {
    const auto& parameters = plugin.getParameters();
    const auto* match = std::find_if(parameters.begin(), parameters.end(), [&name](const auto* candidate) {
        return candidate->getName(64) == name;
    });
    REQUIRE(match != parameters.end());
    return **match;
}

} // namespace

TEST_CASE("The VST3 bundles load, render, accept automation and restore their state") {
    const juce::String name = GENERATE("Octadrift", "Octadrift FX");
    const auto renderAudioBlocks = [](juce::AudioProcessor& plugin) {
        plugin.prepareToPlay(48000, 256);
        plugin.reset();
        return processBlocks(plugin, 200, makeNoteOnBuffer(60), 0.25F);
    };
    const auto plugin = loadVst3Plugin(name);
    juce::AudioProcessorParameter& level = findHostedParameter(*plugin, "Output");
    level.setValueNotifyingHost(level.getValueForText("0 dB"));
    const Samples atUnityGain = renderAudioBlocks(*plugin);
    CHECK(measureRmsDb(atUnityGain) > -40.0);
    level.setValueNotifyingHost(level.getValueForText("-12 dB"));
    const Samples attenuated = renderAudioBlocks(*plugin);
    CHECK_THAT(measureRmsDb(attenuated) - measureRmsDb(atUnityGain), within(-12.0, 0.01));

    const auto restored = loadVst3Plugin(name);
    restoreProcessorState(*restored, saveProcessorState(*plugin));
    CHECK(findHostedParameter(*restored, "Output").getCurrentValueAsText() == "-12.0 dB");
    CHECK(measurePeak(subtractSamples(renderAudioBlocks(*restored), attenuated)) == 0.0);
}

TEST_CASE("The VST3 bundles load a state that was saved on Linux") {
    const Product product = GENERATE(Product::instrument, Product::fx);
    const juce::MemoryBlock saved = readFile(resolvePath(OCTADRIFT_SOURCE_DIR "/Tests/Release/2.0/" +
                                                         std::string(getKey(product)) + "-state.json"),
                                             1);
    // JUCE's VST3 host stores the plug-in's state as Base64 in this XML wrapper.
    juce::XmlElement wrapped("VST3PluginState");
    wrapped.createNewChildElement("IComponent")->addTextElement(saved.toBase64Encoding());
    juce::MemoryBlock state;
    juce::AudioProcessor::copyXmlToBinary(wrapped, state);
    const auto plugin = loadVst3Plugin(toJuce(getDisplayName(product)));
    plugin->setStateInformation(state.getData(), static_cast<int>(state.getSize()));
    ScriptedPlayHead playHead;
    playHead.position = {0.0, 0.0, 120.0, 4.0, false};
    plugin->setPlayHead(&playHead);
    plugin->prepareToPlay(48000, 256);

    Processor direct(product);
    direct.setPlayHead(&playHead);
    restoreProcessorState(direct, saved.toString().toStdString());
    direct.setRateAndBufferSizeDetails(48000, 256);
    direct.prepareToPlay(48000, 256);
    const Samples expected = processBlocks(direct, 200, makeNoteOnBuffer(60), 0.25F);
    CHECK(measureRmsDb(expected) > -60.0);
    CHECK(measurePeak(subtractSamples(processBlocks(*plugin, 200, makeNoteOnBuffer(60), 0.25F), expected)) <
          1e-5);
}

TEST_CASE("Hosted editors", "[.]") {
    ignoreXErrors();
    std::unique_ptr<juce::AudioPluginInstance> plugin;
    std::unique_ptr<juce::AudioProcessorEditor> editor;
    std::vector<std::function<void()>> steps;
    for (const Product product : products) {
        const auto openEditor = [&, product] {
            plugin = loadVst3Plugin(toJuce(getDisplayName(product)));
            editor.reset(compat::createActiveEditor(*plugin));
            REQUIRE(editor != nullptr);
            editor->addToDesktop(0);
            editor->setVisible(true);
        };
        const auto renderAudioBlocks = [&] { processBlocks(*plugin, 30, makeNoteOnBuffer(60), 0.25F); };
        const auto closeEditor = [&, product] {
            CHECK(editor->getLocalBounds() == getDefaultEditorBounds(product));
            editor.reset();
        };
        steps.insert(steps.end(), {openEditor, renderAudioBlocks, renderAudioBlocks, renderAudioBlocks,
                                   renderAudioBlocks, closeEditor, [&] { plugin.reset(); }});
    }
    runSteps(steps);
}

TEST_CASE("The VST3 bundles open their editors while they play") {
    runWithDisplay("Hosted editors");
}

} // namespace octadrift::test
