#include "Gui/Views/FrequencyAxis.h"
#include "Gui/Views/PartialsView.h"
#include "Support/Catch.h"
#include "Support/EditorFixture.h"
#include "Support/Mouse.h"
#include "Support/Patches.h"

namespace octadrift::test {

namespace {

/// The effect's editor on one page of the chain.
struct PlotFixture : EditorFixture {
    PlotFixture(const std::string& settings, const char* page) : EditorFixture(makeEffectPatch(settings)) {
        editor->getContent().showByName(page);
        getSession().refresh();
    }

    DraggablePlot& getPlot() {
        return *findDescendants<DraggablePlot>(*findDescendants<ChainPanel>(*editor).front()).front();
    }

    /// `from` and `to` are fractions of the width, without the `scaleWidth` pixels of a scale at the right.
    void drag(float from, float to, float upwardPixels = 0.0F, int scaleWidth = 0) {
        const auto width = static_cast<float>(getPlot().getWidth() - scaleWidth);
        dragMouse(getPlot(), {from * width, 90.0F}, {to * width, 90.0F - upwardPixels});
    }
};

} // namespace

TEST_CASE(
    "Dragging the filter's response moves Cutoff with the pointer and raises Resonance, as one undo step") {
    PlotFixture fixture("filter_type=lowpass", "filter");
    fixture.drag(frequencyToFraction(1000.0F), frequencyToFraction(4000.0F), 80.0F, 40);
    CHECK_THAT(fixture.processor.getValue(Param::filterCutoff), within(4000.0, 1.0));
    CHECK_THAT(fixture.processor.getValue(Param::filterResonance), within(0.5, 1e-3));
    CHECK((fixture.hostListener.gestureBegins == 2 && fixture.hostListener.gestureEnds == 2));
    fixture.getSession().undo();
    CHECK(fixture.processor.getPatch() == makeEffectPatch("filter_type=lowpass"));
}

TEST_CASE("Dragging the band moves its nearer edge") {
    PlotFixture fixture("band_low=100 band_high=8000", "input");
    fixture.drag(frequencyToFraction(6000.0F), frequencyToFraction(3000.0F), 0.0F, 40);
    CHECK_THAT(fixture.processor.getValue(Param::bandHigh), within(4000.0, 1.0));
    CHECK(fixture.processor.getValue(Param::bandLow) == 100.0F);
}

TEST_CASE("A dragged partial of the resonator stays under the pointer") {
    PlotFixture fixture("resonator=string resonator_pitch=220", "resonator");
    const auto getPartialHz = [&](int index) {
        fixture.getSession().refresh();
        return dynamic_cast<PartialsView&>(fixture.getPlot()).getLines()[index].frequencyHz;
    };
    fixture.drag(frequencyToFraction(getPartialHz(0)), frequencyToFraction(440.0F));
    CHECK_THAT(getPartialHz(0), within(440.0, 0.5));
    fixture.drag(frequencyToFraction(getPartialHz(7)), frequencyToFraction(4200.0F));
    CHECK_THAT(getPartialHz(7), within(4200.0, 20.0));
    CHECK_THAT(getPartialHz(0), within(440.0, 0.5));
}

TEST_CASE("Dragging an echo scales the delay's time, or selects the nearest note value") {
    PlotFixture unsynced("delay=stereo delay_time=0.25", "delay");
    unsynced.drag(0.25F, 0.375F, 16.0F);
    CHECK_THAT(unsynced.processor.getValue(Param::delayTime), within(0.375, 1e-4));
    CHECK(unsynced.processor.getValue(Param::delayFeedback) > 0.45F);

    PlotFixture synced("delay=stereo delay_sync=1/8", "delay");
    synced.drag(0.25F, 0.38F);
    CHECK(synced.processor.getPatch() == makeEffectPatch("delay=stereo delay_sync=1/8d"));
}

TEST_CASE("The pictures of the other modules can be dragged") {
    const auto [page, settings, sidewaysParam, upwardParam] =
        GENERATE(table<const char*, const char*, Param, Param>(
            {{"drive", "drive=tape", Param::driveBias, Param::driveGain},
             {"phaser", "phaser=on", Param::phaserFrequency, Param::phaserFeedback},
             {"reverb", "reverb=on", Param::reverbDecay, Param::reverbMix},
             {"spectral", "spectral=on", Param::spectralDepth, Param::spectralShift}}));
    PlotFixture fixture(settings, page);
    fixture.drag(0.4F, 0.6F, 20.0F);
    for (const Param id : {sidewaysParam, upwardParam})
        CHECK(fixture.processor.getValue(id) > getParameterSpec(id).defaultValue);
}

} // namespace octadrift::test
