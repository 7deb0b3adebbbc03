#include "Benchmarks/Bench.h"
#include "Model/Document.h"
#include "Model/Text.h"

#include <cstdio>

namespace octadrift::bench {
namespace {

/// The speed, relative to stb_perlin, at which 16 voices render in real time.
constexpr double minVoiceSpeed = 0.125;
/// The maximum ratio of a voice's cost at 32 voices to its cost at 8.
constexpr double maxCostGrowth = 1.3;

constexpr const char* heavyOscillatorEdits = "osc_level=0 osc_kind=opensimplex osc_octaves=12 "
                                             "osc_lacunarity=1.4 osc_cells=16 osc_spread=0.5 osc_unison=8 "
                                             "osc_fray=0.75 osc_evolve=10 osc_warp=0.5 ";

std::string expandForBothOscillators(const std::string& assignments) {
    return toJuce(assignments).replace("osc_", "osc1_").toStdString() + " " +
           toJuce(assignments).replace("osc_", "osc2_").toStdString() + " ";
}

/// Returns nanoseconds per sample of one voice, measured over `seconds` of audio.
double estimateVoiceCost(const Patch& patch, ProcessorFixture::Setup setup, double seconds) {
    setup.warmUpSeconds = 0.03;
    ProcessorFixture fixture(patch, setup);
    const auto blockCount = static_cast<int>(std::ceil(seconds * setup.sampleRate / setup.blockSize));
    return Timings::measure([&] { fixture.process(); }, blockCount, [&] { fixture.prepareNextBlock(); }, 0.0)
               .getMean(1) /
           setup.blockSize / setup.voiceCount;
}

struct PolyphonyCosts {
    double eightVoiceCost = 0.0, thirtyTwoVoiceCost = 0.0;

