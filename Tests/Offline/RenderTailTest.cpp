#include "Offline/RenderPass.h"
#include "Support/Catch.h"
#include "Support/Patches.h"
#include "Support/Programs.h"

namespace octadrift::test {

namespace {

constexpr double tailJobSampleRate = 16000.0;
constexpr double tailJobInputSeconds = 0.25;

/// Renders `job`, and returns the larger magnitude of the two channels at each sample.
Samples renderPeaks(const RenderJob& job) {
    Samples peaks;
    const auto appendPeaks = [&](const float* const* channels, int count) {
        for (int i = 0; i < count; ++i)
            peaks.push_back(std::max(std::abs(channels[0][i]), std::abs(channels[1][i])));
    };
    runRenderPass(job, appendPeaks, [](double) {});
    return peaks;
}

/// Returns a job that ends with its tail: `--input` with `--tail`, or `--hold`.
RenderJob makeTailJob(const Patch& patch, const juce::File& input) {
    RenderJob job;
    job.settings.document.patch = patch;
    job.settings.sampleRate = tailJobSampleRate;
    if (patch.product == Product::fx) {
        job.input = std::make_shared<AudioInput>(input);
        job.rendersTail = true;
    } else {
        job.notes = {48, 67};
        job.holdSeconds = tailJobInputSeconds;
    }
    return job;
}

/// Returns the peak of the output that `job` truncates, measured by rendering 20 s beyond its end.
double measureLostPeak(RenderJob job) {
    const std::size_t length = renderPeaks(job).size();
    job.rendersTail = false;
    job.settings.lengthSeconds = static_cast<double>(length) / tailJobSampleRate + 20.0;
    return measurePeak(slice(renderPeaks(job), length));
}

juce::File writeNoiseBurst(const TempDirectory& directory) {
    runShellChecked(directory, "sox -R -n -r 16000 -c 2 -e float burst.wav synth 0.25 pinknoise gain -3");
    return directory / "burst.wav";
}

} // namespace

TEST_CASE("A render waits for the tail of each module", "[slow]") {
    const TempDirectory directory;
    const Patch patch = GENERATE(
        makeEffectPatch("chorus=on chorus_feedback=0.9"),
        makeEffectPatch("phaser=on phaser_feedback=0.95 phaser_frequency=50"),
        makeEffectPatch("filter_type=lowpass filter_cutoff=40 filter_resonance=1"),
        makeEffectPatch("band_low=25 level=-60"), makeEffectPatch("drive=tape drive_bias=1"),
        makeEffectPatch("bed_level=0 bed_follow=1 follower_release=0.05"),
        makeEffectPatch("particles_level=0 particles_follow=1 particles_decay=2 particles_density=100 "
                        "follower_release=0.01"),
        makeEffectPatch("resonator=bell resonator_decay=5"), makeEffectPatch("spectral=on spectral_depth=24"),
        makeEffectPatch("wobble=on wobble_depth=100"),
        makeEffectPatch("delay=stereo delay_sync=8/1 delay_feedback=0.3"),
        makeEffectPatch("delay=stereo delay_time=1 delay_feedback=0.98 delay_tone=20000"),
        makeInstrumentPatch("chorus=on chorus_feedback=0.9 amp_release=0"));
    CHECK(measureLostPeak(makeTailJob(patch, writeNoiseBurst(directory))) < 1e-4);
}

TEST_CASE("In a render's tail, a constant bed fades out") {
    const TempDirectory directory;
    const Samples peaks =
        renderPeaks(makeTailJob(makeEffectPatch("bed_level=0"), writeNoiseBurst(directory)));
    CHECK(measurePeak(slice(peaks, 4000, 2000)) > 0.01);
    CHECK(peaks.back() < 1e-5F);
    CHECK(peaks.size() < 1.5 * tailJobSampleRate);
}

TEST_CASE("With random patches, a render with its tail loses nothing above -80 dBFS", "[slow]") {
    const TempDirectory directory;
    const juce::File input = writeNoiseBurst(directory);
    for (int seed = 0; seed < 60 * getStressFactor(); ++seed) {
        INFO("seed " << seed);
        Random random(seed);
        Patch patch = seed % 3 == 0 ? makeInstrumentPatch() : makeEffectPatch();
        random.randomisePatch(patch, 40 + random.nextInt(300));
        // A constant bed, its particles and a melody never decay, and the longest delays would take minutes
        // to render.
        patch.values[Param::notes] = 0.0F;
        if (patch.product == Product::fx)
            for (const Section section : {Section::bed, Section::particles})
                patch.disableSection(section);
        patch.values[Param::delaySync] = std::min(patch.values[Param::delaySync], 14.0F);
        CHECK(measureLostPeak(makeTailJob(patch, input)) < 1e-4);
    }
}

} // namespace octadrift::test
