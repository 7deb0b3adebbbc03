#include "Gui/SourceExport.h"
#include "Support/Canvas.h"
#include "Support/EditorFixture.h"
#include "Support/EditorPages.h"
#include "Support/Programs.h"
#include "Support/TestHost.h"

#include <set>

namespace octadrift::test {

TEST_CASE("Every parameter has a keyboard-focusable control with a title and a tooltip") {
    Patch patch = GENERATE(makeInstrumentPatch(), makeEffectPatch());
    // A route makes its row visible, and the knob of a mapping that has no parameter.
    for (int slot = 0; slot < routeCount; ++slot)
        applyPatchEdits(patch, "lane1:plugin_param" + std::to_string(slot % mappingCount + 1) + ":0.01");
    EditorFixture fixture(patch);
    std::set<Param> reachedParameters;
    forEachEditorPage(fixture, [&] {
        const std::vector<juce::Component*> focusOrder =
            juce::KeyboardFocusTraverser().getAllComponents(&*fixture.editor);
        for (juce::Component* component : findDescendants(*fixture.editor)) {
            const bool isHandle = dynamic_cast<juce::Button*>(component) != nullptr ||
                                  dynamic_cast<SourceHandle*>(component) != nullptr;
            auto* control = dynamic_cast<Control*>(component);
            if ((control == nullptr && !isHandle) || !isVisibleInHierarchy(component) ||
                !component->isEnabled())
                continue;
            INFO(component->getTitle());
            REQUIRE(component->getTitle().isNotEmpty());
            REQUIRE(std::find(focusOrder.begin(), focusOrder.end(), component) != focusOrder.end());
            REQUIRE(component->getParentComponent()->getLocalBounds().contains(component->getBounds()));
            if (control != nullptr && reachedParameters.insert(control->getParameterId()).second) {
                CHECK(control->getTooltip().length() > 10);
                CHECK(control->createAccessibilityHandler()->getValueInterface()->getCurrentValueAsString() ==
                      control->getValueText());
            }
        }
    });
    CHECK(reachedParameters.size() == patch.getTable().getSpecs().size());
}

TEST_CASE("A control accepts keys and typed values, and one gesture is one undo step") {
    EditorFixture fixture(makeInstrumentPatch());
    fixture.getSession().selection.selectGenerator(Generator::osc1);
    const Param octaves = getNoiseParam(Generator::osc1, NoiseKey::octaves);
    for (int pressIndex = 0; pressIndex < 10; ++pressIndex)
        fixture.pressKey("osc1_octaves", juce::KeyPress(juce::KeyPress::upKey));
    fixture.pressKey("osc1_octaves", {juce::KeyPress::downKey, juce::ModifierKeys::shiftModifier, 0});
    CHECK_THAT(fixture.processor.getValue(octaves), within(4.0 + 1.1 - 0.011, 1e-4));
    CHECK(fixture.processor.getDocument().workspace.isEdited);

    // Host automation creates no undo step, and undo does not revert it.
    fixture.processor.getHostParameter(Param::pan).setValue(1.0F);
    fixture.getSession().undo();
    CHECK(fixture.processor.getPatch() == makeInstrumentPatch("pan=1"));
    CHECK_FALSE(fixture.getSession().documentEditor.canUndo());
    fixture.getSession().redo();
    CHECK(fixture.processor.getValue(octaves) > 5.0F);
    CHECK((fixture.hostListener.gestureBegins == 3 && fixture.hostListener.gestureEnds == 3));

    findComponent<Control>(*fixture.editor, "osc1_octaves").setValueFromText(" 2,5");
    findComponent<Control>(*fixture.editor, "osc1_octaves").setValueFromText("99");
    CHECK(fixture.processor.getValue(octaves) == 2.5F);
    CHECK_THAT(fixture.getSession().notifications.getLatest().text.toStdString(), contains("1 to 12"));
    fixture.pressKey("osc1_octaves", juce::KeyPress(juce::KeyPress::deleteKey));
    CHECK(fixture.processor.getValue(octaves) == 4.0F);
}

TEST_CASE("Preset loads can be undone, and a dropped file loads unless it is damaged") {
    const TempDirectory directory;
    EditorFixture fixture(makeEffectPatch("mix=0.5 tempo=90"));
    fixture.clickButton("Next preset");
    CHECK(fixture.processor.getDocument().info.name == getFactoryPresets(Product::fx).front().info.name);
    CHECK_FALSE(fixture.processor.getDocument().workspace.isEdited);
    CHECK(fixture.processor.getValue(Param::tempo) == 90.0F);
    fixture.getSession().undo();
    CHECK(fixture.processor.getDocument().info.name == "Init");
    CHECK(fixture.processor.getPatch() == makeEffectPatch("mix=0.5 tempo=90"));

    writePreset({makeEffectPatch("pan=0.5 tempo=90"), {}, {}}, directory / "good.octadrift");
    writePreset({makeInstrumentPatch(), {}, {}}, directory / "other.octadrift");
    (directory / "bad.octadrift").replaceWithText("{");
    for (const char* name : {"good.octadrift", "other.octadrift", "bad.octadrift"}) {
        REQUIRE(fixture.editor->isInterestedInFileDrag({(directory / name).getFullPathName()}));
        fixture.editor->filesDropped({(directory / name).getFullPathName()}, 0, 0);
        CHECK(fixture.processor.getPatch() == makeEffectPatch("pan=0.5 tempo=90"));
        CHECK(fixture.getSession().notifications.getLatest().isError == (name[0] != 'g'));
    }

    restoreProcessorState(fixture.processor, saveProcessorState(fixture.processor));
    fixture.getSession().refresh();
    CHECK_FALSE(fixture.getSession().documentEditor.canUndo());
}

TEST_CASE("Overwriting a preset requires confirmation") {
    EditorFixture fixture(makeEffectPatch("mix=0.1"));
    const auto clickSave = [&] { fixture.clickButton("save preset button"); };
    const auto readSavedPatch = [] {
        return readPreset(PresetLibrary(Product::fx).getDirectory().getChildFile("Init.octadrift")).patch;
    };
    fixture.editor->getContent().showByName("save");
    clickSave();
    fixture.getSession().documentEditor.setParameter(Param::mix, 0.2F);
    fixture.editor->getContent().showByName("save");
    clickSave();
    CHECK(readSavedPatch() == makeEffectPatch("mix=0.1"));
    clickSave();
    CHECK(readSavedPatch() == makeEffectPatch("mix=0.2"));
    CHECK_FALSE(fixture.processor.getDocument().workspace.isEdited);
    PresetLibrary(Product::fx).getDirectory().deleteRecursively();
}

TEST_CASE("The lane view's pixels match the lane's output with a correlation over 0.999") {
    const Patch patch = makeEffectPatch(std::string("lane1_sync=1/1 lane1_octaves=3 ") +
                                        GENERATE("", "lane1@0:-1:0 lane1@16:1 lane1@24:-1:1"));
    EditorFixture fixture(patch);
    auto& view = findComponent<LaneView>(*fixture.editor, "lane view");
    const juce::Image image = view.createComponentSnapshot(view.getLocalBounds());
    const Samples laneOutput = renderLaneCv(patch, 16.0);
    Samples displayed;
    Samples expected;
    for (int beat = 1; beat < 32; ++beat) {
        const int x = juce::roundToInt(view.getAxis().beatToX(beat + 0.5)) + Timeline::scaleWidth;
        int brightestY = Timeline::rulerHeight;
        for (int y = brightestY; y < image.getHeight(); ++y)
            brightestY = image.getPixelAt(x, y).getGreen() > image.getPixelAt(x, brightestY).getGreen()
                             ? y
                             : brightestY;
        displayed.push_back(-static_cast<float>(brightestY));
        expected.push_back(laneOutput[beat * 24000 + 12000]);
    }
    CHECK(computeCorrelation(displayed, expected) > 0.999);
}

TEST_CASE("An idle editor repaints only the components that change") {
    EditorFixture fixture(makeEffectPatch("lane1:filter_cutoff:0.4"));
    Canvas canvas(*fixture.editor);
    juce::RectangleList<int>& dirtyRegion = canvas.dirtyRegion;
    const auto advanceFrame = [&](int blockCount) {
        dirtyRegion.clear();
        processBlocks(fixture.processor, blockCount);
        fixture.getSession().refresh();
    };
    advanceFrame(0);
    CHECK(dirtyRegion.isEmpty());
    advanceFrame(20);
    CHECK(dirtyRegion.isEmpty()); // A hidden editor receives no snapshots.

    fixture.processor.getEditorLink().setEditorVisible(true);
    advanceFrame(20);
    const auto isDirty = [&](const char* name) {
        const juce::Component& component = findComponent(*fixture.editor, name);
        return dirtyRegion.intersects(fixture.editor->getLocalArea(&component, component.getLocalBounds()));
    };
    CHECK((isDirty("lane view") && isDirty("filter_cutoff")));
    CHECK_FALSE((isDirty("filter_resonance") || isDirty("lane1_octaves") || isDirty("Save")));
}

TEST_CASE("Exports run off the message thread, match the display, outlive the editor and can be cancelled",
          "[threads]") {
    const TempDirectory directory;
    const Patch patch = makeInstrumentPatch("lane2_sync=1/4 lane2_seed=1");
    EditorFixture fixture(patch);
    Task<juce::File>& exportTask = fixture.processor.getExportTask();
    const auto runExport = [&](Generator generator, ExportKind kind) {
        fixture.getSession().selection.selectGenerator(generator);
        const SourceExport job = SourceExport::create(fixture.getSession(), kind, {8.0, 16.0});
        fixture.getSession().jobs.startExport(job.createWork(directory / job.fileName.toStdString()));
        // The export outlives its editor, and the next editor reports the result.
        for (fixture.reopenEditor(); exportTask.getProgress(); fixture.getSession().refresh())
            juce::Thread::sleep(1);
        CHECK(fixture.getSession().notifications.getLatest().text.endsWith(job.fileName));
        return directory / job.fileName.toStdString();
    };
    const juce::File voltage = runExport(getLaneGenerator(1), ExportKind::cvAudio);
    CHECK(voltage.getFileName() == "Init Lane 2 from bar 3.wav");
    CHECK(measurePeak(subtractSamples(
              readAudio(voltage).channels[0],
              renderLaneCv(makeInstrumentPatch("lane1_sync=1/4"), 4.0, {.startSeconds = 4.0}))) < 1e-5);
    CHECK(runExport(getLaneGenerator(1), ExportKind::midiClip).getSize() > 500);
    CHECK(runExport(getLaneGenerator(1), ExportKind::csv)
              .loadFileAsString()
              .startsWith("seconds,value\n4.000000,"));
    CHECK_THAT(measureRmsDb(readAudio(runExport(Generator::osc2, ExportKind::loop)).channels[0]),
               within(-25.8, 0.3));
    CHECK(readAudio(runExport(Generator::osc1, ExportKind::wavetable)).channels[0].size() == 64UZ * 2048);

    fixture.getSession().selection.selectGenerator(Generator::lane1);
    fixture.getSession().jobs.startExport(
        SourceExport::create(fixture.getSession(), ExportKind::csv, {0.0, 100000.0})
            .createWork(directory / "long.csv"));
    while (exportTask.getProgress() == 0.0)
        juce::Thread::sleep(1);
    fixture.clickButton("Export");
    CHECK(directory.listFileNames().size() == 5);
}

TEST_CASE("Ten routes are visible at once, and hovering over a route or its knob highlights the other") {
    Patch patch = GENERATE(makeInstrumentPatch(), makeEffectPatch());
    applyPatchEdits(patch, "filter_type=lowpass lane1:filter_cutoff:0.2");
    for (int slot = 1; slot < 12; ++slot)
        applyPatchEdits(patch, "lane2:pan:0.01");
    EditorFixture fixture(patch);
    const juce::Component& tenthAmount = findComponent(*fixture.editor, "route10_amount");
    const auto* viewport = tenthAmount.findParentComponentOfClass<juce::Viewport>();
    CHECK(viewport->getLocalBounds().contains(
        viewport->getLocalArea(&tenthAmount, tenthAmount.getLocalBounds())));

    juce::Component& knob = findComponent(*fixture.editor, "filter_cutoff");
    juce::Component& row = *findComponent(*fixture.editor, "route1_amount").getParentComponent();
    const auto getHighlightColour = [&fixture](juce::Component& component, juce::Component& hovered) {
        fixture.getSession().selection.hoveredRoute = dynamic_cast<View&>(hovered).getHoverRoute();
        fixture.getSession().refresh();
        return component.createComponentSnapshot(component.getLocalBounds())
            .getPixelAt(8, component.getHeight() - 4);
    };
    juce::Component& unrelatedKnob = findComponent(*fixture.editor, "filter_resonance");
    CHECK(getHighlightColour(knob, row) != getHighlightColour(knob, unrelatedKnob));
    CHECK(getHighlightColour(row, knob) != getHighlightColour(row, unrelatedKnob));
}

TEST_CASE("Job 20 in the editor writes the same bytes as the command line", "[slow]") {
    const TempDirectory directory;
    const auto exportWithDialog = [&](const char* preset, const std::map<std::string, std::string>& fields,
                                      const char* kind) {
        EditorFixture fixture(findFactoryPreset(preset).value_or(Document()).patch);
        fixture.clickButton("Export");
        auto& dialog = findComponent<ExportDialog>(*fixture.editor, "Export sound");
        for (const auto& [title, text] : fields)
            findComponent<juce::TextEditor>(dialog, title).setText(text);
        for (const char* choice : {kind, "Ogg"})
            findComponent<juce::Button>(dialog, choice).onClick();
        return dialog.createWorkFactory()(directory / (std::string(preset) + ".ogg"))([](double) {});
    };
    const juce::File footstepDirectory = exportWithDialog(
        "Footstep", {{"Length", "200 ms"}, {"Files", "20"}, {"Variation", "50"}, {"Loudness", "-20"}},
        "One-shot");
    CHECK(footstepDirectory.getNumberOfChildFiles(juce::File::findFiles) == 20);
    exportWithDialog("Wind", {{"Length", "4 Bars"}, {"Notes", "c4"}, {"Loudness", "-20 LUFS"}}, "Loop");
    runShellChecked(directory,
                    "octadrift render --preset Footstep --hold 0.2 --seeds 7:7 --vary 0.5 --loudness -20 -o "
                    "a.ogg && cmp a.ogg 'Footstep/Footstep 07.ogg'");
    runShellChecked(
        directory,
        "octadrift render --preset Wind --loop --seconds 8 --loudness -20 -o a.ogg && cmp a.ogg Wind.ogg");
    CHECK_THROWS_WITH(exportWithDialog("Wind", {{"Files", "many"}}, "Loop"), contains("number of files"));
}

} // namespace octadrift::test
