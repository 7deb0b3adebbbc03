#include "Apps/PluginProcessor.h"
#include "Support/Catch.h"
#include "Support/EditorFixture.h"
#include "Support/Mouse.h"
#include "Support/Patches.h"

namespace octadrift::test {

TEST_CASE("Both plug-ins open on Lane 1, with all its pins in view") {
    PluginProcessor processor(GENERATE(Product::instrument, Product::fx));
    Editor editor(processor);
    const TimeAxis& axis = findComponent<LaneView>(editor, "lane view").getAxis();
    CHECK(editor.getSession().selection.getGenerator() == Generator::lane1);
    const std::vector<Pin> pins = processor.getPatch().pins.copyLanePins(0);
    REQUIRE(pins.size() > 2);
    CHECK((axis.firstBeat <= pins.front().beat && axis.getLastBeat() > pins.back().beat));
}

TEST_CASE("A negative route is drawn as a dip, and its pins follow the pointer and the arrow keys") {
    EditorFixture fixture(makeEffectPatch("lane1_polarity=unipolar lane1:level:-0.5 lane1@8:0.5"));
    auto& view = findComponent<LaneView>(*fixture.editor, "lane view");
    const auto getLabel = [&](float height) {
        return LaneScale(fixture.getSession().getPatch(), 0).formatLabel(height, fixture.getSession().slot);
    };
    CHECK(getLabel(1.0F) == "0.0 dB");
    CHECK(getLabel(-1.0F) == "-36.0 dB");

    const auto toViewPoint = [&](float height) {
        return view.toPlotPoint(8.0, height) + view.getPlotArea().getPosition().toFloat();
    };
    dragMouse(view, toViewPoint(-0.5F), toViewPoint(0.25F));
    CHECK_THAT(fixture.processor.getPatch().pins[0][0].low, within(-0.25, 1e-3));
    view.keyPressed(juce::KeyPress(juce::KeyPress::upKey));
    CHECK_THAT(fixture.processor.getPatch().pins[0][0].low, within(-0.3, 1e-3));
}

TEST_CASE("The timeline does not scroll while the pointer is over it") {
    EditorFixture fixture(makeEffectPatch("lane1:pan:0.5 tempo=960"));
    fixture.processor.getEditorLink().setEditorVisible(true);
    auto& view = findComponent<LaneView>(*fixture.editor, "lane view");
    const auto advanceOneSecond = [&] {
        processBlocks(fixture.processor, 188);
        fixture.getSession().refresh();
        return view.getAxis().firstBeat;
    };
    const double firstBeat = advanceOneSecond();
    REQUIRE(firstBeat > 0.0);
    const juce::MouseEvent hover = makeMouseEvent(view, {300.0F, 100.0F}, {300.0F, 100.0F});
    view.mouseMove(hover);
    CHECK(advanceOneSecond() == firstBeat);
    view.mouseExit(hover);
    CHECK(advanceOneSecond() > firstBeat + 30.0);
}

TEST_CASE("Loop start is displayed and typed in bars") {
    EditorFixture fixture(makeEffectPatch("lane1_loop=8 lane1_loop_start=64"));
    fixture.editor->getContent().showByName("time");
    auto& knob = findComponent<Control>(*fixture.editor, "lane1_loop_start");
    CHECK(knob.getValueText() == "bar 17");
    for (const auto& [text, expectedBeat] :
         {std::pair("9", 32.0F), {"Bar 3:2,5", 9.5F}, {"12 beats", 12.0F}, {"bar 0", 12.0F}}) {
        knob.setValueFromText(text);
        CHECK(fixture.processor.getValue(knob.getParameterId()) == expectedBeat);
    }
    CHECK(fixture.getSession().notifications.getLatest().isError);
}

TEST_CASE("A message appears beside the control that caused it, until the next click") {
    EditorFixture fixture(makeEffectPatch());
    auto& bubble = findComponent<MessageBubble>(*fixture.editor, "Message");
    for (const char* name : {"lane1_octaves", "filter_cutoff", "tempo"}) {
        auto& control = findComponent<Control>(*fixture.editor, name);
        fixture.editor->mouseDown(makeMouseEvent(control, {5.0F, 5.0F}, {5.0F, 5.0F}));
        CHECK(bubble.getText().isEmpty());
        control.setValueFromText("1000000");
        fixture.getSession().refresh();
        const juce::Rectangle<int> controlBounds =
            fixture.editor->getLocalArea(&control, control.getLocalBounds());
        CHECK(bubble.getText().isNotEmpty());
        CHECK((bubble.getBounds().expanded(10).intersects(controlBounds) &&
               !bubble.getBounds().intersects(controlBounds)));
    }
}

} // namespace octadrift::test
