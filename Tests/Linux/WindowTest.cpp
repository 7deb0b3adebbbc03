#include "Linux/StandaloneWindow.h"
#include "Support/TestHost.h"

namespace octadrift::test {

TEST_CASE(
    "In the real window, dragging Octaves redraws the cycle view, and a double click resets the parameter",
    "[slow]") {
    StandaloneWindow window;
    const Param octaves = getNoiseParam(Generator::osc1, NoiseKey::octaves);
    const std::size_t initialHash = window.hashIdlePixels("Oscillator cycle");
    window.drag(window.formatMoveTo("osc1_octaves"), window.formatMoveTo("osc1_octaves", {0.5F, 2.5F}));
    CHECK(waitForSavedValue(octaves, 1.0F));
    CHECK(window.waitForPixelChange("Oscillator cycle", initialHash));
    window.sendInput(window.formatMoveTo("osc1_octaves") + " click --repeat 2 --delay 10 1");
    CHECK(waitForSavedValue(octaves, 4.0F));
    window.sendInput(window.formatMoveTo("osc1_seed") + " click --repeat 3 4");
    CHECK(waitForSavedValue(getNoiseParam(Generator::osc1, NoiseKey::seed), 4220.0F));
}

TEST_CASE(
    "In the real window, seed, route and loop edits can be undone, and a preset persists across a restart",
    "[slow]") {
    StandaloneWindow window;
    const Patch initialPatch = window.referenceProcessor.getPatch();
    const Param seed = getNoiseParam(Generator::lane1, NoiseKey::seed);
    window.selectGenerator(Generator::lane1, "lane1");

    window.click("lane1 dice");
    REQUIRE(waitUntil(
        [&] { return StandaloneWindow::readState().patch.values[seed] != initialPatch.values[seed]; }));
    const float randomSeed = StandaloneWindow::readState().patch.values[seed];
    window.click("lane1_seed");
    window.sendInput("key 3 1 4 1 5 Return");
    CHECK(waitForSavedValue(seed, 31415.0F));

    window.drag(window.formatMoveTo("lane4"), window.formatMoveTo("filter_resonance"));
    CHECK(waitUntil([] {
        return StandaloneWindow::readState().patch.routes[4] ==
               Route{getLaneSource(3), Param::filterResonance};
    }));

    window.click("loop tool");
    window.drag(window.formatMoveToLane(16, 0), window.formatMoveToLane(24, 0));
    CHECK(waitForSavedValue(getLaneParam(0, LaneKey::loop), 8.0F));

    window.click("Undo");
    CHECK(waitForSavedValue(getLaneParam(0, LaneKey::loop), 0.0F));
    window.click("Undo");
    CHECK(waitUntil([&] { return StandaloneWindow::readState().patch.routes == initialPatch.routes; }));
    window.sendInput("key ctrl+z");
    CHECK(waitForSavedValue(seed, randomSeed));
    window.click("Undo");
    CHECK(waitUntil([&] { return StandaloneWindow::readState().patch == initialPatch; }));

    window.click("Redo");
    window.click("Save");
    window.sendInput("key M i n e slash 1 Return");
    REQUIRE(waitUntil([] { return StandaloneWindow::readState().info.name == "Mine/1"; }));
    window.click("Next preset");
    REQUIRE(waitUntil([] {
        return StandaloneWindow::readState().info.name != "Slow Tide" &&
               StandaloneWindow::readState().info.name != "Mine/1";
    }));
    const Document savedState = StandaloneWindow::readState();

    window.launch();
    CHECK(StandaloneWindow::readState() == savedState);
    window.click("Presets");
    window.sendInput("key m i n e slash");
    window.sendInput("key Return");
    CHECK(waitUntil([] { return StandaloneWindow::readState().info.name == "Mine/1"; }));
    CHECK(waitForSavedValue(seed, randomSeed));
}

TEST_CASE("In the real window, a click starts text entry, which is committed before the next button acts",
          "[slow]") {
    StandaloneWindow window;
    window.sendInput(window.formatMoveTo("osc1_level") + " click 1 key o f f Return");
    CHECK(waitForSavedValue(getOscParam(0, OscKey::level), -60.0F));

    window.sendInput(window.formatMoveTo("osc1_octaves") + " click 1 key 9");
    window.click("Next preset");
    window.click("osc1_lacunarity");
    REQUIRE(waitUntil([] { return StandaloneWindow::readState().info.name != "Slow Tide"; }));
    CHECK_FALSE(StandaloneWindow::readState().workspace.isEdited);
    window.click("Undo");
    CHECK(waitForSavedValue(getNoiseParam(Generator::osc1, NoiseKey::octaves), 9.0F));
}

TEST_CASE("In the real window, a computer key holds its note through the start of auto-repeat", "[slow]") {
    StandaloneWindow window;
    const std::size_t initialHash = window.hashIdlePixels("keyboard");
    const auto isHighlighted = [&] { return window.hashPixels("keyboard") != initialHash; };
    window.sendInput("keydown a");
    REQUIRE(waitUntil(isHighlighted));
    // Polls for 1.2 s, which is longer than the auto-repeat delay.
    for (int pollIndex = 0; pollIndex < 20; ++pollIndex, juce::Thread::sleep(60))
        CHECK(isHighlighted());
    window.sendInput("keyup a");
    CHECK(waitUntil([&] { return !isHighlighted(); }));
}

TEST_CASE("In the real window, a file that is dragged out outlives the drag and the app", "[slow]") {
    StandaloneWindow window;
    window.click("lane1");
    const juce::File exportDirectory = getUserDirectory().getChildFile("Exports");
    window.beginDrag(window.formatMoveTo("Drag out"), window.formatMoveTo("Drag out", {3.0F, 0.0F}));
    REQUIRE(waitUntil([&] {
        return exportDirectory.getNumberOfChildFiles(juce::File::findFiles | juce::File::ignoreHiddenFiles,
                                                     "*.mid") > 0;
    }));
    window.sendInput("mouseup 1");
    window.launch();
    const juce::Array<juce::File> files = exportDirectory.findChildFiles(juce::File::findFiles, false);
    REQUIRE(files.size() == 1);
    juce::FileInputStream stream(files[0]);
    juce::MidiFile clip;
    REQUIRE(clip.readFrom(stream));
    CHECK(clip.getTrack(0)->getNumEvents() > 200);
}

TEST_CASE("Job 11 in the real window: pins keep the verse low and put a peak on bar 17, in five gestures",
          "[slow]") {
    StandaloneWindow window;
    const Patch initialPatch = window.referenceProcessor.getPatch();
    window.selectGenerator(Generator::lane1, "lane1");
    window.sendInput(window.formatMoveToLane(1, -1) + " click 1 key minus minus");
    findComponent<LaneView>(window.referenceEditor, "lane view").getAxis().zoom(4.0);
    window.drag(window.formatMoveToLane(
                    64, window.referenceEditor.getSession().getPreview().readLane(0, 32.0, 1.0, 1)[0]),
                window.formatMoveToLane(64, 1.1F));
    window.drag(window.formatMoveToLane(60, 0), window.formatMoveToLane(48, 0));
    window.drag(window.formatMoveToLane(48, 1), window.formatMoveToLane(48, -0.6F));
    REQUIRE(waitUntil([] {
        const std::vector<Pin> pins = StandaloneWindow::readState().patch.pins.copyLanePins(0);
        return pins.size() == 3 && pins[0].high < 0.0F;
    }));
    const Samples lane = renderLaneCv(StandaloneWindow::readState().patch, 60.0);
    CHECK(std::ranges::max(slice(lane, 0, 24UZ * 48000)) < -0.5F);
    CHECK(lane[32UZ * 48000] > 0.99F);
    CHECK(computeStdDev(slice(lane, 34UZ * 48000)) > 0.15);
    window.sendInput("key ctrl+z ctrl+z ctrl+z");
    CHECK(waitUntil([&] { return StandaloneWindow::readState().patch == initialPatch; }));
}

TEST_CASE("Job 12 in the real window: a sketch finds a seed, in five gestures", "[slow]") {
    StandaloneWindow window;
    const Patch initialPatch = window.referenceProcessor.getPatch();
    window.selectGenerator(Generator::lane1, "lane1");
    window.click("Sketch");
    window.sendInput(window.formatMoveToLane(1, 0) + " click 1 key Prior");
    const std::size_t thumbnailHash = window.hashIdlePixels("other seed 1");
    window.drag(window.formatMoveToLane(16, -0.6F), window.formatMoveToLane(24, 0.6F));
    std::vector<SketchPoint> line(65);
    for (int index = 0; index < 65; ++index)
        line[index] = {16.0 + index / 8.0, std::lerp(-0.6F, 0.6F, static_cast<float>(index) / 64.0F)};
    const std::vector<SeedMatch> matches = SeedSearch(Preview(initialPatch, {}), 0, line).run(6);
    // The strip shows unrelated seeds until the app's search ends.
    REQUIRE(window.waitForPixelChange("other seed 1", thumbnailHash));
    window.click("other seed 1");
    REQUIRE(waitUntil([&] { return StandaloneWindow::readState().patch != initialPatch; }));
    const auto selectedSeed = StandaloneWindow::readState().patch.values.as<std::uint32_t>(
        getNoiseParam(Generator::lane1, NoiseKey::seed));
    CHECK(std::ranges::count(matches, selectedSeed, &SeedMatch::seed) == 1);
    window.click("Undo");
    CHECK(waitUntil([&] { return StandaloneWindow::readState().patch == initialPatch; }));
}

TEST_CASE("Job 13 in the real window: a pump that differs on every beat, in five gestures", "[slow]") {
    StandaloneWindow window;
    const Patch initialPatch = window.referenceProcessor.getPatch();
    window.selectGenerator(getLaneGenerator(3), "lane4");
    window.click("Lane menu");
    window.sendInput("key Down Return");
    window.click("output page");
    window.referenceEditor.getContent().showByName("output");
    window.drag(window.formatMoveTo("lane4"), window.formatMoveTo("level"));
    REQUIRE(waitUntil([] {
        return StandaloneWindow::readState().patch.routes[4] == Route{getLaneSource(3), Param::level};
    }));
    Patch pumpPatch = StandaloneWindow::readState().patch;
    applyPatchEdits(pumpPatch, "lane4_cv=on");
    const Samples lane = TestHost(pumpPatch).renderSeconds(8.0).cv[3];
    Samples peakValues;
    for (std::size_t beat = 0; beat < lane.size(); beat += 24000) {
        CHECK(lane[beat + 100] < -0.85F);
        peakValues.push_back(lane[beat + 20000]);
    }
    CHECK((std::ranges::min(peakValues) > 0.5F && computeStdDev(peakValues) > 0.02));
    window.sendInput("key ctrl+z ctrl+z");
    CHECK(waitUntil([&] { return StandaloneWindow::readState().patch == initialPatch; }));
}

TEST_CASE("In the real window, pins are added, typed, moved, box-selected and deleted", "[slow]") {
    StandaloneWindow window;
    const auto waitForPins = [](const std::vector<Pin>& pins) {
        return waitUntil([&] { return StandaloneWindow::readState().patch.pins.copyLanePins(0) == pins; });
    };
    window.selectGenerator(Generator::lane1, "lane1");
    window.sendInput(window.formatMoveToLane(1, -1) + " click 1 key Insert Insert Return");
    window.sendInput("type '3 -50 50'");
    window.sendInput("key Return");
    CHECK(waitForPins({{8.0, -0.5F, 0.5F, 0.0F}}));
    // The field covers the pin, and the error appears beside it once the field has closed.
    const std::size_t timelineHash = window.hashIdlePixels("lane view");
    window.sendInput("key Return");
    window.sendInput("key a b c Return");
    CHECK(window.hashIdlePixels("lane view") != timelineHash);
    window.sendInput("key Up");
    CHECK(waitForPins({{8.0, -0.45F, 0.55F, 0.0F}}));
    window.sendInput(window.formatMoveToLane(1, -1) + " click 1 keydown ctrl");
    window.drag(window.formatMoveToLane(12, 0), window.formatMoveToLane(4, 0.9F));
    window.sendInput("keyup ctrl key Delete");
    CHECK(waitForPins({}));
}

} // namespace octadrift::test
