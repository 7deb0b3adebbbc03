#include "Offline/Vary.h"

#include "Engine/Modulation/LaneGraph.h"
#include "Model/Relevance.h"
#include "Noise/Hash.h"
#include "Offline/Audio/LoudnessMeter.h"
#include "Offline/GainSearch.h"
#include "Offline/OfflineRenderer.h"

namespace octadrift {
namespace {

/// The maximum offset of a normalised parameter value, at a Vary amount of 100%.
constexpr float maxVariationFraction = 0.25F;

/// Returns a deterministic pseudo-random value from 0 to 1.
float computeVariationRandom(std::uint32_t variation, Param id) {
    // Hashes the key, because a parameter's index may change between releases.
    std::uint32_t bits = hash::mix(variation);
    for (const char character : getParameterSpec(id).key)
        bits = hash::deriveKey(bits, character);
    return static_cast<float>(hash::toUnitInterval(bits));
}

/// A value at either end of its range means off or maximum, so it is not varied.
bool canVaryParameter(const Patch& patch, const ParameterSpec& spec) {
    const float value = patch.values[spec.id];

    return spec.isContinuous() && value > spec.range.min && value < spec.range.max && value != 0.0F &&
           !spec.affectsPins && !spec.isPitch && !isParameterInactive(patch, spec.id);
}

/// `offset` is from -1 to 1. It scales a route amount by 2^`offset`, and shifts any other parameter.
float computeVariedValue(const Patch& patch, const ParameterSpec& spec, float offset) {
    const float value = patch.values[spec.id];
    if (isRouteAmount(spec.id)) {
        const Route route = patch.routes[toIndex(spec.id) - toIndex(Param::firstRouteAmount)];
        const bool isFixed = !route.isConnected() || isMacro(route.source) ||
                             getParameterSpec(route.target).isPitch ||
                             getParameterSpec(route.target).section == Section::plugin;
        return isFixed ? value : spec.constrain(value * std::exp2(offset));
    }
    // A value moves at most halfway to either end of its range, where a source is silent or a filter
    // self-oscillates.
    const float normalisedValue = spec.range.toNormalised(value);
    const float maxOffset = maxVariationFraction * (spec.unit == Unit::decibels ? 0.4F : 1.0F);
    return offset == 0.0F
               ? value
               : spec.fromNormalised(std::clamp(normalisedValue + offset * maxOffset, 0.5F * normalisedValue,
                                                0.5F * (normalisedValue + 1.0F)));
}

std::vector<Section> getUnlockedSections(const Patch& patch, const VarySettings& settings) {
    std::vector<Section> sections = getVariedSections(patch);
    std::erase_if(sections,
                  [&settings](Section section) { return settings.lockedSections.contains(section); });
    return sections;
}

/// Low-frequency-weighted noise with two bursts per second, which excites followers and triggers.
void renderNoiseBursts(std::int64_t position, juce::AudioBuffer<float>& audio, double sampleRate) {
    for (int channel = 0; channel < 2; ++channel) {
        for (int i = 0; i < audio.getNumSamples(); ++i) {
            double sum = 0.0;
            for (unsigned octave = 0; octave < 10; ++octave)
                sum += hash::toUnitInterval(hash::deriveKey(2 * octave + static_cast<unsigned>(channel),
                                                            (position + i) >> octave)) -
                       0.5;
            const double beat = 2.0 * static_cast<double>(position + i) / sampleRate;
            audio.setSample(channel, i,
                            static_cast<float>(0.2 * sum * (1.0 - 0.8 * (beat - std::floor(beat)))));
        }
    }
}

} // namespace

std::vector<Section> getVariedSections(const Patch& patch) {
    using enum Section;
    const LaneGraph graph = LaneGraph::build(patch.values, patch.routes);
    const auto isEnabled = [&patch](Section section) { return patch.isSectionEnabled(section); };
    const auto isUsed = [&](Section section) {
        if (const Source source = getInfo(section).affectedSource; source != Source::none)
            return isLane(source) ? graph.used[toIndex(source)]
                                  : std::ranges::count(patch.routes, source, &Route::source) > 0;
        if (section == rack)
            return std::ranges::any_of(std::array{resonator, phaser, chorus, delay, reverb}, isEnabled);
        return section == routes ? patch.routes != Routes() : patch.isSectionEnabled(section);
    };
    std::vector<Section> sections;
    sections.reserve(std::to_underlying(count));
    for (int generator = 0; generator < generatorCount; ++generator)
        sections.push_back(toSection(static_cast<Generator>(generator)));
    sections.insert(sections.end(), {amp, env, wobble, filter});
    std::ranges::remove_copy(rackSections, std::back_inserter(sections), plugin);
    sections.insert(sections.end(), {rack, notes, routes});
    std::erase_if(sections, [&](Section section) {
        return getInfo(section).exclusiveProduct.value_or(patch.product) != patch.product || !isUsed(section);
    });
    return sections;
}

Patch varyParameters(const Patch& patch, const VarySettings& settings, std::uint32_t variation) {
    const std::vector<Section> sections = getUnlockedSections(patch, settings);
    Patch varied = patch;
    for (const ParameterSpec& spec : patch.getTable().getSpecs())
        if (std::ranges::count(sections, spec.section) > 0 && canVaryParameter(patch, spec))
            varied.values[spec.id] = computeVariedValue(
                patch, spec, settings.amount * (2.0F * computeVariationRandom(variation, spec.id) - 1.0F));
    return varied;
}

Patch varyPatch(const Patch& patch, const VarySettings& settings, std::uint32_t variation) {
    Patch varied = varyParameters(patch, settings, variation);
    for (const Section section : getUnlockedSections(patch, settings)) {
        if (const std::optional<Param> seed = findSeedParam(section))
            varied.values[*seed] =
                getParameterSpec(*seed).fromNormalised(computeVariationRandom(variation, *seed));
    }
    return varied;
}

double measureAuditionLoudness(const Patch& patch, const ProgressCallback& progress) {
    RenderSettings settings;
    settings.document.patch = patch;
    settings.document.patch.values[Param::bypass] = 0.0F;
    settings.tempoMap = TempoMap(patch.values[Param::tempo]);
    settings.sampleRate = 32000.0;
    const bool playsNotes = getInfo(patch.product).isInstrument;
    NoteInput noteInput;
    std::ranges::transform(std::array{48, 55, 64}, std::back_inserter(noteInput.heldNotes), makeHeldNote);
    const OfflineRenderer::InputReader readBursts = [&settings](std::int64_t position,
                                                                juce::AudioBuffer<float>& audio) {
        renderNoiseBursts(position, audio, settings.sampleRate);
    };
    // 16 s lets slow lanes cover their range.
    const std::int64_t length = settings.toSamples(16.0);
    OfflineRenderer renderer(settings, noteInput, 0, length, playsNotes ? nullptr : readBursts);
    LoudnessMeter meter(2, settings.sampleRate);
    const bool canEndEarly = playsNotes && !patch.values.as<bool>(Param::notes);
    do {
        const juce::AudioBuffer<float>& block = renderer.renderNextBlock(length);
        meter.addBlock(block.getArrayOfReadPointers(), block.getNumSamples());
        progress(static_cast<double>(renderer.getPosition()) / static_cast<double>(length));
    } while (renderer.getPosition() < length && (!canEndEarly || renderer.getTailSeconds() > 0.0 ||
                                                 renderer.getPosition() < settings.toSamples(0.4)));
    return meter.getLufs();
}

void matchLoudness(Patch& patch, double lufs, const ProgressCallback& progress) {
    const ParameterSpec& output = getParameterSpec(Param::output);
    // Without the limiter, the loudness is linear in Output, so one measurement is sufficient.
    const GainSearch search{.targetLufs = lufs,
                            .toleranceLu = 0.5,
                            .maxPassCount = patch.values.as<bool>(Param::limit) ? 3 : 1,
                            .minGainDb = output.range.min,
                            .maxGainDb = output.range.max,
                            .resolutionDb = 0.1};
    const auto measureAtGain = [&](double gainDb) {
        patch.values[output.id] = static_cast<float>(gainDb);
        return measureAuditionLoudness(patch, progress);
    };
    patch.values[output.id] = output.constrain(
        static_cast<float>(solveGain(search, patch.values[output.id], measureAtGain).nextGainDb));
}

} // namespace octadrift
