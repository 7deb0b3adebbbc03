#include "Gui/EditorBounds.h"
#include "Support/Catch.h"
#include "Support/EditorPages.h"

#if JUCE_LINUX && !OCTADRIFT_JUCE_AT_LEAST(8, 0, 0)
#include "Support/TextProbe.h"

namespace octadrift::test {
namespace {

/// Checks the contrast of all text outside disabled controls. Unless `allowsEllipses`, checks that none is
/// cut short.
void checkLegibility(Editor& editor, bool allowsEllipses = false) {
    const juce::Image image(juce::Image::RGB, editor.getWidth(), editor.getHeight(), true,
                            juce::SoftwareImageType());
    TextProbe probe(image);
    juce::Graphics g(probe);
    editor.paintEntireComponent(g, true);
    REQUIRE(probe.runs.size() > 50);

    juce::RectangleList<int> disabledAreas;
    juce::StringArray buttonTexts;
    for (juce::Button* button : findDescendants<juce::Button>(editor)) {
        buttonTexts.add(button->getButtonText().removeCharacters(" "));
        if (!button->isEnabled() && isVisibleInHierarchy(button))
            disabledAreas.add(editor.getLocalArea(button, button->getLocalBounds()));
    }
    for (const TextProbe::Run& run : probe.runs) {
        INFO(run.text << " at " << run.position.toString());
        if (run.contrast < 4.5)
            CHECK(disabledAreas.containsPoint(run.position));
        if (run.text.contains("...") && !allowsEllipses)
            CHECK(buttonTexts.contains(run.text));
    }
}

} // namespace

TEST_CASE(
    "On every page of a crowded patch in the smallest window, text is whole and has a contrast of 4.5") {
    const Product product = GENERATE(Product::instrument, Product::fx);
    EditorFixture fixture(makeCrowdedPatch(product));
    fixture.editor->setBounds(getMinEditorBounds(product));
    forEachEditorPage(fixture, [&] { checkLegibility(*fixture.editor); });
}

TEST_CASE("Text in the dialogs and the browser has a contrast of 4.5") {
    const juce::String name = GENERATE("presets", "save", "export");
    EditorFixture fixture(GENERATE(makeInstrumentPatch(), makeEffectPatch()));
    fixture.editor->setBounds(getMinEditorBounds(fixture.processor.getProduct()));
    fixture.editor->getContent().showByName(name);
    fixture.getSession().notifications.postError("an error");
    fixture.getSession().refresh();
    // The browser's rows show as much of a description as fits.
    checkLegibility(*fixture.editor, /*allowsEllipses=*/name == "presets");
}

TEST_CASE("Each factory preset's name, macros, routes and description are displayed whole", "[slow]") {
    const Product product = GENERATE(Product::instrument, Product::fx);
    EditorFixture fixture(Patch::createInit(product));
    for (const Document& preset : getFactoryPresets(product)) {
        INFO(preset.info.name);
        fixture.getSession().documentEditor.loadPreset(preset);
        checkLegibility(*fixture.editor);
    }
}

TEST_CASE("The text probe detects low contrast and a shortened label") {
    const juce::SharedResourcePointer<Theme> theme;
    TextProbe probe(juce::Image(juce::Image::RGB, 200, 40, true, juce::SoftwareImageType()));
    juce::Graphics g(probe);
    drawTextLine(g, "Dim", {0, 0, 200, 20}, 12.0F, juce::Colour(0xFF606060));
    drawTextLine(g, "Persistence", {0, 20, 40, 20}, 12.0F, juce::Colours::white);
    REQUIRE(probe.runs.size() == 2);
    CHECK_THAT(probe.runs[0].contrast, within(3.34, 0.01));
    CHECK((probe.runs[1].text.startsWith("Per") && probe.runs[1].text.endsWith("...")));
}

} // namespace octadrift::test
#endif
