#include "Support/Catch.h"
#include "Support/EditorFixture.h"
#include "Support/Patches.h"
#include "Support/Programs.h"

namespace octadrift::test {
namespace {

std::string waitForExportNotice(EditorFixture& fixture) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(120);
    while (fixture.processor.getExportTask().getProgress() && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::yield();
        fixture.getSession().refresh();
    }
    return fixture.getSession().notifications.getLatest().text.toStdString();
}

} // namespace

TEST_CASE("Error reporting: an exception of any type from an export becomes a notice", "[threads]") {
    EditorFixture fixture(makeEffectPatch());
    fixture.getSession().jobs.startExport(
        [](const ProgressCallback&) -> juce::File { throw std::out_of_range("index 7"); });
    CHECK(waitForExportNotice(fixture) == "unexpected error: index 7");
    fixture.getSession().jobs.startExport([](const ProgressCallback&) -> juce::File { throw 7; });
    CHECK(waitForExportNotice(fixture) == "unexpected error of unknown type");
    CHECK(fixture.getSession().notifications.getLatest().isError);
}

#if !JUCE_WINDOWS // Windows does not allow deleting the working directory.
TEST_CASE("Error reporting: a batch export succeeds after the working directory is deleted", "[threads]") {
    const TempDirectory directory;
    EditorFixture fixture(makeInstrumentPatch());
    fixture.clickButton("Export");
    auto& dialog = findComponent<ExportDialog>(*fixture.editor, "Export sound");
    findComponent<juce::TextEditor>(dialog, "Files").setText("3");
    findComponent<juce::TextEditor>(dialog, "Length").setText("50 ms");

    const juce::File original = juce::File::getCurrentWorkingDirectory();
    const juce::ScopeGuard restoreDirectory{[&original] { original.setAsCurrentWorkingDirectory(); }};
    const juce::File deleted = directory / "deleted";
    REQUIRE((deleted.createDirectory() && deleted.setAsCurrentWorkingDirectory() && deleted.deleteFile()));
    fixture.getSession().jobs.startExport(dialog.createWorkFactory()(directory / "batch.wav"));
    CHECK_THAT(waitForExportNotice(fixture), contains("Saved"));
    CHECK((directory / "batch").getNumberOfChildFiles(juce::File::findFiles) == 3);
}
#endif

TEST_CASE("Error reporting: an exception from a button or an edit becomes a notice") {
    EditorFixture fixture(makeEffectPatch());
    auto& button = findComponent<juce::Button>(*fixture.editor, GENERATE("Vary", "Next preset"));
    button.onClick = [] { throw std::logic_error("from a button"); };
    // JUCE posts a click as this command ID. The test has no message loop, so it delivers the command
    // directly.
    constexpr int clickCommand = 0x2f3f4f99;
    static_cast<juce::Component&>(button).handleCommandMessage(clickCommand);
    CHECK(fixture.getSession().notifications.getLatest().text == "unexpected error: from a button");
    CHECK_FALSE(fixture.getSession().documentEditor.editPatch([](Patch&) { throw std::bad_alloc(); }));
    CHECK(fixture.getSession().notifications.getLatest().text == "out of memory");
}

TEST_CASE("Error reporting: messages use display names, not keys") {
    EditorFixture fixture(makeInstrumentPatch());
    fixture.getSession().documentEditor.addRoute({getLaneSource(1), getLaneParam(0, LaneKey::rate)});
    CHECK_THAT(fixture.getSession().notifications.getLatest().text.toStdString(),
               contains("cannot move Lane 1 rate:"));
    fixture.getSession().documentEditor.addRoute({Source::lane1, getLaneParam(0, LaneKey::depth)});
    CHECK(fixture.getSession().notifications.getLatest().text ==
          "a route from Lane 1 to Lane 1 depth would close a cycle");
    restoreProcessorState(fixture.processor, R"({"parameters": {"lane1_kind": "a lane1_rate b"}})");
    fixture.getSession().refresh();
    CHECK_THAT(fixture.getSession().getStateErrors().at(0),
               contains("Lane 1 noise cannot be 'a lane1_rate b'"));
}

} // namespace octadrift::test
