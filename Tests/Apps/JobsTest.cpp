#include "Support/JobHelpers.h"
#include "Support/Programs.h"
#include "Support/TestHost.h"

// Tests the jobs of docs/jobs.md, each from its factory preset.
namespace octadrift::test {

TEST_CASE("Job 1: Breathe modulates the brightness, level and pan of a static input") {
    CHECK(computeStdDev(measureWindows(renderThroughPreset("Breathe", makeNoiseInput(1), 30).left,
                                       measureBrightness)) > 0.5);
    const RenderResult lowTone = renderThroughPreset("Breathe", makeSineInput(100), 30);
    CHECK(computeStdDev(measureWindows(lowTone.left, measureRmsDb)) > 0.8);
    CHECK(computeStdDev(subtractSamples(measureWindows(lowTone.left, measureRmsDb),
                                        measureWindows(lowTone.right, measureRmsDb))) > 0.5);
}

TEST_CASE("Job 2: stems get the same wobble for any start position and block size") {
    const Samples fromStart = slice(renderThroughPreset("Shared Tape", makeSineInput(1000), 12).left, 192000);
    const Samples fromOffset = slice(
        renderThroughPreset("Shared Tape", makeSineInput(1000), 10, {.blockSize = 99, .startSeconds = 2.0})
            .left,
        96000);
    CHECK(computePercentile(trackPitchCents(fromStart, 1000, 48000, 10), 0.95) > 6.0);
    CHECK(measurePeak(subtractSamples(fromStart, fromOffset)) < 1e-5);
}

TEST_CASE("Job 3: two bars of modulation repeat to within -80 dBFS") {
    const Samples output = renderThroughPreset("Lucky Bars", makeSineInput(2000, 0.1), 20).left;
    CHECK(computeStdDev(measureWindows(output, measureRmsDb)) > 3.0);
    CHECK(measurePeak(subtractSamples(slice(output, 192000, 192000), slice(output, 768000, 192000))) < 1e-4);
}

TEST_CASE("Job 4: CC 74 is sent, and the audio is unchanged") {
    const RenderResult result = renderThroughPreset("CC Drift", [](int, double) { return 0.25F; }, 20);
    CHECK(std::count_if(result.ccMessages.begin(), result.ccMessages.end(),
                        [](const CcMessage& ccMessage) { return ccMessage.controller == 74; }) > 200);
    CHECK(result.left == Samples(result.left.size(), 0.25F));
}

TEST_CASE("Job 5: four lanes reach their CV outputs, and the main output is silent") {
    const RenderResult result = renderThroughPreset("Four Voltages", {}, 20);
    for (const Samples& voltage : result.cv)
        CHECK(computeStdDev(voltage) > 0.15);
    CHECK(measurePeak(result.left + result.right) == 0.0);
}

TEST_CASE("Job 6: Wind, Fire and Water render continuous, uncorrelated loops for 10 seeds") {
    const TempDirectory directory;
    const std::string name = GENERATE("Wind", "Fire", "Water");
    runShellChecked(directory, "octadrift render --preset " + name +
                                   " --loop --seconds 2 --seeds 1:10 --bits 16 -o 'take-{seed}.wav'");
    Samples previousLoop;
    for (const std::string& file : directory.listFileNames()) {
        const Samples loop = readAudio(directory / file).channels[0];
        CHECK(std::abs(loop.back() - loop.front()) < measurePeak(differentiate(slice(loop, 0, 2400))));
        CHECK((previousLoop.empty() || std::abs(computeCorrelation(loop, previousLoop)) < 0.3));
        previousLoop = loop;
    }
    CHECK(directory.listFileNames().size() == 10);
}

TEST_CASE("Job 7: the mod wheel raises the inharmonic power of a bass from -90 dB to -3 dB") {
    TestHost host(getJobPatch(Product::instrument, "Fraying Bass"));
    host.sendNoteOn(52);
    host.renderSeconds(0.1);
    CHECK(PowerSpectrum(host.renderSeconds(1.5).left, 48000).getInharmonicRatioDb(midiNoteToHz(40)) < -90.0);
    host.sendMidi(MidiMessage::controlChange, midiCc::wheel, 127);
    CHECK(PowerSpectrum(host.renderSeconds(1.5).left, 48000).getInharmonicRatioDb(midiNoteToHz(40)) > -3.0);
}

TEST_CASE("Job 8: a riser's centroid rises 1.5 octaves, and a snare and an impact decay") {
    const auto renderPresetNote = [](const char* name, int seconds) {
        return renderHeldNote(getJobPatch(Product::instrument, name), 60, seconds * 48000).left;
    };
    const Samples riser = measureWindows(renderPresetNote("Riser", 8), measureBrightness);
    CHECK(riser[79] > riser[10] + 1.5);
    const Samples snare = measureWindows(renderPresetNote("Snare", 1), measureRmsDb);
    CHECK(snare[3] < snare[0] - 40.0);
    const Samples impact = renderPresetNote("Impact", 4);
    CHECK(measureWindows(impact, measureRmsDb)[35] < measureWindows(impact, measureRmsDb)[0] - 25.0);
}

TEST_CASE("Job 9: each note of a chord has an independent pitch drift") {
    const auto measureDriftCents = [](int note) {
        Patch patch = getJobPatch(Product::instrument, "Old Polysynth");
        applyPatchEdits(patch, "osc2_level=off");
        return measureWindows(renderHeldNote(patch, note, 40 * 48000).left, [note](const Samples& audio) {
            return 1200.0 * std::log2(PowerSpectrum(audio, 48000)
                                          .getCentroidHz(0.5 * midiNoteToHz(note), 1.5 * midiNoteToHz(note)) /
                                      midiNoteToHz(note));
        });
    };
    CHECK(computeStdDev(measureDriftCents(72)) > 3.0);
    CHECK(std::abs(computeCorrelation(measureDriftCents(72), measureDriftCents(76))) < 0.4);
}

TEST_CASE("Job 10: the bed follows the input envelope, or is ducked by it") {
    const auto generateHits = [](int channel, double seconds) {
        return std::fmod(seconds, 1.0) < 0.2 ? makeSineInput(60)(channel, seconds) : 0.0F;
    };
    const auto measureHissDb = [&generateHits](const char* name) {
        return measureWindows(renderThroughPreset(name, generateHits, 2).left, [](const Samples& audio) {
            return powerRatioToDb(PowerSpectrum(audio, 48000).getBandPower(2000, 12000));
        });
    };
    CHECK(measureHissDb("Drum Dust")[11] > measureHissDb("Drum Dust")[18] + 30.0);
    CHECK(measureHissDb("Between the Hits")[11] < measureHissDb("Between the Hits")[19] - 20.0);
}

TEST_CASE("Job 11: brightness peaks on bar 17, and varies 3 times more in the chorus than in the verse") {
    const Samples brightnessValues = measureWindows(
        renderThroughPreset("Build to the Drop", makeNoiseInput(1), 48).left, measureBrightness);
    CHECK(std::abs(std::ranges::max_element(brightnessValues) - brightnessValues.begin() - 320) <= 2);
    CHECK(computeStdDev(slice(brightnessValues, 340)) > 3.0 * computeStdDev(slice(brightnessValues, 0, 240)));
}

TEST_CASE("Job 13: the level dips 6 dB on every beat, and recovers to a varying peak") {
    const Samples levels =
        measureWindows(renderThroughPreset("Living Pump", makeSineInput(400), 8).left, measureRmsDb);
    Samples peakLevels;
    for (std::size_t beat = 0; beat < levels.size(); beat += 5) {
        CHECK(levels[beat] < levels[beat + 3] - 6.0F);
        peakLevels.push_back(levels[beat + 3]);
    }
    CHECK(computeStdDev(peakLevels) > 0.2);
}

TEST_CASE("Job 14: a sidechain ducks a pad by 8 dB, and each hit of a loop gets a different brightness") {
    const auto generateHits = [noise = makeNoiseInput(3)](int channel, double seconds) {
        return std::fmod(seconds, 0.5) < 0.3 ? noise(channel, seconds) : 0.0F;
    };
    TestHost host(getJobPatch(Product::fx, "Kick Duck"));
    host.input = makeSineInput(400);
    host.sidechain = generateHits;
    const Samples levels = measureWindows(host.renderSeconds(4.0).left, measureRmsDb);
    const Samples brightnessValues =
        measureWindows(renderThroughPreset("Each Hit Its Own", generateHits, 4).left, measureBrightness);
    Samples hitBrightness;
    for (std::size_t beat = 0; beat < levels.size(); beat += 5) {
        CHECK(levels[beat] < levels[beat + 4] - 8.0F);
        CHECK_THAT(brightnessValues[beat + 1], within(brightnessValues[beat + 2], 0.2));
        hitBrightness.push_back(brightnessValues[beat + 1]);
    }
    CHECK(computeStdDev(hitBrightness) > 0.3);
}

TEST_CASE("Job 15: the level varies by over 6 dB at 6 kHz, and by under 0.01 dB at 100 Hz") {
    const auto measureFlutterDb = [](double frequencyHz) {
        const Samples levels = slice(
            measureWindows(renderThroughPreset("Fluttering Highs", makeSineInput(frequencyHz, 0.1), 10).left,
                           measureRmsDb),
            1);
        return std::ranges::max(levels) - std::ranges::min(levels);
    };
    CHECK(measureFlutterDb(6000) > 6.0F);
    CHECK(measureFlutterDb(100) < 0.01F);
}

TEST_CASE("Job 16: a loud master gets wobble, saturation and hiss, and does not clip") {
    Patch patch = getJobPatch(Product::fx, "Worn Master");
    applyPatchEdits(patch, "output=12");
    TestHost host(patch);
    host.input = makeSineInput(1000, 0.9);
    const Samples output = slice(host.renderSeconds(6.0).left, 24000);
    CHECK((measurePeak(output) < 0.967 && measureRmsDb(output) > -5.0));
    CHECK(computePercentile(trackPitchCents(output, 1000, 48000, 10), 0.95) > 4.0);
    CHECK(PowerSpectrum(output, 48000).getBandPower(2900, 3100) >
          1e-3 * PowerSpectrum(output, 48000).getBandPower(900, 1100));
    CHECK(measureRmsDb(renderThroughPreset("Worn Master", {}, 1).left) > -70.0);
}

TEST_CASE("Job 17: a chord render is independent of block size, and --tail includes the full reverb decay") {
    const TempDirectory directory;
    runShellChecked(
        directory,
        "octadrift render --preset 'Endless Chord' --note 48 55 64 --seconds 6 -o a.wav && "
        "octadrift render --preset 'Endless Chord' --note 48 55 64 --seconds 6 --block 77 -o b.wav && "
        "octadrift render --preset 'Drifting Hall' --tail --input a.wav -o hall.wav");
    CHECK(measurePeak(subtractSamples(readAudio(directory / "a.wav").channels[0],
                                      readAudio(directory / "b.wav").channels[0])) < 1e-5);
    const Samples hall = readAudio(directory / "hall.wav").channels[0];
    CHECK(measureRmsDb(slice(hall, 7UZ * 48000, 48000)) > -60.0);
    CHECK(measurePeak(slice(hall, hall.size() - 4800)) < 1e-5);
}

TEST_CASE("The command line's sidechain drives the envelope follower") {
    const TempDirectory directory;
    runShellChecked(directory,
                    "sox -n -r 48000 pad.wav synth 1 sine 400 gain -12 && sox -n -r 48000 kick.wav synth "
                    "0.2 sine 60 pad 0.5 && "
                    "octadrift render --preset 'Kick Duck' --input pad.wav --sidechain kick.wav -o out.wav");
    const Samples levels = measureWindows(readAudio(directory / "out.wav").channels[0], measureRmsDb);
    CHECK(levels[5] < levels[4] - 8.0F);
}

} // namespace octadrift::test
