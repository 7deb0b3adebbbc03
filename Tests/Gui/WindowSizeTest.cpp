#include "Gui/EditorBounds.h"
#include "Model/Json.h"
#include "Support/Catch.h"
#include "Support/EditorFixture.h"
#include "Support/Patches.h"

namespace octadrift::test {

TEST_CASE("A state that stores only a zoom, as 2.0's do, reopens at 2.0's size for that zoom") {
    const auto [product, height] = GENERATE(std::pair(Product::instrument, 830), std::pair(Product::fx, 750));
    // 2.0 stored the width that the user dragged the window to, divided by 1400.
    for (int width = 1050; width <= 2800; width += 125) {
        const float scale = static_cast<float>(width) / 1400.0F;
        const std::string state =
            Json{{"format", 2}, {"product", getKey(product)}, {"workspace", {{"scale", scale}}}}.dump();
        Processor processor(product);
        restoreProcessorState(processor, state);
        Editor editor(processor);
        CHECK(editor.getLocalBounds() ==
              juce::Rectangle(width, juce::roundToInt(scale * static_cast<float>(height))));
        CHECK_THAT(editor.getSession().root.getTransform().mat00, within(scale, 1e-4));
        CHECK_FALSE(saveProcessorState(processor).contains("\"height\""));
    }
}

TEST_CASE("A larger window gives all its room to the timeline, and its size and selection are restored") {
    EditorFixture fixture(makeInstrumentPatch());
    const auto getBounds = [&](const char* name) {
        const juce::Component& component = findComponent(*fixture.editor, name);
        return fixture.editor->getLocalArea(&component, component.getLocalBounds());
    };
    const juce::Rectangle<int> timeline = getBounds("lane view"), knob = getBounds("lane1_octaves");
    CHECK(3 * timeline.getHeight() > fixture.editor->getHeight());
    fixture.editor->setSize(1400 + 501, 830 + 333);
    CHECK(getBounds("lane view") == timeline.withSize(timeline.getWidth() + 501, timeline.getHeight() + 333));
    CHECK(getBounds("lane1_octaves").withZeroOrigin() == knob.withZeroOrigin());

    fixture.getSession().selection.selectGenerator(getLaneGenerator(2));
    Processor restored(Product::instrument);
    restoreProcessorState(restored, saveProcessorState(fixture.processor));
    Editor editor(restored);
    CHECK(editor.getLocalBounds() == fixture.editor->getLocalBounds());
    CHECK(editor.getSession().selection.getGenerator() == getLaneGenerator(2));
}

TEST_CASE("A window that is too small for the zoom shrinks the content, until it is large enough again") {
    EditorFixture fixture(makeInstrumentPatch());
    fixture.editor->setSize(1050, 700);
    CHECK(fixture.getSession().root.getTransform().mat00 == 0.75F);
    CHECK(fixture.getSession().root.getBoundsInParent().reduced(1).getUnion(
              fixture.editor->getLocalBounds()) == fixture.editor->getLocalBounds());
    fixture.reopenEditor();
    CHECK(fixture.editor->getLocalBounds() == juce::Rectangle(1050, 700));
    fixture.editor->setSize(1600, 900);
    CHECK(fixture.getSession().root.getTransform().mat00 == 1.0F);
}

TEST_CASE("At 75%, both editors fit a display of 1366 by 768") {
    EditorFixture fixture(GENERATE(makeInstrumentPatch(), makeEffectPatch()));
    fixture.processor.setEditorLayout(0.75F);
    fixture.reopenEditor();
    constexpr int decorationAndToolbarHeight = 100;
    CHECK(juce::Rectangle(1366, 768 - decorationAndToolbarHeight).contains(fixture.editor->getLocalBounds()));
}

TEST_CASE("A size under the limit, which a host may pass, keeps the layout whole and is not saved") {
    EditorFixture fixture(makeEffectPatch("lane1:pan:0.5"));
    const std::string state = saveProcessorState(fixture.processor);
    for (const auto& [width, height] : {std::pair(0, 0), {1, 1}, {3000, 10}, {10, 3000}}) {
        fixture.editor->setSize(width, height);
        fixture.getSession().refresh();
        CHECK(fixture.editor->getContent().getBounds().contains(getMinEditorBounds(Product::fx)));
        CHECK(fixture.editor->getContent().createComponentSnapshot({1400, 640}).isValid());
        CHECK(saveProcessorState(fixture.processor) == state);
    }
}

} // namespace octadrift::test
