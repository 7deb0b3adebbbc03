#include "Support/Catch.h"
#include "Support/EditorFixture.h"
#include "Support/Patches.h"
#include "Support/Programs.h"

namespace octadrift::test {
namespace {

/// The effect's editor and preset library. The destructor deletes the user's presets.
struct BrowserFixture : EditorFixture {
    BrowserFixture() : EditorFixture(makeEffectPatch()) {}
    ~BrowserFixture() { getUserDirectory().deleteRecursively(); }
    BrowserFixture(const BrowserFixture&) = delete;
    BrowserFixture& operator=(const BrowserFixture&) = delete;

    RowList& getList(const char* name) { return findComponent<RowList>(*editor, name); }
    int getPresetCount() { return compat::getListBoxModel(getList("presets"))->getNumRows(); }
    void searchPresets(const char* text) {
        auto& field = findComponent<juce::TextEditor>(*editor, "Search presets");
        field.setText(text, false);
        field.onTextChange();
    }

    PresetLibrary library{Product::fx};
};

} // namespace

TEST_CASE("Next reaches every preset, past a file with a factory name and after a search") {
    BrowserFixture fixture;
    Document copy = getFactoryPresets(Product::fx)[3];
    copy.patch.values[Param::pan] += GENERATE(0.0F, 0.125F);
    fixture.library.save({makeEffectPatch(), {"Last", "Z", {}, {}}, {}});
    CHECK_THROWS_WITH(fixture.library.save(copy), contains("a factory preset is called"));
    writePreset(copy, fixture.library.getDirectory().getChildFile("From 1.0.octadrift"));
    fixture.library.scan();
    fixture.clickButton("Presets");
    fixture.searchPresets("zzz");
    fixture.clickButton("Close");
    for (const Preset& preset : fixture.library.getPresets()) {
        fixture.clickButton("Next preset");
        CHECK(fixture.processor.getPatch() == preset.load().patch);
    }

    fixture.clickButton("Presets");
    fixture.getSession().undo();
    CHECK(fixture.getList("presets").getRow(fixture.getList("presets").getSelectedRow()).name ==
          toJuce(copy.info.name) + " (user)");
}

TEST_CASE("Search covers every category, and recent presets are listed newest first") {
    BrowserFixture fixture;
    fixture.clickButton("Presets");
    fixture.getList("categories").selectRow(1);
    CHECK(fixture.getPresetCount() == 0);
    for (const char* name : {"worn cassette", "SEASICK"}) {
        fixture.searchPresets(name);
        fixture.getList("presets").selectRow(0);
    }
    fixture.clickButton("Favourite");

    fixture.reopenEditor();
    fixture.clickButton("Presets");
    fixture.getList("categories").selectRow(2);
    REQUIRE(fixture.getPresetCount() == 2);
    CHECK((fixture.getList("presets").getRow(0).name == "Seasick" &&
           fixture.getList("presets").getRow(1).name == "Worn Cassette"));
    fixture.getList("categories").selectRow(1);
    CHECK(fixture.getPresetCount() == 1);
}

TEST_CASE("Escape closes every dialog, and is left for the host once none is open") {
    BrowserFixture fixture;
    for (const char* name : {"presets", "save", "export"}) {
        fixture.editor->getContent().showByName(name);
        CHECK(fixture.editor->keyPressed(juce::KeyPress(juce::KeyPress::escapeKey)));
        CHECK_FALSE(fixture.editor->getContent().closeDialog());
        // JUCE passes a key that the editor declines to the host.
        CHECK_FALSE(fixture.editor->keyPressed(juce::KeyPress(juce::KeyPress::escapeKey)));
    }
}

TEST_CASE("Undo restores the unsaved patch after more preset loads than the history holds") {
    BrowserFixture fixture;
    fixture.getSession().documentEditor.setParameter(Param::pan, 0.5F);
    const std::vector<Document>& presets = getFactoryPresets(Product::fx);
    for (std::size_t step = 0; step < 520; ++step)
        fixture.getSession().documentEditor.loadPreset(presets[step % presets.size()]);
    while (fixture.getSession().documentEditor.canUndo() &&
           fixture.processor.getPatch() != makeEffectPatch("pan=0.5"))
        fixture.getSession().undo();
    CHECK(fixture.processor.getPatch() == makeEffectPatch("pan=0.5"));
}

TEST_CASE("An overwritten preset moves to the trash, and a rename cannot overwrite a preset") {
    BrowserFixture fixture;
    for (const char* name : {"One", "Two"})
        fixture.library.save({makeEffectPatch("pan=0.5"), {name, "mine", {}, {}}, {}});
    fixture.library.save({makeEffectPatch("pan=1"), {"ONE", "MINE", {}, {}}, {}});
    CHECK(fixture.library.findPreset("One")->category == fixture.library.findPreset("Two")->category);
#if JUCE_LINUX
    const juce::File trashDirectory("~/.local/share/Trash");
    const juce::Array<juce::File> trashedFiles =
        trashDirectory.getChildFile("files").findChildFiles(juce::File::findFiles, false, "One*");
    REQUIRE(trashedFiles.size() == 1);
    CHECK(readPreset(trashedFiles[0]).patch == makeEffectPatch("pan=0.5"));
    CHECK(trashDirectory.getChildFile("info/" + trashedFiles[0].getFileName() + ".trashinfo")
              .loadFileAsString()
              .contains("/Presets/FX/One"));
#endif
    CHECK_THROWS_WITH(fixture.library.rename(*fixture.library.findPreset("Two"), "one"),
                      contains("already have"));
    CHECK_THROWS_WITH(fixture.library.rename(*fixture.library.findPreset("Two"), "seasick"),
                      contains("factory"));
    CHECK(fixture.library.findPreset("One")->load().patch == makeEffectPatch("pan=1"));
}

TEST_CASE("A factory preset is found by its name in any letter case") {
    for (const Product product : products)
        for (const Document& preset : getFactoryPresets(product))
            CHECK(findFactoryPreset(toJuce(preset.info.name).toUpperCase().toStdString()) == preset);
}

TEST_CASE("Tags are saved with a preset, and the search finds them") {
    BrowserFixture fixture;
    fixture.editor->getContent().showByName("save");
    findComponent<juce::TextEditor>(*fixture.editor, "Tags").setText(" Sea Shanty,, ACCORDION ");
    fixture.clickButton("save preset button");
    CHECK(fixture.processor.getDocument().info.tags == std::vector<std::string>{"sea shanty", "accordion"});
    fixture.clickButton("Presets");
    for (const auto& [text, expectedCount] : {std::pair("shanty", 1), {"Accord sea", 1}, {"cordion", 0}}) {
        fixture.searchPresets(text);
        CHECK(fixture.getPresetCount() == expectedCount);
    }
}

TEST_CASE("Tags may be a list or one text") {
    for (const char* tags : {R"(["Bass", 808])", R"("bass, 808")"})
        CHECK(parseDocument(R"({"product": "fx", "tags": )" + std::string(tags) + "}").info.tags ==
              std::vector<std::string>{"bass", "808"});
}

TEST_CASE("The search finds factory presets by the words that musicians use") {
    const auto [product, word] = GENERATE(table<Product, const char*>({{Product::instrument, "supersaw"},
                                                                       {Product::instrument, "808"},
                                                                       {Product::instrument, "violin"},
                                                                       {Product::fx, "vinyl"}}));
    EditorFixture fixture(Patch::createInit(product));
    fixture.clickButton("Presets");
    auto& field = findComponent<TextField>(*fixture.editor, "Search presets");
    field.setText(word, false);
    field.onTextChange();
    field.onDownKey();
    const PresetInfo info = fixture.processor.getDocument().info;
    CHECK((std::ranges::count(info.tags, word) == 1 || toJuce(info.name).containsIgnoreCase(word)));
}

} // namespace octadrift::test
