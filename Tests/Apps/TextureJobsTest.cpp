#include "Model/SectionEdits.h"
#include "Offline/Vary.h"
#include "Support/Programs.h"
#include "Support/TestHost.h"

namespace octadrift::test {

namespace {

Samples renderToSamples(const std::string& arguments) {
    const TempDirectory directory;
    runShellChecked(directory, "octadrift render " + arguments + " -o out.wav");
    return readAudio(directory / "out.wav").channels[0];
}

} // namespace

TEST_CASE("Job 24: a bell is struck, a string bowed with noise, and a drum loop rings in key") {
    const Samples bell = renderToSamples(
        "--set resonator=bell resonator_decay=6 resonator_strike=1 osc1_level=off amp_release=3 --hold 0.1");
    CHECK(measureRmsDb(slice(bell, 24000, 4800)) > -50.0);

    const auto measureHarmonicFraction = [](const Samples& audio, double noteHz) {
        return PowerSpectrum(slice(audio, 24000, 32768), 48000.0).getInharmonicRatioDb(noteHz);
    };
    CHECK(measureHarmonicFraction(renderToSamples("--set osc1_fray=1 --seconds 1.2"), midiNoteToHz(60)) >
          -3.0);
    CHECK(measureHarmonicFraction(renderToSamples("--set osc1_fray=1 resonator=string --seconds 1.2"),
                                  midiNoteToHz(60)) < -10.0);

    TestHost host(makeEffectPatch("resonator=string resonator_keytrack=on"));
    host.input = [noise = makeNoiseInput(1)](int channel, double seconds) {
        return noise(channel, seconds) * static_cast<float>(std::exp(-60.0 * std::fmod(seconds, 0.25)));
    };
    host.sendNoteOn(50);
    CHECK(measureHarmonicFraction(host.renderSeconds(1.2).left, midiNoteToHz(50)) < -7.0);
}

TEST_CASE("Job 25: a loop of particles has every event whole, also across its end") {
    const std::string product = GENERATE("--fx --set", "--set osc1_level=off velocity_amount=0 amp_attack=0");
    const std::string patch =
        product + " particles_level=0 particles_tone=1 particles_decay=0.5 particles_density=15 ";
    const Samples loop = renderToSamples(patch + "--loop --seconds 3");
    const Samples once = renderToSamples(patch + "--seconds 3");
    // Once the events from the loop's end have decayed, its crossfade leaves the rest as it was.
    CHECK(measureRmsDb(slice(subtractSamples(loop, once), 48000)) < measureRmsDb(once) - 60.0);
    CHECK(measureRmsDb(slice(subtractSamples(loop, once), 0, 4800)) > measureRmsDb(once) - 30.0);
    CHECK(measureClickRatio(slice(loop, 142000, 1900), slice(loop, 143900) + slice(loop, 0, 100),
                            slice(loop, 100, 1900)) < 1.2);
}

TEST_CASE("Job 25: a loop of Rainfall has no seam") {
    const Samples loop = renderToSamples("--preset Rainfall --loop --seconds 4");
    const Samples boundary = slice(loop, loop.size() - 2400) + slice(loop, 0, 2400);
    CHECK(measureClickRatio(loop, boundary, loop) <= 1.0);
    CHECK_THAT(measureRmsDb(boundary), within(measureRmsDb(loop), 3.0));
    CHECK_THAT(measureRmsDb(slice(loop, loop.size() - 36000, 24000)), within(measureRmsDb(loop), 2.0));
}

TEST_CASE(
    "Job 25: loops of Campfire and Pouring Water have the requested length, and no click at the boundary") {
    const std::string name = GENERATE("Campfire", "Pouring Water");
    INFO(name);
    const Samples loop = renderToSamples("--preset '" + name + "' --loop --seconds 8");
    REQUIRE(loop.size() == 8 * 48000UZ);
    // The reference is the 50 ms on each side of the boundary, because the loudest event would hide a click.
    const Samples ending = slice(loop, loop.size() - 2400);
    const Samples beginning = slice(loop, 0, 2400);
    CHECK(measureRmsDb(ending + beginning) > measureRmsDb(loop) - 20.0);
    CHECK(measureClickRatio(slice(ending, 0, 2390), slice(ending, 2390) + slice(beginning, 0, 10),
                            slice(beginning, 10)) <= 1.0);
}

TEST_CASE("A loop of a struck resonator strikes it in each cycle") {
    const Samples loop = renderToSamples(
        "--set resonator=bar resonator_strike=1 resonator_decay=0.5 osc1_level=off --loop --seconds 1");
    CHECK(measureRmsDb(slice(loop, 0, 4800)) > -35.0);
}

TEST_CASE("Job 26: formants wander through a pad, with the reverb before the drive") {
    const std::string pad = "--set osc1_octaves=8 osc1_persistence=0.8 reverb=on reverb_drift=0 "
                            "reverb_decay=0.5 drive=tape drive_gain=30 --note 48 --seconds 6 ";
    const auto measureMovementOctaves = [](const Samples& audio) {
        Samples centroids;
        for (std::size_t start = 48000; start + 8192 <= audio.size(); start += 12000)
            centroids.push_back(static_cast<float>(
                std::log2(PowerSpectrum(slice(audio, start, 8192), 48000.0).getCentroidHz(20.0, 20000.0))));
        return computeStdDev(centroids);
    };
    const Samples reordered = renderToSamples(pad + "--set spectral=on --order spectral reverb drive");
    CHECK(measureMovementOctaves(reordered) > 0.2);
    CHECK(measureMovementOctaves(renderToSamples(pad)) < 0.02);
    CHECK(measureRmsDb(subtractSamples(reordered, renderToSamples(pad + "--set spectral=on"))) >
          measureRmsDb(reordered) - 30.0);
}

TEST_CASE("The instrument's rack order has no resonator") {
    const TempDirectory directory;
    CHECK_THAT(runShell(directory, "octadrift render --order resonator -o out.wav").output,
               contains("the rack has no module 'resonator'"));
    runShellChecked(directory, "octadrift render --fx --seconds 0.1 --order reverb resonator -o out.wav");
}

TEST_CASE(
    "Vary, a batch's seeds, and copy and paste cover the particles, the resonator and the spectral filter") {
    const Patch patch = makeInstrumentPatch("particles_level=-6 particles_pitch=700 resonator=seeded "
                                            "resonator_decay=3 spectral=on spectral_depth=12");
    const Patch varied = varyPatch(patch, {1.0F, {}}, 1);
    Patch shifted = patch, pasted = makeEffectPatch();
    shifted.shiftSeeds(5);
    for (const auto& [section, id] : {std::pair(Section::particles, Param::particlesLevel),
                                      {Section::resonator, Param::resonatorDecay},
                                      {Section::spectral, Param::spectralDepth}}) {
        const Param seed = findSeedParam(section).value_or(id);
        CHECK(varied.values[id] != patch.values[id]);
        CHECK(varied.values[seed] != patch.values[seed]);
        CHECK(shifted.values[seed] == patch.values[seed] + 5.0F);
        pasteSection(pasted, section, copySection(patch, section));
        CHECK(pasted.values[id] == patch.values[id]);
    }
    CHECK(varied.values[Param::particlesPitch] == 700.0F);
}

} // namespace octadrift::test
