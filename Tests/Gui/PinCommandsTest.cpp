#include "Gui/Timeline/PinCommands.h"
#include "Support/EditorFixture.h"
#include "Support/TestHost.h"

namespace octadrift::test {

TEST_CASE("Job 27: a shape sets Pin sync, and that one knob takes a pump from 1/4 to 1/8") {
    Patch patch = makeEffectPatch();
    applyPinShape(patch, 0, getPinShapes().front());
    const auto countDips = [&patch] {
        const Samples lane = renderLaneCv(patch, 4.0, {.startSeconds = 0.1});
        int dipCount = 0;
        for (std::size_t i = 1; i < lane.size(); ++i)
            dipCount += lane[i] < -0.8F && lane[i - 1] >= -0.8F ? 1 : 0;
        return dipCount;
    };
    CHECK(countDips() == 8);
    applyPatchEdits(patch, "lane1_pin_sync=1/8");
    CHECK(countDips() == 16);
}

TEST_CASE("The Pin tool holds one pass of a shape still, wherever the song is") {
    EditorFixture fixture(makeEffectPatch("lane1_pin_loop=4 lane1_pin_rate=5.5 lane1@0:-1 lane1@2:1"));
    fixture.clickButton("Pin");
    fixture.getSession().refresh();
    auto& view = findComponent<LaneView>(*fixture.editor, "lane view");
    CHECK(view.showsOnePass());
    CHECK_THAT(view.getAxis().firstBeat, within(0.0, 0.2));
    CHECK_THAT(view.getAxis().getLastBeat(), within(4.0, 0.2));
    CHECK(view.getExportRange().getLength() == 32.0);
}

TEST_CASE("Make pins follows a sketch with a few pins, and leaves the lane as it was a bar away") {
    EditorFixture fixture(makeEffectPatch(GENERATE("lane1_polarity=bipolar", "lane1_polarity=unipolar")));
    const Patch original = fixture.processor.getPatch();
    std::vector<SketchPoint> points;
    for (int index = 0; index <= 64; ++index)
        points.push_back({8.0 + index / 8.0, 0.5F + 0.4F * std::sin(static_cast<float>(index) / 6.0F)});
    fixture.getSession().sketch.setPoints(Generator::lane1, points);
    fixture.getSession().refresh();
    fixture.clickButton("Make pins");

    const Patch patch = fixture.processor.getPatch();
    CHECK(patch.pins[0].size() <= 12);
    const Samples lane = renderLaneCv(patch, 12.0);
    for (const auto& [beat, value] : points)
        CHECK_THAT(lane[static_cast<std::size_t>(beat * 24000.0)], within(value, 0.22));
    const Samples difference = subtractSamples(lane, renderLaneCv(original, 12.0));
    CHECK(measurePeak(slice(difference, 0, 95000) + slice(difference, 481000)) < 1e-5);
}

TEST_CASE("Repeat pins makes every pass of a loop follow the pins of its first") {
    const double startBeats = GENERATE(0.0, 8.0, 6.0);
    Patch patch = makeEffectPatch(
        "lane1_sync=1/4 lane1_loop=8 lane1@0:-1 lane1@6:0 lane1@7:1 lane1@8:0.5 lane1@11:-0.5 "
        "lane1@14:0 lane1@16:0.5 lane1@30:1");
    patch.values[getLaneParam(0, LaneKey::loopStart)] = static_cast<float>(startBeats);
    const auto renderPass = [&](int pass) {
        // The first and last 10 ms may hold a step between the passes.
        return renderLaneCv(patch, 3.98, {.startSeconds = 0.5 * startBeats + 4.0 * pass + 0.01});
    };
    const Samples expected = renderPass(0);
    REQUIRE(canRepeatPins(patch, 0));
    repeatPins(patch, 0);
    CHECK(!canRepeatPins(patch, 0));
    for (const int pass : {0, 1, 5})
        CHECK(measurePeak(subtractSamples(renderPass(pass), expected)) < 1e-3);
}

TEST_CASE("Flat holds a lane for some bars, leaves the rest as it was, and can undo an earlier step") {
    const Patch original = makeEffectPatch("lane1@0:-1:0 lane1@8:-1:0 lane1@12:0.5 lane1@16:-1:1");
    Patch patch = original;
    flattenRange(patch, 0, 8.0, 16.0, 1.0F);
    const Samples flattened = renderLaneCv(patch, 12.0),
                  difference = subtractSamples(flattened, renderLaneCv(original, 12.0));
    CHECK(std::ranges::min(slice(flattened, 4 * 48000 + 480, 4 * 48000 - 960)) > 0.999F);
    CHECK(measurePeak(slice(difference, 0, 4 * 48000 - 480) + slice(difference, 8 * 48000 + 480, 48000)) <
          1e-5);

    flattenRange(patch, 0, 0.0, 16.0, -1.0F);
    CHECK(patch == makeEffectPatch("lane1@0:-1 lane1@16:-1 lane1@16:-1:1"));
    applyPatchEdits(patch, "lane1_pin_loop=4");
    CHECK_THROWS_WITH(flattenRange(patch, 0, 0.0, 4.0, 0.0F), contains("Pin loop"));
}

TEST_CASE("Flat leaves no spike where a short ramp led into its bars") {
    Patch patch = makeEffectPatch("lane1@7.5:-1 lane1@8:1 lane1@16:1 lane1@16.5:-1");
    flattenRange(patch, 0, 8.0, 16.0, -1.0F);
    CHECK(std::ranges::max(slice(renderLaneCv(patch, 10.0), 4800)) < -0.999F);
}

} // namespace octadrift::test
