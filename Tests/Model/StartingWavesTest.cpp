#include "Model/StartingWaves.h"
#include "Support/TestHost.h"

#include <map>

namespace octadrift::test {

namespace {

/// Returns the amplitudes of harmonics 1 to 8 of A3, relative to the first.
std::vector<double> measureWaveHarmonics(std::string_view waveName, Generator generator) {
    Patch patch =
        makeInstrumentPatch(generator == Generator::osc1 ? "osc1_warp=0.5 osc1_fractal=ridged osc1_evolve=1"
                                                         : "osc1_level=off osc2_level=0 osc2_fray=0.5");
    const StartingWave& wave = *std::ranges::find(getStartingWaves(), waveName, &StartingWave::name);
    applyStartingWave(patch.values, generator, wave);
    REQUIRE(findStartingWave(patch.values, generator) == &wave);
    TestHost host(patch);
    host.sendNoteOn(57, 100);
    const PowerSpectrum spectrum(host.renderSeconds(1.0).left, 48000);
    std::vector<double> amplitudes;
    for (int harmonic = 1; harmonic <= 8; ++harmonic)
        amplitudes.push_back(
            std::sqrt(spectrum.getBandPower(220.0 * harmonic - 20.0, 220.0 * harmonic + 20.0) /
                      spectrum.getBandPower(200.0, 240.0)));
    return amplitudes;
}

} // namespace

TEST_CASE("The starting waves have the harmonics of their names, to within 3% of the fundamental") {
    const Generator generator = GENERATE(Generator::osc1, Generator::osc2);
    const std::map<std::string_view, double (*)(int)> series{
        {"Sine", [](int harmonic) { return harmonic == 1 ? 1.0 : 0.0; }},
        {"Saw", [](int harmonic) { return 1.0 / harmonic; }},
        {"Square", [](int harmonic) { return (harmonic % 2) / static_cast<double>(harmonic); }},
        {"Triangle", [](int harmonic) { return (harmonic % 2) / static_cast<double>(harmonic * harmonic); }}};
    for (const auto& [name, computeExpected] : series) {
        const std::vector<double> amplitudes = measureWaveHarmonics(name, generator);
        for (int harmonic = 1; harmonic <= 8; ++harmonic) {
            INFO(name << ", harmonic " << harmonic);
            CHECK_THAT(amplitudes[harmonic - 1], within(computeExpected(harmonic), 0.03));
        }
    }
}

TEST_CASE(
    "A starting wave keeps the oscillator's level and tuning, and an edit of its shape makes it unnamed") {
    Patch patch = makeInstrumentPatch("osc1_level=-9 osc1_tune=7");
    CHECK(findStartingWave(patch.values, Generator::osc1)->name == "Fractal");
    applyStartingWave(patch.values, Generator::osc1, getStartingWaves()[2]);
    CHECK(patch ==
          makeInstrumentPatch(
              "osc1_level=-9 osc1_tune=7 osc1_seed=100 osc1_curve=step osc1_octaves=1 osc1_cells=1"));
    applyPatchEdits(patch, "osc1_warp=0.1");
    CHECK(findStartingWave(patch.values, Generator::osc1) == nullptr);
}

} // namespace octadrift::test
