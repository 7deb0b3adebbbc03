#include "Support/TestHost.h"

#include <numbers>

namespace octadrift::test {

namespace {

constexpr const char* longTailEdits =
    "drive=tape phaser=on phaser_feedback=0.95 chorus=on chorus_feedback=0.95 "
    "delay=stereo delay_time=0.1 delay_feedback=0.98 reverb=on reverb_decay=60 "
    "resonator=string resonator_decay=30 resonator_mix=0.5 spectral=on ";

/// Returns a host that has rendered 0.4 s of a 110 Hz tone through the rack. The instrument's key stays held,
/// and the effect's input fades out by 0.5 s.
TestHost makeHostWithActiveTails(Product product) {
    TestHost host(product == Product::fx
                      ? makeEffectPatch(
                            longTailEdits +
                            std::string("filter_type=lowpass filter_cutoff=110 filter_resonance=1 level=-24"))
                      : makeInstrumentPatch(longTailEdits + std::string("osc1_body=1 amp_attack=0.1")));
    host.input = [](int, double seconds) {
        return seconds < 0.5 ? static_cast<float>(0.25 * (1.0 - std::cos(4.0 * std::numbers::pi * seconds)) *
                                                  std::sin(691.0 * seconds))
                             : 0.0F;
    };
    host.sendNoteOn(45);
    host.renderSeconds(0.4);
    return host;
}

} // namespace

TEST_CASE("All Sound Off and a real-time reset clear every tail without a click") {
    TestHost host = makeHostWithActiveTails(GENERATE(Product::instrument, Product::fx));
    const Samples beforeChange = host.renderSeconds(0.1).left;
    REQUIRE(measureRmsDb(beforeChange) > -40.0);
    SECTION("All Sound Off") {
        host.sendMidi(MidiMessage::controlChange, midiCc::allSoundOff, 0);
    }
    SECTION("reset") {
        host.reset();
    }
    const Samples duringChange = host.renderSeconds(0.03).left;
    CHECK(measureClickRatio(beforeChange, duringChange, beforeChange) < 2.5);
    CHECK(measurePeak(host.renderSeconds(1.0).left) < 1e-5);
}

TEST_CASE("After a panic, a continuing input enters the rack again without a click") {
    TestHost host(makeEffectPatch(
        "filter_type=lowpass delay=stereo delay_time=0.1 delay_feedback=0 delay_mix=0.5 delay_drift=0"));
    host.input = makeSineInput(110);
    host.renderSeconds(1.0);
    const Samples beforeChange = host.renderSeconds(0.1).left;
    host.sendMidi(MidiMessage::controlChange, midiCc::allSoundOff, 0, 100);
    const Samples duringChange = host.renderSeconds(0.5).left;
    const Samples afterChange = host.renderSeconds(0.1).left;
    CHECK(measureClickRatio(beforeChange, duringChange, afterChange) < 2.5);
    CHECK(measurePeak(subtractSamples(afterChange, beforeChange)) < 1e-3);
}

TEST_CASE("Output after bypass contains neither earlier tails nor input received during bypass") {
    TestHost host = makeHostWithActiveTails(Product::fx);
    host.applyEdits("bypass=on");
    host.renderSeconds(2.0);
    host.applyEdits("bypass=off");
    CHECK(measurePeak(host.renderSeconds(1.0).left) < 1e-5);
}

TEST_CASE("A synced delay plays its note value up to 16 s, and is halved beyond that") {
    const auto [sync, bpm, expectedSeconds] = GENERATE(
        table<std::string, double, double>({{"2/1", 100.0, 4.8}, {"8/1", 120.0, 16.0}, {"8/1", 100.0, 9.6}}));
    TestHost host(
        makeEffectPatch("delay=stereo delay_drift=0 delay_feedback=0 delay_mix=1 delay_sync=" + sync),
        {.sampleRate = 8000.0, .bpm = bpm});
    host.input = [](int, double seconds) { return seconds == 0.0 ? 1.0F : 0.0F; };
    const Samples output = host.renderSeconds(17.0).left;
    CHECK_THAT(static_cast<double>(std::ranges::max_element(output) - output.begin()),
               within(8000.0 * expectedSeconds, 1.0));
}

} // namespace octadrift::test
