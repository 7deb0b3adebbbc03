#include "Benchmarks/Bench.h"

namespace octadrift::bench {

namespace {

/// Returns the median of 7 differences. The measurements alternate, so that a change in machine speed affects
/// both.
double measureAddedCost(const Patch& baseline, const std::string& edits) {
    Patch patch = baseline;
    test::applyPatchEdits(patch, edits);
    // From these notes, all 64 partials of a string are audible.
    const ProcessorFixture::Setup setup{.lowestNote = 36, .keyRange = 24};
    ProcessorFixture baselineFixture(baseline, setup), fixture(patch, setup);
    std::array<double, 7> differences{};
    for (double& difference : differences)
        difference = fixture.measureSampleCost() - baselineFixture.measureSampleCost();
    std::ranges::sort(differences);
    return differences[3];
}

} // namespace

void benchmarkTextures() {
    const Patch voice = makeInstrumentPatch(), effect = makeEffectPatch();
    reportSpeed("What a string adds to a voice", measureAddedCost(voice, "resonator=string"), 12);
    const std::string modulation =
        "resonator=seeded resonator_seed=2 resonator_stretch=-1 lane1:resonator_tune:0.01 "
        "lane1:resonator_decay:0.1 lane1:resonator_position:0.2";
    reportSpeed("What 64 partials add, under modulation", measureAddedCost(voice, modulation), 6);
    reportSpeed("The same with Drift, which is stereo",
                measureAddedCost(voice, modulation + " resonator_drift=0.5"));
    reportSpeed("The effect's resonator, in stereo", measureAddedCost(effect, "resonator=string"));
    // Each event lasts for 23 ms.
    const std::string particles = "particles_level=0 particles_spread=1 particles_density=700";
    reportSpeed("Particles, with 16 overlapping, in stereo", measureAddedCost(effect, particles), 8);
    reportSpeed("The same with Cluster and Chirp",
                measureAddedCost(effect, particles + " particles_cluster=0.3 particles_chirp=1"));
    reportSpeed("The densest particles",
                measureAddedCost(
                    effect, particles + " particles_density=5000 particles_decay=0.006 particles_chirp=1"));
    reportSpeed("The spectral filter, in stereo", measureAddedCost(effect, "spectral=on"), 4);
    reportSpeed("The same with a lane on Shift",
                measureAddedCost(effect, "spectral=on spectral_octaves=4 lane1:spectral_shift:0.2"));
}

} // namespace octadrift::bench
