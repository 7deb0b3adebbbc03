#include "Model/Document.h"
#include "Offline/Audio/LoudnessMeter.h"
#include "Presets/FactoryPresets.h"
#include "Support/FakePlugin.h"
#include "Support/Spectrogram.h"
#include "Support/TestHost.h"

#include "Platform/JuceVersions.h"
#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <hwy/targets.h>
#include <iterator>
#include <map>
#include <numbers>
#include <set>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

// Checks the rules of docs/library.md. Catch's -s option prints each preset's measurements.
namespace octadrift::test::library {
namespace {

constexpr int samplesPerSecond = 48000;
constexpr double radiansPerCycle = 2.0 * std::numbers::pi;

/// Reads `fileName` in Tests/Release, whose lines are a preset name, a colon and that preset's values.
std::map<std::string, Samples> readReferenceValues(const std::string& fileName) {
    std::map<std::string, Samples> references;
    std::ifstream file(OCTADRIFT_SOURCE_DIR "/Tests/Release/" + fileName);
    for (std::string name, numbers; std::getline(file, name, ':') && std::getline(file, numbers);) {
        std::istringstream stream(numbers);
        references[name] = {std::istream_iterator<float>(stream), {}};
    }
    return references;
}

/// Returns samples that version 1.0 rendered, by preset name. The samples of Wind Outside are from 2.0, whose
/// bed uses different noise.
const std::map<std::string, Samples>& getVersion1References() {
    static const std::map<std::string, Samples> cachedReferences = [] {
        // Rounding error in a long pitch sweep accumulates differently with and without AVX-512, in 1.0 too.
        const bool hasAvx512 = (hwy::SupportedTargets() & HWY_TARGETS & HWY_AVX3) != 0;
        std::map<std::string, Samples> references =
            readReferenceValues(hasAvx512 ? "presets.txt" : "presets-avx2.txt");
        references.merge(readReferenceValues("presets.txt"));
        return references;
    }();
    return cachedReferences;
}

bool isAddedAfterVersion1(const Document& preset) {
    return !getVersion1References().contains(preset.info.name);
}

bool isInCategories(const Document& preset, const std::set<std::string>& categories) {
    return categories.contains(preset.info.category);
}

std::vector<int> getTestChord() {
    return {48, 55, 60, 64};
}

std::vector<int> getTypicalNotes(const Document& preset) {
    const std::map<std::string, int> noteByCategory{{"Bass", 36}, {"Leads", 72}, {"Percussion", 60}};
    const auto entry = noteByCategory.find(preset.info.category);
    return entry == noteByCategory.end() ? getTestChord() : std::vector{entry->second};
}

void scheduleNotes(TestHost& host, const std::vector<int>& notes, int heldSeconds) {
    for (const int note : notes)
        host.sendNoteOn(note, 100);
    for (const int note : notes)
        host.sendNoteOff(note, heldSeconds * samplesPerSecond);
}

/// Applies `settings` to `patch` and disables the limiter, which would mask an excessive level.
Patch makeUnlimitedPatch(Patch patch, const std::string& settings) {
    applyPatchEdits(patch, "limit=off " + settings);
    return patch;
}

/// Renders `notes` held for `heldSeconds`, and 1 s of release.
RenderResult renderInstrumentPatch(const Patch& patch, const std::vector<int>& notes, int heldSeconds,
                                   const std::string& settings = {}) {
    TestHost host(makeUnlimitedPatch(patch, settings));
    scheduleNotes(host, notes, heldSeconds);
    return host.renderSeconds(heldSeconds + 1);
}

double computeKickSample(double seconds) {
    const double secondsSinceHit = std::fmod(seconds, 0.5);
    return 0.3 *
           std::sin(radiansPerCycle *
                    (55.0 * secondsSinceHit + 3.0 * (1.0 - std::exp(-40.0 * secondsSinceHit)))) *
           std::exp(-14.0 * secondsSinceHit);
}

struct EffectInput {
    Samples main, sidechain;
};

/// Returns a chord over a kick and a hi-hat, followed by silence. The kick is also on the sidechain.
EffectInput makeGrooveInput(int activeSeconds, int silentSeconds) {
    EffectInput input{
        renderInstrumentPatch(makeInstrumentPatch("osc1_octaves=7 osc1_persistence=0.6 level=-3"),
                              getTestChord(), activeSeconds)
            .left,
        {}};
    input.main.resize(static_cast<std::size_t>(activeSeconds + silentSeconds) * samplesPerSecond);
    input.sidechain.resize(input.main.size());
    const auto noise = makeNoiseInput(1);
    for (int i = 0; i < activeSeconds * samplesPerSecond; ++i) {
        const double seconds = static_cast<double>(i) / samplesPerSecond;
        const double hat = 0.16 * noise(0, seconds) * std::exp(-40.0 * std::fmod(seconds + 0.25, 0.5));
        input.sidechain[i] = static_cast<float>(computeKickSample(seconds));
        input.main[i] += input.sidechain[i] + static_cast<float>(hat);
    }
    return input;
}

/// Renders `input` through `patch`, with `plugin` in the slot unless it is null. Also holds a chord, for the
/// presets that arpeggiate.
RenderResult renderEffectPatch(const Patch& patch, const EffectInput& input, const std::string& settings = {},
                               HostedPlugin* plugin = nullptr) {
    const auto makeReader = [](const Samples& samples) {
        return [&samples](int, double seconds) {
            const auto index = static_cast<std::size_t>(std::lround(seconds * samplesPerSecond));
            return index < samples.size() ? samples[index] : 0.0F;
        };
    };
    TestHost host(makeUnlimitedPatch(patch, settings));
    if (plugin != nullptr)
        host.getPluginExchange().publish(plugin);
    host.input = makeReader(input.main);
    if (!input.sidechain.empty())
        host.sidechain = makeReader(input.sidechain);
    const int sampleCount = static_cast<int>(input.main.size());
    scheduleNotes(host, getTestChord(), sampleCount / samplesPerSecond);
    return host.renderSamples(sampleCount);
}

double computeStereoPeak(const RenderResult& result) {
    return std::max(measurePeak(result.left), measurePeak(result.right));
}

double measureStereoLufs(const RenderResult& result) {
    LoudnessMeter meter(2, samplesPerSecond);
    const std::array channels{result.left.data(), result.right.data()};
    meter.addBlock(channels.data(), static_cast<int>(result.left.size()));
    return meter.getLufs();
}

double computeLinearRms(const Samples& samples) {
    return std::pow(10.0, measureRmsDb(samples) / 20.0);
}

/// Returns the control outputs of `result` as per-sample signals: each lane's CV, CC 1, any other CC, and the
/// active note.
std::vector<Samples> extractControlSignals(const RenderResult& result) {
    std::vector<Samples> controlSignals(result.cv.begin(), result.cv.end());
    controlSignals.resize(originalLaneCount + 3, Samples(result.left.size()));
    const auto fillFromSample = [&controlSignals](int signalIndex, int sample, int value, float scale) {
        Samples& samples = controlSignals[originalLaneCount + signalIndex];
        std::fill(samples.begin() + sample, samples.end(), static_cast<float>(value) / scale);
    };
    for (const CcMessage& ccMessage : result.ccMessages)
        fillFromSample(ccMessage.controller == 1 ? 0 : 1, ccMessage.sample, ccMessage.value, 64.0F);
    for (const TimedMidi& note : result.noteMessages)
        fillFromSample(2, note.sample, note.message.isNoteOn() ? note.message.data1 : 0, 64.0F);
    return controlSignals;
}

/// Returns the value of each hosted parameter in each control block, scaled to the CV's range of -1 to 1.
std::vector<Samples> renderHostedSignals(const Patch& patch, const EffectInput& input,
                                         const std::string& settings = {}) {
    FakePlugin plugin;
    plugin.recordMappedValues(input.main.size() / FakePlugin::samplesPerValue);
    renderEffectPatch(patch, input, settings, &plugin);
    std::vector<Samples> hostedSignals(plugin.recordedValues.begin(), plugin.recordedValues.end());
    for (Samples& signal : hostedSignals)
        for (float& value : signal)
            value = 2.0F * value - 1.0F;
    return hostedSignals;
}

bool usesSlot(const Document& preset) {
    return preset.patch.values.as<bool>(Param::plugin);
}

/// Returns the signals that a Control preset is for: the hosted parameters if it uses the slot, or else its
/// CV and MIDI.
std::vector<Samples> renderControlSignals(const Document& preset, const EffectInput& input,
                                          const std::string& settings = {}) {
    return usesSlot(preset) ? renderHostedSignals(preset.patch, input, settings)
                            : extractControlSignals(renderEffectPatch(preset.patch, input, settings));
}

/// Returns the largest RMS difference between corresponding signals of `signalsA` and `signalsB`.
double measureControlDifference(const std::vector<Samples>& signalsA, const std::vector<Samples>& signalsB) {
    double maxRms = 0.0;
    for (std::size_t signalIndex = 0; signalIndex < signalsA.size(); ++signalIndex)
        maxRms =
            std::max(maxRms, computeLinearRms(subtractSamples(signalsA[signalIndex], signalsB[signalIndex])));
    return maxRms;
}

/// Checks that each sound is more than `minDistance` from every earlier one. Pairs of version 1.0 presets are
/// exempt, because they predate this rule and cannot change. Later presets met it when they were released.
template <typename Sound, typename Distance>
void checkMinDistance(const std::vector<std::pair<const Document*, Sound>>& sounds, double minDistance,
                      Distance computeDistance) {
    for (std::size_t index = 1; index < sounds.size(); ++index) {
        const auto& [preset, sound] = sounds[index];
        std::pair<double, std::string> nearest{1000.0, "none"};
        for (std::size_t otherIndex = 0; otherIndex < index; ++otherIndex)
            if (isAddedAfterVersion1(*preset) || isAddedAfterVersion1(*sounds[otherIndex].first))
                nearest = std::min(nearest, {computeDistance(sound, sounds[otherIndex].second),
                                             sounds[otherIndex].first->info.name});
        INFO(preset->info.name << " and " << nearest.second);
        CHECK(nearest.first > minDistance);
    }
}

void checkLabels(const Document& preset) {
    const PresetInfo& info = preset.info;
    CHECK(
        std::ranges::all_of(info.name, [](char character) { return character >= ' ' && character <= '~'; }));
    CHECK((!info.category.empty() && info.description.size() > 20));
    CHECK(info.unreadFields.empty());
    CHECK((info.tags.size() >= 3 && info.tags.size() <= 7));
    CHECK(std::set(info.macroNames.begin(), info.macroNames.end()).size() == macroCount);
    for (const std::string& name : info.macroNames)
        CHECK((!name.empty() && name.size() <= 12));
}

void checkLevelAndWidth(const Document& preset, const RenderResult& result, const Spectrogram& spectrogram) {
    if (preset.patch.values[Param::ampSustain] > 0.0F && !isInCategories(preset, {"Percussion"}))
        CHECK_THAT(measureStereoLufs(result), within(-16.0, 2.0));
    if (isInCategories(preset, {"Pads", "Keys", "Plucks"}))
        CHECK(spectrogram.getSideToMidRatioDb() > -15.0);
}

} // namespace

TEST_CASE("Factory presets have distinct names, a category, a description and four named macros") {
    CHECK(getFactoryPresets(Product::instrument).size() >= 155);
    CHECK(getFactoryPresets(Product::fx).size() >= 89);
    std::set<std::string> names;
    for (const Product product : products) {
        for (const Document& preset : getFactoryPresets(product)) {
            INFO(preset.info.name);
            CHECK(names.insert(preset.info.name).second);
            checkLabels(preset);
        }
    }
}

TEST_CASE("Each default preset uses pins and the rack, and adds no latency") {
    const Patch patch = loadStartupPreset(GENERATE(Product::instrument, Product::fx)).patch;
    CHECK(patch.routes[0].source == Source::lane1);
    CHECK(patch.values.as<bool>(Param::reverb));
    CHECK(TestHost(patch).getLatencySamples() == 0);
    CHECK(measurePeak(
              subtractSamples(renderLaneCv(patch, 0.1, {.startSeconds = 32.0}), Samples(4800, 1.0F))) < 0.05);
}

TEST_CASE("The factory presets of version 1.0 keep their names and their sound", "[slow]") {
    EffectInput tones;
    tones.main.resize(4UZ * samplesPerSecond);
    for (std::size_t i = 0; i < tones.main.size(); ++i) {
        const double time = static_cast<double>(i) / samplesPerSecond;
        const double sines = std::sin(radiansPerCycle * 220 * time) +
                             std::sin(radiansPerCycle * 1310 * time) +
                             std::sin(radiansPerCycle * 5230 * time);
        tones.main[i] = static_cast<float>(computeKickSample(time) + 0.05 * sines);
    }
    std::size_t foundCount = 0;
    for (const Product product : products) {
        for (const Document& preset : getFactoryPresets(product)) {
            if (isAddedAfterVersion1(preset))
                continue;
            INFO(preset.info.name);
            ++foundCount;
            const RenderResult result = product == Product::fx
                                            ? renderEffectPatch(preset.patch, tones)
                                            : renderInstrumentPatch(preset.patch, getTestChord(), 3);
            const Samples& expected = getVersion1References().at(preset.info.name);
            const auto latencySamples = static_cast<std::size_t>(TestHost(preset.patch).getLatencySamples());
            // The cubic spacing is densest at the start, where a drum has all of its energy.
            Samples actual(expected.size());
            for (std::size_t n = 1; n <= actual.size(); ++n)
                actual[n - 1] = (n % 2 == 1 ? result.left : result.right)[13 * n * n * n + latencySamples];
            REQUIRE(measurePeak(expected) > 0.01);
            CHECK(measurePeak(subtractSamples(actual, expected)) < 1e-4);
        }
    }
    CHECK(foundCount == 64);
}

TEST_CASE("The factory presets of version 2.0 keep their names and their sound", "[slow]") {
    const std::map<std::string, Samples> references = readReferenceValues("2.0/presets.txt");
    std::size_t foundCount = 0;
    for (const Product product : products) {
        for (const Document& preset : getFactoryPresets(product)) {
            INFO(preset.info.name);
            TestHost host(preset.patch, {.startSeconds = 31.0});
            host.input = makeNoiseInput(1);
            host.sidechain = [](int /*channel*/, double seconds) {
                return static_cast<float>(computeKickSample(seconds));
            };
            scheduleNotes(host, getTypicalNotes(preset), 1);
            const RenderResult result = host.renderSeconds(2.0);
            // Compares RMS levels, because samples would be sensitive to rounding error in the phase.
            Samples levels;
            for (std::size_t start = 0; start < result.left.size(); start += samplesPerSecond / 4)
                for (const Samples& segment :
                     {slice(result.left, start, samplesPerSecond / 4),
                      differentiate(slice(result.right, start, samplesPerSecond / 4))})
                    levels.push_back(static_cast<float>(std::max(measureRmsDb(segment), -90.0)));
            if (const auto expected = references.find(preset.info.name); expected != references.end()) {
                ++foundCount;
                CHECK(measurePeak(subtractSamples(levels, expected->second)) < 0.05);
            }
        }
    }
    CHECK(foundCount == 164);
}

TEST_CASE("Factory instruments are mutually distinct, and those added after 1.0 meet the loudness, width and "
          "brightness rules",
          "[slow]") {
    std::vector<std::pair<const Document*, std::array<Samples, 3>>> sounds;
    sounds.reserve(getFactoryPresets(Product::instrument).size());
    int addedCount = 0;
    int brightCount = 0;
    for (const Document& preset : getFactoryPresets(Product::instrument)) {
        INFO(preset.info.name);
        const RenderResult chordResult = renderInstrumentPatch(preset.patch, getTestChord(), 5);
        CHECK((computeStereoPeak(chordResult) > 0.1 && computeStereoPeak(chordResult) < 1.0));
        sounds.emplace_back(&preset, Spectrogram(chordResult).computeFeatures());
        if (!isAddedAfterVersion1(preset))
            continue;
        const RenderResult result = getTypicalNotes(preset) == getTestChord()
                                        ? chordResult
                                        : renderInstrumentPatch(preset.patch, getTypicalNotes(preset), 5);
        const Spectrogram spectrogram(result);
        checkLevelAndWidth(preset, result, spectrogram);
        ++addedCount;
        brightCount += spectrogram.getPowerFractionAboveDb(4000.0) > -20.0 ? 1 : 0;
    }
    CHECK(3 * brightCount >= addedCount);
    checkMinDistance(sounds, 5.0, [](const auto& a, const auto& b) {
        return std::hypot(computeLinearRms(subtractSamples(a[0], b[0])),
                          computeLinearRms(subtractSamples(a[1], b[1])),
                          computeLinearRms(subtractSamples(a[2], b[2])));
    });
}

TEST_CASE("Factory instruments play at nominal pitch, except version 1.0 presets described as transposed") {
    for (const Document& preset : getFactoryPresets(Product::instrument)) {
        INFO(preset.info.name);
        Patch untransposed = preset.patch;
        applyPatchEdits(untransposed, "pitch=0 osc1_tune=0");
        const bool isTransposed = untransposed != preset.patch;
        CHECK(isTransposed == preset.info.description.contains("Transposed"));
        if (!isAddedAfterVersion1(preset))
            continue;
        CHECK_FALSE(isTransposed);
        if (isInCategories(preset, {"Percussion", "Textures"}) ||
            preset.patch.values.as<bool>(Param::pitchSnap))
            continue;
        // 1 s of leading silence centres the attack in the analysis window.
        const Samples note =
            Samples(samplesPerSecond) + renderInstrumentPatch(preset.patch, {60}, 1, "notes=off").left;
        const PowerSpectrum spectrum(note, samplesPerSecond);
        const double nominalHz = midiNoteToHz(60);
        const double fundamental = spectrum.getBandPower(0.94 * nominalHz, 1.06 * nominalHz);
        CHECK(powerRatioToDb(fundamental / spectrum.getBandPower(20.0, 20000.0)) > -18.0);
        CHECK(powerRatioToDb(spectrum.getBandPower(20.0, 0.75 * nominalHz) / fundamental) < -12.0);
        CHECK(std::abs(1200.0 * std::log2(spectrum.getCentroidHz(0.94 * nominalHz, 1.06 * nominalHz) /
                                          nominalHz)) < 20.0);
    }
}

TEST_CASE("Factory effects change the audio or send control output, within 3 dB of the input level",
          "[slow]") {
    EffectInput pad{
        renderInstrumentPatch(makeInstrumentPatch("osc1_octaves=7 osc1_persistence=0.7"), getTestChord(), 14)
            .left,
        {}};
    pad.main.resize(16UZ * samplesPerSecond);
    for (const Document& preset : getFactoryPresets(Product::fx)) {
        INFO(preset.info.name);
        const RenderResult result = renderEffectPatch(preset.patch, pad);
        CHECK(computeStereoPeak(result) < 1.0);
        CHECK((measureRmsDb(subtractSamples(result.left, pad.main)) > -45.0 ||
               result.ccMessages.size() + result.noteMessages.size() > 100 ||
               computeStdDev(result.cv[0]) > 0.1 ||
               (usesSlot(preset) && computeStdDev(renderHostedSignals(preset.patch, pad)[0]) > 0.1)));
        CHECK_THAT(measureRmsDb(result.left + result.right), within(measureRmsDb(pad.main), 3.0));
    }
}

TEST_CASE("Eight Control presets move hosted parameters 1 to 4 and no others, and name no plug-in") {
    const EffectInput input = makeGrooveInput(16, 0);
    int presetCount = 0;
    for (const Document& preset : getFactoryPresets(Product::fx)) {
        if (!usesSlot(preset))
            continue;
        INFO(preset.info.name);
        ++presetCount;
        CHECK(isInCategories(preset, {"Control"}));
        CHECK_FALSE(preset.info.plugin.has_value());
        const std::vector<Samples> hostedSignals = renderHostedSignals(preset.patch, input);
        for (std::size_t index = 0; index < hostedSignals.size(); ++index) {
            INFO("plugin_param" << index + 1);
            if (index < 4)
                CHECK(computeStdDev(hostedSignals[index]) > 0.1);
            else
                CHECK(measurePeak(differentiate(hostedSignals[index])) == 0.0);
        }
    }
    CHECK(presetCount >= 8);
}

TEST_CASE("Factory effects differ from each other by over 3 dB in their spectrograms", "[slow]") {
    const EffectInput input = makeGrooveInput(14, 2);
    std::vector<std::pair<const Document*, Spectrogram>> sounds;
    sounds.reserve(getFactoryPresets(Product::fx).size());
    for (const Document& preset : getFactoryPresets(Product::fx))
        if (!isInCategories(preset, {"Control"}))
            sounds.emplace_back(&preset, Spectrogram(renderEffectPatch(preset.patch, input)));
    checkMinDistance(sounds, 3.0,
                     [](const Spectrogram& a, const Spectrogram& b) { return a.computeDistanceDb(b); });
}

TEST_CASE("Every factory macro changes the output measurably, and does not clip", "[slow]") {
    const Product product = GENERATE(Product::instrument, Product::fx);
    const EffectInput input = makeGrooveInput(4, 1);
    for (const Document& preset : getFactoryPresets(product)) {
        const auto renderPreset = [&](const std::string& settings) {
            return product == Product::fx
                       ? renderEffectPatch(preset.patch, input, settings)
                       : renderInstrumentPatch(preset.patch, getTypicalNotes(preset), 3, settings);
        };
        const RenderResult baseline = renderPreset("");
        const Spectrogram spectrogram(baseline);
        for (int macro = 0; macro < macroCount; ++macro) {
            INFO(preset.info.name << ", " << preset.info.macroNames[macro]);
            const std::string settings = "macro" + std::to_string(macro + 1) + "=1";
            const RenderResult withMacro = renderPreset(settings);
            CHECK(computeStereoPeak(withMacro) < 1.0);
            if (isInCategories(preset, {"Control"}))
                CHECK(measureControlDifference(renderControlSignals(preset, input),
                                               renderControlSignals(preset, input, settings)) > 0.1);
            else
                CHECK(spectrogram.computeDistanceDb(Spectrogram(withMacro)) > 3.0);
        }
    }
}

} // namespace octadrift::test::library
