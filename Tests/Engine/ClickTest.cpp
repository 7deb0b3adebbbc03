#include "Support/TestHost.h"

namespace octadrift::test {
namespace {

/// Steps each parameter from `firstSection` to `lastSection` to normalised values of 0 and 0.8, during a held
/// note or a sine input, and checks for a click.
void checkParameterStepsForClicks(const Patch& patch, Section firstSection = {},
                                  Section lastSection = Section::count) {
    for (const ParameterSpec& spec : patch.getTable().getSpecs()) {
        for (const float normalisedValue : {0.0F, 0.8F}) {
            // The later lanes have no route here, and run the same code as the first four.
            const Source owner = getAffectedSource(spec.id);
            if (spec.section < firstSection || spec.section > lastSection ||
                (isLane(owner) && toIndex(owner) >= originalLaneCount) ||

                spec.fromNormalised(normalisedValue) == patch.values[spec.id])
                continue;
            TestHost host(patch);
            host.input = makeSineInput(220, 0.1);
            host.sendNoteOn(48);
            host.renderSeconds(0.02);
            const Samples beforeChange = host.renderSeconds(0.2).left;
            host.patch.values[spec.id] = spec.fromNormalised(normalisedValue);
            host.setPatch(host.patch);
            const Samples duringChange = host.renderSeconds(0.06).left;
            const Samples afterChange = host.renderSeconds(0.2).left;
            INFO(spec.key << " to " << host.patch.values[spec.id]);
            // A click is a second difference of at least 2.5 times the steady-state peak, and at least 1e-3.
            const double curvature =
                measurePeak(differentiate(differentiate(slice(beforeChange, 9500) + duringChange)));
            INFO("ratio " << measureClickRatio(beforeChange, duringChange, afterChange) << ", corner "
                          << curvature);
            CHECK((measureClickRatio(beforeChange, duringChange, afterChange) < 2.5 || curvature < 1e-3));
        }
    }
}

/// Returns edits that fill every route slot, so that every lane, macro and route affects the output.
std::string makeAllSourcesEdits() {
    std::string edits = " filter_type=lowpass filter_cutoff=3000";
    for (int slot = 0; slot < routeCount; ++slot) {
        const std::string source = (slot % 8 < 4 ? " lane" : " macro") + std::to_string(slot % 4 + 1);
        edits += source + (slot < 8 ? ":pan:0.3" : ":filter_resonance:0.1") +
                 (slot / 4 == 1 ? source + "=0.2" : "");
    }
    return edits;
}

} // namespace

TEST_CASE("A step in any instrument parameter does not click", "[slow]") {
    const std::string initialEdits =
        GENERATE("osc1_octaves=2 osc2_level=-6 osc2_octaves=1" + makeAllSourcesEdits(),
                 std::string("osc1_octaves=1 osc1_fray=1 osc1_body=0.5"));
    INFO(initialEdits);
    checkParameterStepsForClicks(makeInstrumentPatch(initialEdits));
}

TEST_CASE("A step in any effect parameter does not click", "[slow]") {
    const std::string initialEdits =
        GENERATE(makeAllSourcesEdits(), std::string("follower:level:0.1 wobble=on"),
                 std::string("bed_level=-12 bed_fray=0 bed_octaves=1 bed_pitch=200"));
    INFO(initialEdits);
    checkParameterStepsForClicks(makeEffectPatch(initialEdits));
}

TEST_CASE("A step in any rack parameter does not click", "[slow]") {
    const std::string initialEdits =
        GENERATE("drive=tape", "phaser=on", "chorus=on", "delay=stereo delay_time=0.02 delay_mix=0.7",
                 "reverb=on reverb_decay=0.4", "resonator=string resonator_pitch=200", "spectral=on",
                 "band_low=150 band_high=400 level=-6 filter_type=lowpass filter_slope=24");
    INFO(initialEdits);
    checkParameterStepsForClicks(makeEffectPatch(initialEdits), Section::filter);
}

TEST_CASE("A step in any parameter of a voice's resonator or of the particles does not click", "[slow]") {
    checkParameterStepsForClicks(makeInstrumentPatch("osc1_octaves=1 resonator=tube resonator_decay=0.2"),
                                 Section::resonator, Section::resonator);
    checkParameterStepsForClicks(
        makeEffectPatch("particles_level=0 particles_tone=1 particles_pitch=200 particles_density=400 "
                        "particles_decay=0.1 particles_dynamics=0"),
        Section::particles, Section::particles);
}

TEST_CASE("Switching the limiter under a loud sine does not click") {
    TestHost host(makeEffectPatch("output=12"));
    host.input = makeSineInput(220);
    Samples audio = host.renderSeconds(0.2).left;
    for (const char* edits : {"limit=on", "limit=off"}) {
        host.applyEdits(edits);
        audio = audio + host.renderSeconds(0.2).left;
    }
    CHECK(measurePeak(differentiate(differentiate(audio))) <
          1.5 * measurePeak(differentiate(differentiate(slice(audio, 0, 9600)))));
}

} // namespace octadrift::test
