#include "Support/Catch.h"
#include "Support/EditorFixture.h"
#include "Support/MessageLoop.h"
#include "Support/Patches.h"

namespace octadrift::test {

TEST_CASE("Repainting a window", "[.]") {
    ignoreXErrors();
    struct PaintCounter final : juce::Component {
        void paint(juce::Graphics& /*g*/) override { ++paintCount; }
        int paintCount = 0;
    } counter;
    EditorFixture fixture(makeEffectPatch());
    counter.setSize(10, 10);
    fixture.editor->addAndMakeVisible(counter);
    fixture.editor->addToDesktop(0);
    fixture.editor->setVisible(true);
    runSteps(std::vector<std::function<void()>>(20, [&counter] { counter.repaint(); }));
    CHECK(counter.paintCount > 5);
}

TEST_CASE("Repaint requests in an open editor reach its window", "[slow]") {
    runWithDisplay("Repainting a window");
}

TEST_CASE("A timeline that has scrolled its image matches one that is drawn anew") {
    const std::string settings =
        GENERATE("lane1_sync=1/1 lane1_octaves=2 lane1@0:-1:0 lane1@30:0:1",
                 "lane1_rate=0.3 lane1_octaves=2 lane2_rate=0.1 lane2:lane1_depth:0.3",
                 "lane1_rate=0.3 lane1_octaves=2 lane1_depth=0.2 follower:lane1_depth:0.8 follower_attack=1");
    EditorFixture fixture(makeEffectPatch("lane1:pan:0.5 tempo=240 " + settings));
    fixture.processor.setEditorLayout(GENERATE(1.0F, 1.37F));
    fixture.reopenEditor();
    fixture.processor.getEditorLink().setEditorVisible(true);
    const auto drawTimeline = [&](Editor& editor) {
        auto& view = findComponent<LaneView>(editor, "lane view");
        return view.createComponentSnapshot(view.getPlotArea(), true, editor.getZoom());
    };
    juce::Image scrolled;
    for (int frame = 0; frame < 60; ++frame) {
        processBlocks(fixture.processor, 20, {}, frame > 50 ? 0.5F : 0.0F);
        fixture.getSession().refresh();
        scrolled = drawTimeline(*fixture.editor);
    }
    auto& view = findComponent<LaneView>(*fixture.editor, "lane view");
    REQUIRE(view.getAxis().firstBeat > 10.0);
    // An image of another size discards the old one.
    std::ignore = view.createComponentSnapshot(view.getLocalBounds(), true, 0.5F);
    const juce::Image redrawn = drawTimeline(*fixture.editor);
    int differingCount = 0;
    for (int y = 0; y < redrawn.getHeight(); ++y)
        for (int x = 0; x < redrawn.getWidth(); ++x)
            differingCount +=
                std::abs(scrolled.getPixelAt(x, y).getGreen() - redrawn.getPixelAt(x, y).getGreen()) > 40 ? 1
                                                                                                          : 0;
    CHECK(differingCount < 20);
}

} // namespace octadrift::test
