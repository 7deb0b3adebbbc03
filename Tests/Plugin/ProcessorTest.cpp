#include "Plugin/Processor.h"
#include "Support/Catch.h"
#include "Support/Patches.h"
#include "Support/ProcessorHelpers.h"
#include "Support/ScriptedPlayHead.h"

namespace octadrift::test {

TEST_CASE("State restores every value that a host can set, even before prepareToPlay") {
    const Product product = GENERATE(Product::instrument, Product::fx);
    Processor saved(product);
    Random random(3);
    Patch patch = saved.getPatch();
    random.randomisePatch(patch, 100);
    saved.setPatch(patch);
    for (juce::AudioProcessorParameter* parameter : saved.getParameters())
        parameter->setValue(random.nextFloat());

    Processor restored(product);
    restoreProcessorState(restored, saveProcessorState(saved));
    CHECK(restored.getPatch() == saved.getPatch());
    CHECK(saveProcessorState(restored) == saveProcessorState(saved));
    // Writing each normalised value back, as some hosts do, must not change the patch.
    for (juce::AudioProcessorParameter* parameter : restored.getParameters())
        parameter->setValue(parameter->getValue());
    CHECK(restored.getPatch() == saved.getPatch());
    CHECK(restored.getNumPrograms() == 1);
}

TEST_CASE("Every seed round-trips through a normalised value, and switches snap") {
    Processor processor(Product::fx);
    const Param seed = getNoiseParam(Generator::lane1, NoiseKey::seed);
    HostParameter& parameter = processor.getHostParameter(seed);
    int mismatchCount = 0;
    for (int value = 0; value < seedCount; ++value) {
        parameter.setValue(parameter.convertTo0to1(static_cast<float>(value)));
        mismatchCount += processor.getValue(seed) == static_cast<float>(value) ? 0 : 1;
    }
    CHECK(mismatchCount == 0);
    processor.getBypassParameter()->setValue(0.63F);
    CHECK(processor.getBypassParameter()->getValue() == 1.0F);
    CHECK_FALSE(processor.getHostParameter(Param::wobble).isAutomatable());
    CHECK(processor.getHostParameter(Param::filterCutoff).getValueForText("0,2 KHZ") ==
          processor.getHostParameter(Param::filterCutoff).convertTo0to1(200.0F));
}

TEST_CASE("The host is notified of a new route and of a latency change") {
    HostListener listener;
    Processor processor(Product::fx);
    processor.addListener(&listener);
    processor.prepareToPlay(96000, 256);
    processor.setPatch(makeEffectPatch("lane1:pan:0"));
    CHECK(listener.nonParameterChanges == 1);
    processor.getHostParameter(Param::wobble).setValue(1.0F);
    processor.flushHostNotifications();
    CHECK(processor.getLatencySamples() == 1920);
    CHECK(listener.latencyChanges == 1);
}

TEST_CASE("MIDI learn maps a controller to a parameter, and is saved with the state") {
    Processor processor(Product::instrument);
    processor.getMidiLearn().startLearning(Param::filterResonance);
    processBlocks(processor, 1, juce::MidiBuffer(juce::MidiMessage::controllerEvent(2, 71, 127)));
    CHECK(processor.getValue(Param::filterResonance) == 1.0F);

    HostListener listener;
    Processor restored(Product::instrument);
    restoreProcessorState(restored, saveProcessorState(processor));
    restored.addListener(&listener);
    processBlocks(restored, 1, juce::MidiBuffer(juce::MidiMessage::controllerEvent(1, 71, 0)));
    CHECK(restored.getValue(Param::filterResonance) == 0.0F);
    restored.flushHostNotifications();
    CHECK(listener.valueChanges == 1);
}

TEST_CASE("MIDI passes through the effect, and not through the instrument") {
    const Product product = GENERATE(Product::instrument, Product::fx);
    Processor processor(product);
    juce::AudioBuffer<float> audio(2, 64);
    audio.clear();
    juce::MidiBuffer midi = makeNoteOnBuffer(60);
    midi.addEvent(juce::MidiMessage::createSysExMessage("abcdef", 6), 3);
    processor.processBlock(audio, midi);
    CHECK(midi.getNumEvents() == (product == Product::fx ? 2 : 0));
}

TEST_CASE("A stereo CV output carries its lane on both channels, beside mono and unused outputs") {
    const std::string settings = "lane1_cv=on lane1_mode=free lane3_cv=on lane3_mode=free";
    const Patch patch = GENERATE_COPY(makeInstrumentPatch(settings), makeEffectPatch(settings));
    const auto renderOutputs = [&patch](const std::array<int, originalLaneCount>& channelCounts) {
        Processor processor(patch.product);
        processor.enableAllBuses();
        juce::AudioProcessor::BusesLayout layout = processor.getBusesLayout();
        for (int lane = 0; lane < originalLaneCount; ++lane)
            layout.outputBuses.set(lane + 1, juce::AudioChannelSet::canonicalChannelSet(channelCounts[lane]));
        std::vector<Samples> outputs;
        if (!processor.setBusesLayout(layout))
            return outputs;
        processor.setPatch(patch);
        // The effect's sidechain arrives in the first two CV channels.
        juce::AudioBuffer<float> audio(processor.getTotalNumOutputChannels(), 9600);
        for (int channel = 0; channel < audio.getNumChannels(); ++channel)
            juce::FloatVectorOperations::fill(audio.getWritePointer(channel), 0.5F, audio.getNumSamples());
        juce::MidiBuffer midi;
        processor.processBlock(audio, midi);
        for (int channel = 0; channel < audio.getNumChannels(); ++channel)
            outputs.emplace_back(audio.getReadPointer(channel),
                                 audio.getReadPointer(channel) + audio.getNumSamples());
        return outputs;
    };
    const std::vector<Samples> mono = renderOutputs({1, 1, 1, 1});
    REQUIRE(mono.size() == 6);
    CHECK(computeStdDev(mono[2]) > 0.0);
    CHECK(measurePeak(subtractSamples(mono[2], mono[4])) > 0.0);
    CHECK(measurePeak(mono[5]) == 0.0);

    const std::vector<Samples> mixed = renderOutputs({2, 0, 1, 2});
    const std::array monoIndices{0, 1, 2, 2, 4, 5, 5};
    REQUIRE(mixed.size() == monoIndices.size());
    for (std::size_t channel = 0; channel < mixed.size(); ++channel) {
        INFO(channel);
        CHECK(measurePeak(subtractSamples(mixed[channel], mono[monoIndices[channel]])) == 0.0);
    }
    CHECK(renderOutputs({3, 1, 1, 1}).empty());
}

TEST_CASE("A bounce starts from reset state, even if the host never calls reset") {
    const Patch patch =
        GENERATE(makeInstrumentPatch("amp_release=5 lane1_mode=free lane1:level:0.2"),
                 makeEffectPatch("wobble=on filter_type=lowpass filter_resonance=1 follower:level:0.2"));
    const auto renderBounce = [&patch](int priorBlockCount) {
        ScriptedPlayHead playHead;
        Processor processor(patch.product);
        processor.setPatch(patch);
        processor.setPlayHead(&playHead);
        processBlocks(processor, priorBlockCount, makeNoteOnBuffer(40), 0.5F);
        processor.setNonRealtime(true);
        return processBlocks(processor, 20, makeNoteOnBuffer(60), 0.1F);
    };
    CHECK(renderBounce(0) == renderBounce(33));
}

TEST_CASE("A bounce keeps a song position that the host reported only once, before the bounce") {
    const auto renderBounce = [](bool isPositionRepeated) {
        ScriptedPlayHead playHead;
        playHead.position = {20.0, 40.0, 120.0, 4.0, true};
        Processor processor(Product::fx);
        processor.setPatch(makeEffectPatch("lane1:level:0.2"));
        processor.setPlayHead(&playHead);
        processBlocks(processor, 1);
        playHead.position =
            isPositionRepeated ? HostPosition{20.0 + 256 / 48000.0, {}, {}, {}, true} : HostPosition{};
        processor.setNonRealtime(true);
        return processBlocks(processor, 1, {}, 0.5F);
    };
    CHECK(measurePeak(subtractSamples(renderBounce(false), renderBounce(true))) < 1e-6);
}

TEST_CASE("A note-off during host bypass releases its note") {
    Processor processor(Product::instrument);
    CHECK(measurePeak(processBlocks(processor, 4, makeNoteOnBuffer(60))) > 0.01);
    juce::AudioBuffer<float> audio(2, 9600);
    juce::MidiBuffer midi(juce::MidiMessage::noteOff(1, 60));
    processor.processBlockBypassed(audio, midi);
    CHECK(measurePeak(processBlocks(processor, 4)) == 0.0);
}

TEST_CASE("Integer parameters are reported to the host as discrete") {
    Processor processor(Product::instrument);
    for (const ParameterSpec& spec : processor.getParameterTable().getSpecs()) {
        INFO(spec.key);
        CHECK(processor.getHostParameter(spec.id).isDiscrete() == (spec.range.step == 1.0F));
    }
    CHECK(processor.getHostParameter(Param::voices).getNumSteps() == 32);
}

TEST_CASE("A controller's bend range and MPE zone are saved with the song") {
    Processor processor(Product::instrument);
    processor.setPatch(makeInstrumentPatch("mpe=on"));
    const auto sendRpn = [&processor](int channel, int number, int value) {
        juce::MidiBuffer midi;
        for (const auto& [controller, data] : {std::pair(101, 0), {100, number}, {6, value}})
            midi.addEvent(juce::MidiMessage::controllerEvent(channel, controller, data), 0);
        processBlocks(processor, 1, midi);
        return parseDocument(saveProcessorState(processor)).patch;
    };
    CHECK(sendRpn(2, 0, 24) == makeInstrumentPatch("mpe=on mpe_bend_range=24"));
    CHECK(sendRpn(1, 0, 7) == makeInstrumentPatch("mpe=on mpe_bend_range=24 bend_range=7"));
    CHECK(sendRpn(16, 6, 15) == makeInstrumentPatch("mpe=on mpe_zone=upper bend_range=7"));
}

} // namespace octadrift::test
