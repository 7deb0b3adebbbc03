#include "Support/Catch.h"
#include "Support/EditorFixture.h"
#include "Support/Patches.h"
#include "Support/Programs.h"
#include "Support/ScriptedPlayHead.h"

namespace octadrift::test {
namespace {

Samples exportSound(EditorFixture& fixture, const std::map<juce::String, juce::String>& fields) {
    fixture.getSession().refresh();
    fixture.editor->getContent().showByName("export");
    auto& dialog = findComponent<ExportDialog>(*fixture.editor, "Export sound");
    for (const auto& [title, text] : fields)
        findComponent<juce::TextEditor>(dialog, title).setText(text);
    const TempDirectory directory;
    return readAudio(dialog.createWorkFactory()(directory / "export.wav")([](double) {})).channels[0];
}

} // namespace

TEST_CASE("Export dialog: with no notes typed it plays the held keys") {
    EditorFixture fixture(makeInstrumentPatch("amp_release=0.01"));
    fixture.processor.getEditorLink().setEditorVisible(true);
    processBlocks(fixture.processor, 1, makeNoteOnBuffer(36));
    const Samples actual = exportSound(fixture, {{"Length", "0.1"}});
    const Samples expected = exportSound(fixture, {{"Notes", "C2"}});
    REQUIRE(measurePeak(expected) > 0.01);
    CHECK(measurePeak(subtractSamples(actual, expected)) == 0.0);
}

TEST_CASE("Export dialog: a later bar has the song's seconds and beats after a tempo change") {
    // A lane in Hz depends on the seconds, and a synced lane on the beats.
    const bool isSynced = GENERATE(false, true);
    const Patch patch = makeInstrumentPatch(std::string("amp_release=0.01 lane1:pan:0.5 ") +
                                            (isSynced ? "lane1_sync=1/4" : ""));
    const auto exportAt = [&patch](double seconds, double beats, const char* bar) {
        EditorFixture fixture(patch);
        ScriptedPlayHead playHead;
        playHead.position = {seconds, beats, 60.0, 4.0, true};
        fixture.processor.setPlayHead(&playHead);
        fixture.processor.getEditorLink().setEditorVisible(true);
        processBlocks(fixture.processor, 1);
        return exportSound(fixture, {{"Length", "0.5"}, {"From bar", bar}});
    };
    // 32 beats at 120 BPM, then 60 BPM: bar 11 is beat 40, at 24 s. At a constant 60 BPM, 24 s is bar 7.
    const Samples actual = exportAt(16.0, 32.0, "11");
    const Samples expected = exportAt(0.0, 0.0, isSynced ? "11" : "7");
    REQUIRE(measurePeak(expected) > 0.01);
    CHECK_THAT(measureRmsDb(actual), within(measureRmsDb(expected), 0.02));
}

TEST_CASE("Export renders at the selected sample rate") {
    const TempDirectory directory;
    EditorFixture fixture(makeInstrumentPatch());
    fixture.clickButton("Export");
    auto& dialog = findComponent<ExportDialog>(*fixture.editor, "Export sound");
    for (const auto& [choice, expectedRate] :
         {std::pair("44.1 kHz", 44100.0), {"96 kHz", 96000.0}, {"As it plays", 48000.0}}) {
        findComponent<juce::Button>(dialog, choice).onClick();
        CHECK(readAudio(dialog.createWorkFactory()(directory / "note.wav")([](double) {})).sampleRate ==
              expectedRate);
    }
}

} // namespace octadrift::test
