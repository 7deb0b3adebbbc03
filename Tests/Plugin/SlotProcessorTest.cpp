#include "Apps/PluginProcessor.h"
#include "Hosting/PluginCatalog.h"
#include "Model/DocumentEditor.h"
#include "Offline/Vary.h"
#include "Platform/MessageThread.h"
#include "Presets/PresetFile.h"
#include "Support/MessageLoop.h"
#include "Support/ScriptedPlayHead.h"
#include "Support/SlotFixture.h"

namespace octadrift::test {

namespace {

using Status = PluginLoader::Status;

struct SlotProcessorFixture {
    explicit SlotProcessorFixture(const Document& document) : processor(document.patch.product) {
        processor.addListener(&listener);
        processor.setPlayHead(&playHead);
        processor.prepareToPlay(48000.0, 256);
        restoreAndWait(processor, document);
    }

    [[nodiscard]] Status getStatus() { return processor.getPluginLoader().getStatus(); }
    [[nodiscard]] Document saveDocument() {
        return parseStateDocument(saveProcessorState(processor), processor.getProduct());
    }

    HostListener listener;
    ScriptedPlayHead playHead;
    Processor processor;
    DocumentEditor editor{processor,
                          processor.getHistory(),
                          {.onStateChange = [](const EditState&, const EditState&) {},
                           .onError = [](const std::string& message) { FAIL(message); },
                           .getSongSeconds = [](double) { return std::nullopt; }}};
};

/// Sets a parameter of the latest probe that is not mapped, so that only its own state has the value.
void setUnmappedLevel(Processor& processor, double level) {
    ProbeModule::getLatestInstance().turnKnob(probeParam::level, level);
    processBlocks(processor, 40);
}

} // namespace

TEST_CASE("A hosted VST3 receives changed values on control-block boundaries, with the play head") {
    const auto receiveValues = [](int startSample, int blockSize) {
        SlotProcessorFixture fixture(
            makeProbeDocument({probeParam::signal, probeParam::firstSpare},
                              "plugin_param1=0.5 plugin_param2=0.25 lane1:plugin_param1:0.3 lane1_rate=3"));
        const ProbeControl& probe = ProbeModule::getLatestInstance();
        const std::size_t firstRecord = probe.getRecords().size();
        juce::MidiBuffer midi;
        for (int sample = startSample; sample < 16384; sample += blockSize) {
            juce::AudioBuffer<float> audio(2, std::min(blockSize, 16384 - sample));
            audio.clear();
            fixture.playHead.position = {sample / 48000.0, sample / 32000.0, 90.0, 4.0, true};
            fixture.processor.processBlock(audio, midi);
        }
        CHECK((probe.getContext().isPlaying && probe.getContext().bpm == 90.0 &&
               !probe.getContext().isOffline));
        Samples values;
        int constantCount = 0;
        for (const ProbeControl::Record& record : probe.getRecords().subspan(firstRecord)) {
            constantCount += record.id == probeParam::firstSpare ? 1 : 0;
            if (record.id != probeParam::signal || record.songSample < 8192)
                continue;
            REQUIRE(record.songSample == 8192 + 64 * std::ssize(values));
            values.push_back(static_cast<float>(record.value));
        }
        CHECK(constantCount == 1);
        return values;
    };
    const Samples expected = receiveValues(0, 512);
    REQUIRE(expected.size() == 128);
    for (const int blockSize : {1, 37, 4096}) {
        CHECK(receiveValues(0, blockSize) == expected);
        CHECK(measurePeak(subtractSamples(receiveValues(5000, blockSize), expected)) < 1e-4);
    }
}

TEST_CASE("A hosted latency is reported with the wobble's, follows changes, and stays through bypass") {
    SlotProcessorFixture fixture(
        makeProbeDocument({probeParam::latency}, "plugin_param1=0.25 wobble=on lane1_cc=20"));
    Processor& processor = fixture.processor;
    CHECK(processor.getLatencySamples() == 960 + 1024);
    processor.setValue(Param::wobble, 0.0F);
    processor.setValue(getMappedParam(0), 0.5F);
    const int changeCount = fixture.listener.latencyChanges;
    processBlocks(processor, 1);
    processor.flushHostNotifications();
    CHECK(processor.getLatencySamples() == 2048);
    CHECK(fixture.listener.latencyChanges == changeCount + 1);

    for (const auto& [id, value] : {std::pair(Param::plugin, 0.0F), {Param::bypass, 1.0F}}) {
        processor.setValue(id, value);
        processBlocks(processor, 100);
        processor.flushHostNotifications();
        CHECK(processor.getLatencySamples() == 2048);
        const Samples step = processBlocks(processor, 10, {}, 0.5F);
        CHECK((step[2047] == 0.0F && step[2048] == 0.5F));
    }
    fixture.editor.editSlot(removePlugin);
    CHECK(processor.getLatencySamples() == 0);
}

TEST_CASE("The melody's MIDI output waits for a hosted latency") {
    SlotProcessorFixture fixture(
        makeProbeDocument({probeParam::latency}, "plugin_param1=0.25 notes=scale notes_density=1"));
    fixture.playHead.position = {0.0, 0.0, 120.0, 4.0, true};
    juce::AudioBuffer<float> audio(2, 2000);
    audio.clear();
    juce::MidiBuffer midi;
    fixture.processor.processBlock(audio, midi);
    CHECK(midi.getFirstEventTime() == 1024);
    CHECK(ProbeModule::getLatestInstance().getRecords().back().songSample == 0);
}

TEST_CASE("A bounce starts with a hosted synthesiser that is offline, has no old notes, and gets SysEx") {
    SlotProcessorFixture fixture(
        makeHostingDocument(Product::instrument, ProbeModule::getReference(/*isSynthesiser=*/true)));
    Processor& processor = fixture.processor;
    CHECK(processBlocks(processor, 1, makeNoteOnBuffer(60)).front() == 0.125F);
    processor.setNonRealtime(true);
    processor.prepareToPlay(96000.0, 256);
    juce::MidiBuffer midi = makeNoteOnBuffer(64);
    midi.addEvent(juce::MidiMessage::createSysExMessage(std::array<std::uint8_t, 3>{1, 2, 3}.data(), 3), 0);
    CHECK(processBlocks(processor, 1, midi).front() == 0.125F);
    const ProbeControl& probe = ProbeModule::getLatestInstance();
    CHECK((probe.getContext().isOffline && probe.getContext().sampleRate == 96000.0));
    CHECK(std::ranges::count(probe.getRecords(), ProbeControl::Record::Type::sysEx,
                             &ProbeControl::Record::type) == 1);
}

TEST_CASE("A hosted state is saved and restored, and a mapped parameter returns to its unmodulated value") {
    SlotProcessorFixture fixture(
        makeProbeDocument({probeParam::firstSpare}, "plugin_param1=0.25 macro1=1 macro1:plugin_param1:0.5"));
    setUnmappedLevel(fixture.processor, 0.5);
    CHECK(ProbeModule::getLatestInstance().getValue(probeParam::firstSpare) == 0.75);
    Document saved = fixture.saveDocument();
    CHECK(saved.patch.values[getMappedParam(0)] == 0.25F);
    fixture.editor.editSlot([](Patch& patch, PresetInfo& info) { unmapParameter(patch, info, 0); });
    processBlocks(fixture.processor, 1);
    CHECK(ProbeModule::getLatestInstance().getValue(probeParam::firstSpare) == 0.25);

    saved.patch.disconnectRoute(0);
    SlotProcessorFixture reopened(saved);
    CHECK(processBlocks(reopened.processor, 1, {}, 1.0F).front() == 0.5F);
    CHECK(ProbeModule::getLatestInstance().getValue(probeParam::firstSpare) == 0.25);
}

TEST_CASE("Undo, redo, A and B restore a hosted plug-in's state, and Vary leaves the slot alone") {
    SlotProcessorFixture fixture(makeProbeDocument(
        {probeParam::firstSpare}, "plugin_param1=0.3 plugin_mix=0.999 lane1:plugin_param1:0.2"));
    const auto measureLevel = [&fixture] {
        return std::round(100.0F * processBlocks(fixture.processor, 40, {}, 1.0F).back());
    };
    setUnmappedLevel(fixture.processor, 0.5);
    fixture.editor.editSlot([](Patch& patch, PresetInfo& info) {
        choosePlugin(patch, info, ProbeModule::getReference(), false);
    });
    CHECK(measureLevel() == 100.0F);
    setUnmappedLevel(fixture.processor, 0.25);
    fixture.editor.editSlot(removePlugin);
    CHECK(measureLevel() == 100.0F);
    fixture.processor.flushHostNotifications();
    CHECK(ProbeModule::getInstanceCount() == 0);
    fixture.editor.undo();
    CHECK(measureLevel() == 25.0F);
    fixture.editor.undo();
    CHECK(measureLevel() == 50.0F);
    fixture.editor.redo();
    CHECK(measureLevel() == 25.0F);
    fixture.editor.undo();

    fixture.editor.switchVersion();
    setUnmappedLevel(fixture.processor, 0.75);
    fixture.editor.switchVersion();
    CHECK(measureLevel() == 50.0F);
    fixture.editor.switchVersion();
    CHECK(measureLevel() == 75.0F);

    const Patch patch = fixture.processor.getPatch();
    const Patch varied = varyPatch(patch, {1.0F}, 1);
    CHECK(varied != patch);
    for (const Param id : {getMappedParam(0), Param::pluginMix, getAmountParam(0)})
        CHECK(varied.values[id] == patch.values[id]);
}

TEST_CASE("A missing or failing plug-in passes audio, and is saved again untouched") {
    const auto [reference, state, expectedStatus] = GENERATE(table<PluginReference, std::string, Status>(
        {{{"VST3", "0badf00d", "Absent"}, "AAAA", Status::missing},
         {{"LV2", "urn:absent", "Absent"}, "AAAA", Status::missing},
         {{"CLAP", "org.absent", "Absent"}, "AAAA", Status::missing},
         {{"VST3", getBuildFile("Tests/Probe/working/SlotProbe.vst3").getFullPathName().toStdString(),
           "A path"},
          "",
          Status::missing},
         {ProbeModule::getReference(), "not*Base64", Status::failed}}));
    const Document document =
        makeHostingDocument(Product::fx, reference, {"cutoff"}, "plugin_param1=0.3 lane1:plugin_param1:0.2");
    getSlotContent(document).state.setText(state);
    SlotProcessorFixture fixture(document);
    CHECK(fixture.getStatus() == expectedStatus);
    CHECK(ProbeModule::getInstanceCount() == 0);
    CHECK(processBlocks(fixture.processor, 1, {}, 0.5F).front() == 0.5F);
    CHECK(serialisePreset(fixture.saveDocument()) == serialisePreset(document));
}

TEST_CASE("A plug-in that crashed a process while loading is suspended until the user tries again") {
    const TempDirectory directory;
    const Document document = makeProbeDocument({probeParam::level}, "plugin_param1=0.5");
    requirePlugin(ProbeModule::getReference(), [](double) {});
    writePreset(document, directory / "song.octadrift");
    CHECK(runShell(directory, "SLOT_PROBE_CRASH=1 octadrift picture --preset song.octadrift -o editor.png")
              .exitCode == 99);

    SlotProcessorFixture fixture(document);
    CHECK(fixture.getStatus() == Status::suspended);
    CHECK(processBlocks(fixture.processor, 1, {}, 1.0F).front() == 1.0F);
    CHECK(serialisePreset(fixture.saveDocument()) == serialisePreset(document));
    fixture.processor.getPluginLoader().retry();
    CHECK(processBlocks(fixture.processor, 40, {}, 1.0F).back() == 0.5F);
    CHECK(SlotProcessorFixture(document).getStatus() == Status::running);
}

TEST_CASE("Hosted plug-ins load, save and unload from a host's threads while audio runs", "[threads]") {
    runWithDisplay("Hidden: hosting from other threads");
}

TEST_CASE("Hidden: hosting from other threads", "[.]") {
    PluginProcessor processor(Product::fx);
    processor.loadDocument({makeEffectPatch(), {}, {}});
    processor.prepareToPlay(48000.0, 256);
    std::atomic<bool> isFinished = false;
    std::atomic<int> blockCount = 0;
    float maxStep = 0.0F;
    std::vector<std::string> savedStates;
    std::thread audioThread([&] {
        float previous = 1.0F;
        while (!isFinished) {
            ++blockCount;
            for (const float sample : processBlocks(processor, 1, {}, 1.0F)) {
                maxStep = std::max(maxStep, std::abs(sample - previous));
                previous = sample;
            }
            std::this_thread::sleep_for(std::chrono::microseconds(200));
        }
    });
    bool isAudioThreadRunning = true;
    runWithMessageLoop([&] {
        const Document empty{makeEffectPatch("plugin_param1=0.5"), {}, {}};
        for (int round = 0; round < 12; ++round) {
            const int startCount = blockCount;
            isAudioThreadRunning =
                waitUntil([&] { return blockCount > startCount + 20; }) && isAudioThreadRunning;
            restoreProcessorState(
                processor,
                writeDocument(round % 3 == 2 ? empty
                                             : makeProbeDocument({probeParam::level}, "plugin_param1=0.5")));
            savedStates.push_back(saveProcessorState(processor));
        }
        isAudioThreadRunning =
            waitUntil([] { return ProbeModule::getInstanceCount() == 0; }) && isAudioThreadRunning;
    });
    isFinished = true;
    audioThread.join();
    CHECK(isAudioThreadRunning);
    CHECK((maxStep > 0.0F && maxStep < 0.005F));
    CHECK(getSlotContent(parseStateDocument(savedStates[10], Product::fx)).state.getText()->size() > 100);
}

} // namespace octadrift::test
