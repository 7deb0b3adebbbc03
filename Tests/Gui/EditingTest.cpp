#include "Support/Catch.h"
#include "Support/EditorFixture.h"
#include "Support/Mouse.h"
#include "Support/Patches.h"
#include "Support/Programs.h"
#include "Support/ScriptedPlayHead.h"

namespace octadrift::test {

TEST_CASE("An unedited open value field does not overwrite a later parameter change") {
    EditorFixture fixture(makeInstrumentPatch("osc1_seed=5"));
    fixture.getSession().selection.selectGenerator(Generator::osc1);
    const Param seed = getNoiseParam(Generator::osc1, NoiseKey::seed);
    fixture.pressKey("osc1_seed", juce::KeyPress(juce::KeyPress::returnKey));
    const std::vector<ValueField*> fields = findDescendants<ValueField>(*fixture.editor);
    ValueField& field = **std::ranges::find_if(fields, isVisibleInHierarchy);
    fixture.getSession().documentEditor.setParameter(seed, 77.0F);
    CHECK(field.getText() == "77");
    field.onFocusLost();
    CHECK(fixture.processor.getValue(seed) == 77.0F);

    fixture.pressKey("osc1_seed", juce::KeyPress('9', {}, '9'));
    field.onFocusLost();
    CHECK(fixture.processor.getValue(seed) == 9.0F);
}

TEST_CASE("A number typed without a unit is parsed in the displayed unit") {
    EditorFixture fixture(makeInstrumentPatch("amp_attack=0.25 amp_release=2 lane1:pitch:0.0026"));
    const auto typeValue = [&fixture](const char* key, const char* text) {
        auto& control = findComponent<Control>(*fixture.editor, key);
        control.setValueFromText(text);
        return control.getValueText().toStdString();
    };
    CHECK(typeValue("filter_resonance", "1") == "1%");
    CHECK(typeValue("filter_resonance", "0,5") == "50%");
    fixture.editor->getContent().showByName("amp");
    CHECK(typeValue("amp_attack", "10") == "10 ms");
    CHECK(typeValue("amp_attack", "2 s") == "2.00 s");
    CHECK(typeValue("amp_release", "10") == "10.0 s");
    fixture.editor->getContent().showByName("filter");
    CHECK(typeValue("route1_amount", "10") == "\u00b110 cents");
    CHECK(typeValue("filter_resonance", "150") == "50%");
    CHECK(fixture.getSession().notifications.getLatest().text ==
          "Filter resonance cannot be '150%': its range is 0% to 100%");
}

TEST_CASE("The Up key changes a small route amount by a small step") {
    EditorFixture fixture(makeInstrumentPatch("lane1:pitch:0.0026"));
    fixture.pressKey("route1_amount", juce::KeyPress(juce::KeyPress::upKey));
    CHECK_THAT(fixture.processor.getValue(getAmountParam(0)) * 9600.0, within(48.0, 1.0));
}

TEST_CASE("An edit preserves host automation that arrives during the edit") {
    EditorFixture fixture(makeEffectPatch());
    fixture.getSession().documentEditor.editPatch([&fixture](Patch& patch) {
        patch.values[Param::mix] = 0.5F;
        fixture.processor.getHostParameter(Param::pan).setValue(1.0F);
    });
    CHECK(fixture.processor.getPatch() == makeEffectPatch("mix=0.5 pan=1"));
}

TEST_CASE(
    "Undo history and the mod wheel persist across editors, and a rejected state is reported on opening") {
    EditorFixture fixture(makeInstrumentPatch("pan=0.5"));
    fixture.clickButton("Next preset");
    processBlocks(fixture.processor, 1, juce::MidiBuffer(juce::MidiMessage::controllerEvent(1, 1, 99)));
    restoreProcessorState(fixture.processor, "oops");
    fixture.reopenEditor();
    CHECK_THAT(findDescendants<StatusPanel>(*fixture.editor).at(0)->getTooltip().toStdString(),
               contains("was not loaded"));

    fixture.processor.getEditorLink().setEditorVisible(true);
    processBlocks(fixture.processor, 1);
    fixture.getSession().undo();
    CHECK(fixture.processor.getPatch() == makeInstrumentPatch("pan=0.5"));
    CHECK(findComponent<juce::Slider>(*fixture.editor, "Mod wheel").getValue() == 99.0);
}

TEST_CASE("An export uses the tempo parameter, and its file name has the start beat") {
    EditorFixture fixture(makeEffectPatch());
    fixture.getSession().documentEditor.setParameter(Param::tempo, 90.0F);
    CHECK(fixture.getSession().getSnapshot().song.beatsPerSecond == 1.5);
    CHECK(SourceExport::create(fixture.getSession(), ExportKind::midiClip, {10.5, 16.0}).fileName ==
          "Init Lane 1 from bar 3 beat 3.5.mid");
}

TEST_CASE("The editor reports an unread field until an edit replaces it, and undo restores the field") {
    EditorFixture fixture(makeInstrumentPatch());

    restoreProcessorState(fixture.processor,
                          R"({"product": "instrument", "parameters": {"lane1_kind": "worley"}})");
    const auto getStatusText = [&fixture] {
        fixture.getSession().refresh();
        return findDescendants<StatusPanel>(*fixture.editor).at(0)->getTooltip().toStdString();
    };
    CHECK_THAT(getStatusText(), contains("worley"));
    for (const float kind : {1.0F, 0.0F})
        fixture.getSession().documentEditor.setParameter(getNoiseParam(Generator::lane1, NoiseKey::kind),
                                                         kind);
    CHECK_THAT(getStatusText() + saveProcessorState(fixture.processor), !contains("worley"));
    fixture.getSession().undo();
    fixture.getSession().undo();
    CHECK_THAT(saveProcessorState(fixture.processor), contains("worley"));
}

TEST_CASE("An exported lane matches the displayed lane when a free lane and the wheel modulate it") {
    EditorFixture fixture(
        makeInstrumentPatch("lane1_cv=on lane2_mode=free lane2:lane1_offset:0.02 wheel:lane1_morph:0.5"));
    ScriptedPlayHead playHead;
    playHead.position = {50.0, 100.0, 120.0, 4.0, true};
    fixture.processor.setPlayHead(&playHead);
    fixture.processor.getEditorLink().setEditorVisible(true);
    processBlocks(fixture.processor, 1, juce::MidiBuffer(juce::MidiMessage::controllerEvent(1, 1, 99)));
    fixture.getSession().selection.selectGenerator(Generator::lane1);
    const TempDirectory directory;
    SourceExport::create(fixture.getSession(), ExportKind::cvAudio, {104.0, 108.0})
        .write(directory / "lane.wav", [](double) {});
    const Samples exported = readAudio(directory / "lane.wav").channels[0];
    const Samples displayed = fixture.getSession().getPreview().readLane(
        0, 52.0 - fixture.getSession().getSnapshot().song.seconds, 0.1, 20);
    for (std::size_t index = 0; index < displayed.size(); ++index)
        CHECK_THAT(exported[index * 4800], within(displayed[index], 0.01));
}

TEST_CASE("A loop in Hz that is created after a tempo change keeps the displayed curve") {
    EditorFixture fixture(makeEffectPatch("lane1_cv=on"));
    ScriptedPlayHead playHead;
    playHead.position = {8.0 + 16.0 * 60.0 / 97.0, 32.0, 97.0, 4.0, true};
    fixture.processor.setPlayHead(&playHead);
    fixture.processor.getEditorLink().setEditorVisible(true);
    processBlocks(fixture.processor, 1);
    fixture.getSession().refresh();
    const Samples previous = fixture.getSession().getPreview().readLane(0, 0.0, 0.1, 20);
    fixture.getSession().documentEditor.editPatch(
        [](Patch& patch) { applyPatchEdits(patch, "lane1_loop=8 lane1_loop_start=32"); });
    CHECK(measurePeak(subtractSamples(
              fixture.getSession().getPreview().readLane(0, 8.0 * 60.0 / 97.0, 0.1, 20), previous)) < 1e-3);
}

TEST_CASE("A clip covers the bars at a stopped host's play head, and is named for the host's bar") {
    EditorFixture fixture(makeEffectPatch());
    ScriptedPlayHead playHead;
    fixture.processor.setPlayHead(&playHead);
    fixture.processor.getEditorLink().setEditorVisible(true);
    playHead.position = {0.0, 0.0, 120.0, 4.0, false, 0.0};
    processBlocks(fixture.processor, 4000);
    fixture.getSession().refresh();
    CHECK(findComponent<LaneView>(*fixture.editor, "lane view").getExportRange().getStart() == 0.0);

    playHead.position = {15.0, 30.0, 120.0, 3.5, false, 30.0};
    processBlocks(fixture.processor, 1);
    fixture.getSession().refresh();
    CHECK(SourceExport::create(fixture.getSession(), ExportKind::midiClip, {23.0, 30.0}).fileName ==
          "Init Lane 1 from bar 7.mid");
}

TEST_CASE("Dragging an envelope handle edits its parameters as one undo step") {
    EditorFixture fixture(makeInstrumentPatch("amp_sustain=0"));
    fixture.editor->getContent().showByName("amp");
    fixture.getSession().refresh();
    juce::Component& view = findComponent(*fixture.editor, "Envelope");
    const juce::Point dragStart(80.0F, static_cast<float>(view.getHeight()));
    dragMouse(view, dragStart, dragStart.translated(20, -50));
    CHECK((fixture.processor.getValue(Param::ampDecay) > 0.5F &&
           fixture.processor.getValue(Param::ampSustain) > 0.3F));
    fixture.getSession().undo();
    CHECK(fixture.processor.getPatch() == makeInstrumentPatch("amp_sustain=0"));
}

} // namespace octadrift::test
