#include "Model/SlotEdits.h"
#include "Offline/SeedSearch.h"
#include "Support/FakePlugin.h"
#include "Support/JobHelpers.h"

#include <algorithm>
#include <numbers>
#include <set>
#include <string>

// Tests jobs of docs/jobs.md in-process, each from its factory preset. Tests/Apps/JobsTest.cpp has the
// others.
namespace octadrift::test::presetJobs {
namespace {

constexpr std::size_t secondSamples = 48000;
constexpr std::size_t hostedValuesPerSecond = secondSamples / FakePlugin::samplesPerValue;

RenderResult renderWithInput(const Patch& patch, const std::function<float(int, double)>& input,
                             double seconds) {
    TestHost host(patch);
    host.input = input;
    return host.renderSeconds(seconds);
}

Patch getEditedEffectPatch(const char* name, const std::string& edits) {
    Patch patch = getJobPatch(Product::fx, name);
    applyPatchEdits(patch, edits);
    return patch;
}

/// Returns the brightness of white noise through `patch`, in consecutive 100 ms windows.
Samples measureNoiseBrightness(const Patch& patch, double seconds) {
    return measureWindows(renderWithInput(patch, makeNoiseInput(1), seconds).left, measureBrightness);
}

/// Returns the left channel of the instrument preset `name` after `edits`, with `note` held for `seconds`.
Samples renderPresetNote(const char* name, int note, double seconds, const std::string& edits = {}) {
    Patch patch = getJobPatch(Product::instrument, name);
    applyPatchEdits(patch, edits);
    TestHost host(patch);
    host.sendNoteOn(note, 100);
    return host.renderSeconds(seconds).left;
}

/// Returns the RMS level of `audio` during the 250 ms from `startSeconds`.
double measureLevelDbAt(const Samples& audio, double startSeconds) {
    return measureRmsDb(
        slice(audio, static_cast<std::size_t>(startSeconds * secondSamples), secondSamples / 4));
}

/// Returns the fraction of the power that is not at a harmonic of `note`, in dB, for 680 ms from
/// `startSample`.
double measureInharmonicDb(const Samples& audio, int note, std::size_t startSample) {
    return PowerSpectrum(slice(audio, startSample, 32768), 48000.0).getInharmonicRatioDb(midiNoteToHz(note));
}

/// Returns a noise burst on every eighth note at 120 BPM.
std::function<float(int, double)> makeDrumLoopInput() {
    return [noise = makeNoiseInput(1)](int channel, double seconds) {
        return noise(channel, seconds) * static_cast<float>(std::exp(-60.0 * std::fmod(seconds, 0.25)));
    };
}

/// Returns the indices at which `values` falls below `threshold`.
std::vector<std::size_t> findFallingCrossings(const Samples& values, float threshold) {
    std::vector<std::size_t> indices;
    for (std::size_t index = 1; index < values.size(); ++index)
        if (values[index - 1] >= threshold && values[index] < threshold)
            indices.push_back(index);
    return indices;
}

} // namespace

TEST_CASE("Job 12: the best seed for a sketch makes Sketchbook's brightness follow that sketch") {
    const Patch preset = getJobPatch(Product::fx, "Sketchbook");
    // The inverse of the preset's shape: it closes and opens over eight bars. Each point is one 100 ms
    // window.
    std::vector<SketchPoint> points;
    Samples sketch;
    for (int index = 0; index < 160; ++index) {
        sketch.push_back(0.7F *
                         std::cos(2.0F * std::numbers::pi_v<float> * static_cast<float>(index) / 160.0F));
        points.push_back({0.2 * index + 0.1, sketch.back()});
    }
    const std::uint32_t seed =
        SeedSearch(Preview(preset, TestHost(preset).getSnapshot()), 0, points).run(1).at(0).seed;
    const Patch matched = getEditedEffectPatch("Sketchbook", "lane1_seed=" + std::to_string(seed));
    CHECK(computeCorrelation(measureNoiseBrightness(matched, 16.0), sketch) > 0.7);
    CHECK(computeCorrelation(measureNoiseBrightness(preset, 16.0), sketch) < 0.0);
}

TEST_CASE("Job 19: Just Bells plays its thirds, fifth and sixth at just ratios, within 1 cent") {
    for (const auto& [note, ratio] :
         {std::pair(63, 6.0 / 5.0), {64, 5.0 / 4.0}, {67, 3.0 / 2.0}, {69, 5.0 / 3.0}}) {
        INFO("note " << note);
        const double expectedHz = ratio * midiNoteToHz(60);
        // The reverb is off, because its drift detunes the tail.
        const double actualHz =
            PowerSpectrum(renderPresetNote("Just Bells", note, 1.4, "reverb=off"), 48000.0)
                .getCentroidHz(0.94 * expectedHz, 1.06 * expectedHz);
        CHECK_THAT(1200.0 * std::log2(actualHz / expectedHz), within(0.0, 1.0));
    }
}

TEST_CASE(
    "Job 21: with Knob to the Drop, a hosted parameter wanders in its lower half, and peaks on bar 17") {
    FakePlugin plugin;
    plugin.recordMappedValues(48 * hostedValuesPerSecond);
    TestHost host(getJobPatch(Product::fx, "Knob to the Drop"));
    host.getPluginExchange().publish(&plugin);
    host.renderSeconds(48.0);
    const Samples& values = plugin.recordedValues[0];
    const Samples verse = slice(values, 0, 24 * hostedValuesPerSecond);
    CHECK(computeStdDev(verse) > 0.05);
    CHECK(measurePeak(verse) < 0.5);
    const auto peak = std::ranges::max_element(values);
    CHECK(*peak > 0.99F);
    CHECK_THAT(static_cast<double>(peak - values.begin()) / hostedValuesPerSecond, within(32.0, 0.02));
    CHECK(computeStdDev(slice(values, 34 * hostedValuesPerSecond)) > 1.5 * computeStdDev(verse));
}

TEST_CASE(
    "Job 22: Hosted Melody sends a hosted synthesiser a melody in D minor, and four independent drifts") {
    Document document{getJobPatch(Product::instrument, "Hosted Melody"), {}, {}};
    choosePlugin(document.patch, document.info, {"VST3", "fake", "Fake"}, true);
    CHECK(measurePeak(TestHost(document.patch).renderSeconds(2.0).left) == 0.0);

    FakePlugin plugin;
    plugin.isSynthesiser = true;
    plugin.recordMappedValues(60 * hostedValuesPerSecond);
    TestHost host(document.patch);
    host.getPluginExchange().publish(&plugin);
    host.renderSeconds(60.0);
    std::set<int> pitchClasses;
    int noteCount = 0;
    for (const auto& [sample, message] : plugin.messages) {
        if (!message.isNoteOn())
            continue;
        pitchClasses.insert(message.data1 % 12);
        ++noteCount;
    }
    CHECK(noteCount > 120);
    CHECK(pitchClasses == std::set{2, 4, 5, 7, 9, 10, 0});
    for (std::size_t index = 0; index < 4; ++index) {
        INFO("plugin_param" << index + 1);
        CHECK(computeStdDev(plugin.recordedValues[index]) > 0.1);
        for (std::size_t otherIndex = 0; otherIndex < index; ++otherIndex)
            CHECK(std::abs(computeCorrelation(plugin.recordedValues[index],
                                              plugin.recordedValues[otherIndex])) < 0.5);
    }
}

TEST_CASE("Job 23: Vinyl Verse adds hiss, crackle and rare dropouts, and leaves bars 17 to 24 unchanged") {
    const Samples noise = renderThroughPreset("Vinyl Verse", {}, 30.0).left;
    // The hiss is in every window, and only the crackle can be 20 dB above the RMS level.
    CHECK(std::ranges::min(slice(measureWindows(noise, measureRmsDb), 1)) > -60.0F);
    CHECK(20.0 * std::log10(measurePeak(noise)) > measureRmsDb(noise) + 20.0);

    const Samples levelsDb =
        measureWindows(renderThroughPreset("Vinyl Verse", makeSineInput(1000.0), 30.0).left, measureRmsDb);
    const Samples dipsDb = subtractSamples(Samples(levelsDb.size(), std::ranges::max(levelsDb)), levelsDb);
    CHECK(computePercentile(dipsDb, 0.85) < 0.5);
    CHECK(measurePeak(dipsDb) > 10.0);

    const Samples residual =
        subtractSamples(renderThroughPreset("Vinyl Verse", makeDrumLoopInput(), 50.0).left,
                        renderWithInput(makeEffectPatch(), makeDrumLoopInput(), 50.0).left);
    CHECK(measurePeak(slice(residual, 32 * secondSamples, 16 * secondSamples)) < 1e-4);
    CHECK(measureLevelDbAt(residual, 31.0) > -50.0);
    CHECK(measureLevelDbAt(residual, 49.0) > -50.0);
}

TEST_CASE("Job 24: Struck Bell and Steel String decay, with a bell's and a string's partials, and Bowed "
          "String sustains") {
    const Samples bell = renderPresetNote("Struck Bell", 60, 4.0);
    const PowerSpectrum bellSpectrum(slice(bell, 0, 65536), 48000.0);
    const double noteHz = midiNoteToHz(60);
    // The tierce is at 1.2 times the note.
    CHECK(powerRatioToDb(bellSpectrum.getBandPower(1.17 * noteHz, 1.23 * noteHz) /
                         bellSpectrum.getBandPower(20.0, 20000.0)) > -20.0);
    CHECK(measureLevelDbAt(bell, 3.0) < measureLevelDbAt(bell, 0.0) - 15.0);
    CHECK(measureLevelDbAt(bell, 3.0) > -60.0);

    const Samples plucked = renderPresetNote("Steel String", 60, 4.0);
    CHECK(measureInharmonicDb(plucked, 60, 0) < -20.0);
    CHECK(measureLevelDbAt(plucked, 3.0) < measureLevelDbAt(plucked, 0.0) - 30.0);

    const Samples bowed = renderPresetNote("Bowed String", 60, 4.0);
    CHECK(measureInharmonicDb(bowed, 60, 2 * secondSamples) < -10.0);
    CHECK_THAT(measureLevelDbAt(bowed, 3.5), within(measureLevelDbAt(bowed, 1.0), 6.0));
}

TEST_CASE("Job 24: Drums in Key rings at C3, and then at a MIDI note") {
    TestHost host(getJobPatch(Product::fx, "Drums in Key"));
    host.input = makeDrumLoopInput();
    const Samples atPitch = host.renderSeconds(2.0).left;
    host.sendNoteOn(54);
    const Samples atNote = host.renderSeconds(2.0).left;
    CHECK(measureInharmonicDb(atPitch, 48, secondSamples) <
          measureInharmonicDb(atPitch, 54, secondSamples) - 3.0);
    CHECK(measureInharmonicDb(atNote, 54, secondSamples) <
          measureInharmonicDb(atNote, 48, secondSamples) - 3.0);
}

TEST_CASE(
    "Job 26: Wandering Formants moves the spectrum of a static input, with the reverb before the drive") {
    const Patch preset = getJobPatch(Product::fx, "Wandering Formants");
    const auto measureMovementOctaves = [](const Patch& patch) {
        return computeStdDev(slice(measureNoiseBrightness(patch, 12.0), 10));
    };
    CHECK(measureMovementOctaves(preset) > 0.2);
    CHECK(measureMovementOctaves(getEditedEffectPatch("Wandering Formants", "spectral=off")) < 0.1);

    // The drive compresses the reverb's tail, which therefore is louder than in the default order.
    Patch defaultOrderPatch = preset;
    defaultOrderPatch.order = makeEffectPatch().order;
    const auto measureTailDb = [](const Patch& patch) {
        TestHost host(patch);
        host.input = makeNoiseInput(1);
        host.renderSeconds(2.0);
        host.input = {};
        return measureLevelDbAt(host.renderSeconds(1.0).left, 0.5);
    };
    CHECK(measureTailDb(preset) > measureTailDb(defaultOrderPatch) + 3.0);
}

TEST_CASE("Job 27: Singing Lead has a vibrato of 5.5 Hz, whose depth varies from cycle to cycle") {
    // The pitch tracker needs a sine.
    const Samples cents = trackPitchCents(
        slice(renderPresetNote("Singing Lead", 69, 8.5, "osc1_body=1"), secondSamples / 2), 440.0, 48000.0);
    const std::vector<std::size_t> crossings = findFallingCrossings(cents, 0.0F);
    REQUIRE(crossings.size() > 10);
    // There is one estimate for each period of the note.
    CHECK_THAT(440.0 * static_cast<double>(crossings.size() - 1) /
                   static_cast<double>(crossings.back() - crossings.front()),
               within(5.5, 0.05));
    Samples depthsCents;
    for (std::size_t index = 1; index < crossings.size(); ++index) {
        const auto [low, high] =
            std::ranges::minmax(slice(cents, crossings[index - 1], crossings[index] - crossings[index - 1]));
        depthsCents.push_back(high - low);
    }
    CHECK(std::ranges::min(depthsCents) > 40.0F);
    CHECK(computeStdDev(depthsCents) > 1.0);
}

TEST_CASE(
    "Job 27: Two-Speed Pump dips by 10 dB on each quarter note, or on each eighth with Pin sync at 1/8") {
    for (const auto& [edits, periodSamples] : {std::pair("", 24000.0), {"lane1_pin_sync=1/8", 12000.0}}) {
        INFO("period of " << periodSamples << " samples");
        const auto constantInput = [](int /*channel*/, double /*seconds*/) { return 0.25F; };
        const Samples output =
            renderWithInput(getEditedEffectPatch("Two-Speed Pump", edits), constantInput, 4.1).left;
        const float threshold = std::ranges::max(output) * std::pow(10.0F, -10.0F / 20.0F);
        const std::vector<std::size_t> dips = findFallingCrossings(output, threshold);
        CHECK(dips.size() == static_cast<std::size_t>(4 * secondSamples / periodSamples));
        for (std::size_t index = 0; index < dips.size(); ++index)
            CHECK_THAT(static_cast<double>(dips[index]),
                       within(static_cast<double>(index + 1) * periodSamples, 480.0));
    }
}

TEST_CASE(
    "Job 28: on eight tracks with their own variants, Moving Together is correlated but not identical") {
    std::vector<Samples> brightnessByTrack;
    brightnessByTrack.reserve(8);
    for (int variant = 0; variant < 8; ++variant)
        brightnessByTrack.push_back(measureNoiseBrightness(
            getEditedEffectPatch("Moving Together", "lane1_variant=" + std::to_string(variant)), 60.0));
    for (std::size_t index = 1; index < brightnessByTrack.size(); ++index)
        for (std::size_t otherIndex = 0; otherIndex < index; ++otherIndex)
            CHECK_THAT(computeCorrelation(brightnessByTrack[index], brightnessByTrack[otherIndex]),
                       within(0.7, 0.2));
}

} // namespace octadrift::test::presetJobs