    /// Both measurements use the same 32 keys, because a patch's cost may depend on the note.
    PolyphonyCosts(const Patch& patch, ProcessorFixture::Setup setup, double seconds) {
        setup.keyRange = setup.voiceCount = 32;
        thirtyTwoVoiceCost = estimateVoiceCost(patch, setup, seconds);
        setup.voiceCount = 8;
        for (int chord = 0; chord < 4; ++chord, ++setup.lowestNote)
            eightVoiceCost += estimateVoiceCost(patch, setup, seconds) / 4.0;
    }
};

void reportGrowth(const std::string& name, const Patch& patch, const ProcessorFixture::Setup& setup) {
    const auto [eightVoiceCost, thirtyTwoVoiceCost] = PolyphonyCosts(patch, setup, 1.0);
    reportSpeed(name + ", from note " + std::to_string(setup.lowestNote),
                std::max(eightVoiceCost, thirtyTwoVoiceCost), minVoiceSpeed);
    reportValue("  among 32, against among 8", thirtyTwoVoiceCost / eightVoiceCost, "x", maxCostGrowth);
}

/// Returns a random patch with sustained notes. Most changes are in the oscillators, which dominate the cost.
Patch makeRandomPatch(test::Random& random) {
    Patch patch = makeInstrumentPatch();
    random.randomisePatch(patch, 40);
    const std::vector<Source> sources = getInfo(Product::instrument).sources;
    for (const ParameterSpec& spec : patch.getTable().getSpecs()) {
        const bool isOscillatorParameter = spec.section == Section::osc1 || spec.section == Section::osc2;
        if (isOscillatorParameter)
            patch.values[spec.id] = spec.fromNormalised(random.nextOneIn(3) ? 1.0F : random.nextFloat());
        if (isOscillatorParameter && spec.isRoutable && random.nextOneIn(6) &&
            !patch.routes.back().isConnected())
            patch.connectRoute({random.nextOneIn(3)
                                    ? sources[random.nextInt(static_cast<int>(sources.size()))]
                                    : getLaneSource(random.nextInt(laneCount)),
                                spec.id},
                               random.nextFloat() - 0.5F);
    }
    for (int lane = 0; lane < laneCount; ++lane) {
        const ParameterSpec& rate = getParameterSpec(getLaneParam(lane, LaneKey::rate));
        patch.values[rate.id] = rate.fromNormalised(random.nextFloat());
        patch.values[getLaneParam(lane, LaneKey::mode)] =
            static_cast<float>(random.nextOneIn(2) ? LaneMode::note : LaneMode::song);
    }
    test::applyPatchEdits(patch, "voices=32 play=poly amp_sustain=1 notes=off osc1_level=0 osc2_level=0");
    return patch;
}

} // namespace

void benchmarkWorstCases() {
    const std::string lanes = "voices=32 lane1_mode=note lane2_mode=note ";
    const std::string heavy = heavyOscillatorEdits;

    const std::vector<std::pair<std::string, std::string>> patches{
        {"Perlin, with its own Warp",
         lanes + expandForBothOscillators(
                     "osc_level=0 osc_fray=0.6 osc_spread=0.5 osc_evolve=1 osc_warp=0.5 lane1:osc_warp:0.3")},
        {"OpenSimplex, with its own Warp and Cells",
         lanes + expandForBothOscillators(heavy + "lane1:osc_warp:0.3 lane1:osc_cells:0.1")},
        {"The same, with Evolve at 6.5",
         lanes + expandForBothOscillators(heavy + "osc_evolve=6.5 lane1:osc_warp:0.3 lane1:osc_cells:0.1")},
        {"The same, with Fray at 69%",
         lanes + expandForBothOscillators(heavy + "osc_fray=0.69 lane1:osc_warp:0.3 lane1:osc_cells:0.1")},
        {"That in Simplex",
         lanes + expandForBothOscillators(
                     heavy + "osc_kind=simplex osc_fray=0.69 lane1:osc_warp:0.3 lane1:osc_cells:0.1")},
        {"OpenSimplex, with its own Morph at 100 Hz",
         lanes + "lane2_rate=100 " +
             expandForBothOscillators(heavy + "osc_morph=0.5 lane1:osc_warp:0.3 lane2:osc_morph:0.5")},
        {"The same, with shared lanes",
         "voices=32 lane2_rate=100 " +
             expandForBothOscillators(heavy + "osc_morph=0.5 lane1:osc_warp:0.3 lane2:osc_morph:0.5")}};
    for (const auto& [name, assignments] : patches)
        for (const int lowestNote : {24, 54, 84})
            reportGrowth(name, makeInstrumentPatch(assignments), {.lowestNote = lowestNote});
}

void benchmarkWorstTextures() {
    const std::string textures = "voices=32 lane1_mode=note lane2_mode=note lane2_rate=100 particles_level=0 "
                                 "particles_spread=1 particles_density=5000 "
                                 "particles_decay=1 particles_chirp=1 particles_cluster=0.5 resonator=seeded "
                                 "resonator_stretch=-1 resonator_drift=1 "
                                 "lane2:resonator_tune:0.1 lane2:resonator_decay:0.1 "
                                 "lane2:particles_pitch:0.1 spectral=on spectral_octaves=4 "
                                 "lane3:spectral_shift:0.2 ";
    for (const int lowestNote : {24, 54, 84}) {
        reportGrowth("The costliest particles, resonator and spectral filter", makeInstrumentPatch(textures),
                     {.lowestNote = lowestNote});
        reportGrowth(
            "The same, with heavy OpenSimplex",
            makeInstrumentPatch(
                textures + expandForBothOscillators(std::string(heavyOscillatorEdits) +
                                                    "osc_fray=0.69 lane1:osc_warp:0.3 lane1:osc_cells:0.1")),
            {.lowestNote = lowestNote});
    }
}

void benchmarkRandomPatches() {
    struct Trial {
        int seed;
        Patch patch;
        ProcessorFixture::Setup setup;
        double cost = 0.0, growth = 0.0;
    };
    std::vector<Trial> trials;
    constexpr int trialCount = 300;
    trials.reserve(trialCount);
    for (int seed = 0; seed < trialCount; ++seed) {
        test::Random random(seed);
        Trial trial{seed,
                    makeRandomPatch(random),
                    {.lowestNote = 12 + random.nextInt(84), .blockSize = 32 << random.nextInt(6)}};
        const auto [eightVoiceCost, thirtyTwoVoiceCost] = PolyphonyCosts(trial.patch, trial.setup, 0.1);
        trial.cost = eightVoiceCost;
        trial.growth = thirtyTwoVoiceCost / eightVoiceCost;
        trials.push_back(trial);
    }
    // The short measurements only select the worst candidates, which are then timed for longer.
    for (const auto metric : {&Trial::growth, &Trial::cost}) {
        std::ranges::sort(trials, std::greater(), metric);
        for (const Trial& trial : std::span(trials).first(4))
            reportGrowth("Patch " + std::to_string(trial.seed) + ", blocks of " +
                             std::to_string(trial.setup.blockSize),
                         trial.patch, trial.setup);
    }
    reportSpeed("The median patch", trials[trialCount / 2].cost);
    const juce::File worstPatchFile = juce::File::getSpecialLocation(juce::File::currentExecutableFile)
                                          .getSiblingFile("costliest.octadrift");
    worstPatchFile.replaceWithText(toJuce(writeDocument({trials.front().patch, {}, {}})));
    std::printf("  The costliest is in %s.\n", worstPatchFile.getFullPathName().toRawUTF8());
}

} // namespace octadrift::bench
