#include "Support/TestHost.h"

namespace octadrift::test {

namespace {

constexpr const char* triangleEdits = " lane1_pin_loop=4 lane1@0:-1 lane1@2:1 ";

/// Returns the peak difference between `lane` and the shape of `triangleEdits`, repeated at `rateHz`.
double measureShapeError(const Samples& lane, double startSeconds, double rateHz) {
    Samples expected(lane.size());
    for (std::size_t i = 0; i < lane.size(); ++i) {
        const double phase = std::fmod((startSeconds + static_cast<double>(i) / 48000.0) * rateHz, 1.0);
        const double progress = 1.0 - std::abs(2.0 * phase - 1.0);
        expected[i] = static_cast<float>(2.0 * progress * progress * (3.0 - 2.0 * progress) - 1.0);
    }
    return measurePeak(subtractSamples(lane, expected));
}

} // namespace

TEST_CASE("Pins with a rate repeat at Pin rate or Pin sync, locked to the song") {
    struct Case {
        const char* edits;
        double bpm, expectedHz;
    };
    for (const auto& [edits, bpm, expectedHz] : {Case{"lane1_pin_rate=5.5", 120.0, 5.5},
                                                 {"lane1_pin_rate=5.5", 87.0, 5.5},
                                                 {"lane1_pin_sync=1/8", 90.0, 3.0},
                                                 {"lane1_pin_sync=1/4 lane1_pin_rate=20", 150.0, 2.5}}) {
        for (const double startSeconds : {0.0, 1234.5}) {
            INFO(edits << " at " << bpm << " BPM, from " << startSeconds << " s");
            const Samples lane = renderLaneCv(makeEffectPatch(triangleEdits + std::string(edits)), 2.0,
                                              {.startSeconds = startSeconds, .bpm = bpm});
            CHECK(measureShapeError(lane, startSeconds, expectedHz) < 0.01);
        }
    }
}

TEST_CASE("A change of Pin rate keeps the phase, and the lane is back on its curve after a jump") {
    TestHost host(makeEffectPatch(triangleEdits + std::string("lane1_cv=on lane1_pin_rate=2")),
                  {.startSeconds = 600.0});
    const Samples before = host.renderSeconds(0.3).cv[0];
    host.applyEdits("lane1_pin_rate=2.3");
    // The shape's steepest slope is 6 per pass.
    CHECK(measurePeak(differentiate(before + host.renderSeconds(0.5).cv[0])) < 1.1 * 6.0 * 2.3 / 48000.0);
    host.seekTo(10.0);
    host.renderSeconds(0.5);
    CHECK(measureShapeError(host.renderSeconds(1.0).cv[0], 10.5, 2.3) < 0.01);
}

TEST_CASE("In Note mode, pins with a rate start with the note") {
    const std::string rate = GENERATE("lane1_pin_rate=4", "lane1_pin_sync=1/8");
    TestHost host(makeInstrumentPatch(triangleEdits + rate + " lane1_cv=on lane1_mode=note"));
    host.renderSeconds(0.36);
    host.sendNoteOn(60);
    host.renderSeconds(0.1);
    CHECK(measureShapeError(host.renderSeconds(1.0).cv[0], 0.1, 4.0) < 0.03);
}

TEST_CASE("Job 27: a vibrato of 5.5 Hz is never quite regular") {
    const Patch patch = makeInstrumentPatch(
        "osc1_octaves=1 osc1_cells=1 filter_type=lowpass filter_cutoff=500 lane1:pitch:0.005 "
        "lane1_pin_loop=4 lane1_pin_rate=5.5 lane1@0:-1:-0.6 lane1@2:0.6:1");
    const Samples cents = trackPitchCents(renderHeldNote(patch, 69, 192000).left, 440.0, 48000.0);
    Samples peaks;
    for (std::size_t index = 1; index + 1 < cents.size(); ++index)
        if (cents[index] > 20.0F && cents[index] > cents[index - 1] && cents[index] >= cents[index + 1])
            peaks.push_back(cents[index]);
    CHECK(peaks.size() == 22);
    CHECK(computeStdDev(peaks) > 1.0);
}

} // namespace octadrift::test
