#include "Apps/Standalone/StandaloneProcessor.h"
#include "Support/Catch.h"
#include "Support/Patches.h"
#include "Support/ProcessorHelpers.h"
#include "Support/Programs.h"
#include "Support/RealtimeGuard.h"

namespace octadrift::test {

namespace {

/// The standalone effect, with a neutral patch.
struct PlayerFixture {
    PlayerFixture() {
        plugin.setPatch(makeEffectPatch());
        plugin.setRateAndBufferSizeDetails(48000.0, 256);
        plugin.getEditorLink().setEditorVisible(true);
    }

    /// Writes 1 s of a 1 kHz sine in the format of `name`, and loads it.
    void loadSine(const std::string& name, int sampleRate) {
        runShellChecked(directory, "sox -n -r " + std::to_string(sampleRate) + " -c 1 -b 24 " + name +
                                       " synth 1 sine 1000 gain -6");
        plugin.setClip(AudioClip::load(directory / name, [](double) {}));
    }

    double getPlayHeadBeat() {
        const Snapshot& snapshot = *plugin.getEditorLink().consumeSnapshot();
        return snapshot.stoppedPosition.value_or(snapshot.song).beats;
    }

    TempDirectory directory;
    StandaloneProcessor plugin{Product::fx};
};

} // namespace

TEST_CASE("Stop holds the standalone song's position, and Play resumes from it") {
    PlayerFixture fixture;
    processBlocks(fixture.plugin, 375);
    fixture.plugin.transport.setPlaying(false);
    processBlocks(fixture.plugin, 375);
    CHECK_THAT(fixture.getPlayHeadBeat(), within(4.0, 1e-6));
    fixture.plugin.transport.setPlaying(true);
    processBlocks(fixture.plugin, 375);
    CHECK_THAT(fixture.getPlayHeadBeat(), within(8.0, 0.1));

    fixture.plugin.transport.setPlaying(false);
    fixture.plugin.rewind();
    processBlocks(fixture.plugin, 375);
    CHECK(fixture.getPlayHeadBeat() == 0.0);
}

TEST_CASE("A file plays in a loop through the effect, at its own pitch and level for any sample rate") {
    PlayerFixture fixture;
    fixture.loadSine(GENERATE("sine.wav", "sine.flac"), GENERATE(44100, 48000, 96000));
    fixture.plugin.setValue(Param::level, -6.0F);
    // The analysed part includes two wraps of the loop.
    const Samples output = slice(processBlocks(fixture.plugin, 500), 24000, 96000);
    const PowerSpectrum spectrum(output, 48000);
    CHECK_THAT(measureRmsDb(output), within(-15.0, 0.2));
    CHECK(powerRatioToDb(spectrum.getBandPower(1200.0, 20000.0) / spectrum.getBandPower(980.0, 1020.0)) <
          -60.0);
}

TEST_CASE("A file stops with the song, restarts on Rewind, and plays without allocating") {
    PlayerFixture fixture;
    fixture.loadSine("sine.wav", 44100);
    const Samples start = processBlocks(fixture.plugin, 20);
    fixture.plugin.transport.setPlaying(false);
    CHECK(measurePeak(slice(processBlocks(fixture.plugin, 20), 256, 4000)) == 0.0);
    fixture.plugin.rewind();
    fixture.plugin.transport.setPlaying(true);
    CHECK(measurePeak(slice(subtractSamples(processBlocks(fixture.plugin, 20), start), 256, 4000)) < 1e-6);

    juce::AudioBuffer<float> audio(2, 256);
    juce::MidiBuffer midi;
    {
        const RealtimeGuard guard;
        fixture.plugin.processBlock(audio, midi);
    }
    CHECK(RealtimeGuard::consumeViolationCount() == 0);
    fixture.plugin.setClip(std::nullopt);
    CHECK(measurePeak(processBlocks(fixture.plugin, 2)) == 0.0);
}

TEST_CASE("The file player names a file that is not audio, or is too long") {
    const TempDirectory directory;
    (directory / "text.wav").replaceWithText("text");
    runShellChecked(directory, "sox -n -r 8000 -b 8 long.wav trim 0 901");
    CHECK_THROWS_WITH(AudioClip::load(directory / "text.wav", [](double) {}), contains("text.wav"));
    CHECK_THROWS_WITH(AudioClip::load(directory / "long.wav", [](double) {}),
                      contains("longer than 15 minutes"));
}

} // namespace octadrift::test
