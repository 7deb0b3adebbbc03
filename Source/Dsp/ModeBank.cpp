#include "Dsp/ModeBank.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Dsp/ModeBank.cpp"
#include <hwy/foreach_target.h>

#include "Dsp/Math-inl.h"

#include <cmath>

HWY_BEFORE_NAMESPACE();
namespace octadrift::HWY_NAMESPACE {

void computeModeCoefficients(const PartialSet& partials, const ModeTuning& tuning, ModeCoefficients& out) {
    // Partials fade out towards this frequency, and never pass it.
    const float maxCycles = std::min(0.45F, 21000.0F / tuning.sampleRate);
    constexpr float fadeFraction = 0.15F;
    // A given signal gets the same response at every sample rate. White noise of this bandwidth keeps its
    // power.
    constexpr float noiseBandwidthHz = 40000.0F;
    const float noteNepersPerSample = std::log(1000.0F) / (tuning.decaySeconds * tuning.sampleRate);
    Floats noisePower = splat(0.0F), impulsePower = splat(0.0F), endIndex = splat(0.0F);
    for (int i = 0; i < maxPartialCount; i += vectorWidth) {
        const Floats log2Ratio = load(&partials.log2Ratios[i]) * splat(tuning.stretchExponent);
        const Floats octaves =
            tuning.pitchDrift != nullptr
                ? hn::MulAdd(load(tuning.pitchDrift + i), splat(tuning.pitchDriftAmount), log2Ratio)
                : log2Ratio;
        const Floats cycles =
            hn::Min(uncheckedExp2(octaves) * splat(tuning.frequencyHz / tuning.sampleRate), splat(maxCycles));
        const Floats fade =
            hn::Min((splat(maxCycles) - cycles) * splat(1.0F / (fadeFraction * maxCycles)), splat(1.0F));

        // The radius is 1 / (1 + x + x^2 / 2), which is near e^-x and under 1 for any positive x.
        const Floats nepers = splat(noteNepersPerSample) *
                              uncheckedExp2(hn::Max(log2Ratio, splat(0.0F)) * splat(tuning.dampingExponent));
        const Floats excess = nepers * polynomial(nepers, 1.0F, 0.5F);
        const Floats radius = splat(1.0F) / (splat(1.0F) + excess);
        const Floats loss = excess * radius;
        const Floats halfSine = sinPi(cycles);
        const Floats squaredCoupling = hn::MulAdd(splat(4.0F) * radius, halfSine * halfSine, loss * loss);
        const Floats powerLoss = loss * (splat(1.0F) + radius);
        store(hn::Sqrt(squaredCoupling), &out.couplings[i]);
        store(splat(1.0F) - powerLoss, &out.retentions[i]);

        // A partial with a node at the strike position is not excited.
        const Floats halfWaves = makeIota(i + 1) * splat(tuning.strikePosition);
        const Floats level = load(&partials.levels[i]) *
                             sinPi(hn::Abs(halfWaves - hn::ConvertTo(FloatTag(), toSmallInt(halfWaves))));
        // The filter rings at 1 / cos(angle / 2) of an impulse, and its response has an energy of 1 / (2
        // powerLoss) times the square of that.
        const Floats halfCosine = hn::Sqrt(
            hn::NegMulAdd(splat(0.25F), squaredCoupling, hn::NegMulAdd(splat(0.5F), powerLoss, splat(1.0F))));
        const Floats gain = level * fade * halfCosine;
        store(tuning.levelDrift != nullptr
                  ? gain * uncheckedExp2(load(tuning.levelDrift + i) * splat(tuning.levelDriftAmount))
                  : gain,
              &out.outputGains[i]);

        const Floats power = splat(0.5F) * level * level;

        impulsePower = hn::MulAdd(power, fade * fade, impulsePower);
        noisePower = hn::MulAdd(power / powerLoss, fade * fade, noisePower);

        endIndex = hn::IfThenElse(fade > splat(0.0F), makeIota(i + 1), endIndex);
    }
    // The floor, a partial with this level, lets a note above the audible range fade out.
    constexpr float minPower = 1e-4F;
    const float impulseRms = std::sqrt(sumLanes(impulsePower) + minPower);
    // The output gains do not depend on the decay, so that a change of it leaves the stored signal at its
    // level.
    for (int i = 0; i < maxPartialCount; i += vectorWidth)
        store(load(&out.outputGains[i]) * splat(1.0F / impulseRms), &out.outputGains[i]);
    const float totalNoisePower = sumLanes(noisePower) + minPower / (2.0F * noteNepersPerSample);
    out.inputGain = impulseRms * std::sqrt(noiseBandwidthHz / (0.5F * tuning.sampleRate) / totalNoisePower);

    out.count = static_cast<int>(hn::GetLane(hn::MaxOfLanes(FloatTag(), endIndex)));
}

/// Sets `values` to `targets`, and `steps` to the change per sample over `sampleCount` samples.
void startModeRamp(PartialValues& values, PartialValues& steps, const PartialValues& targets,
                   int sampleCount) {
    const Floats perSample = splat(1.0F / static_cast<float>(sampleCount));
    for (int i = 0; i < maxPartialCount; i += vectorWidth) {
        store((load(&targets[i]) - load(&values[i])) * perSample, &steps[i]);
        store(load(&targets[i]), &values[i]);
    }
}

/// Enough independent recursions to hide their latency, and few enough for their states to stay in registers.
constexpr int vectorsPerPass = 4;

/// Adds the output of `vectorsPerPass` vectors of partials, from index `first`, to `sums`.
template <bool rampsGains, bool rampsFilters>
HWY_INLINE void runModes(ModeBank::State& state, int first, const float* input, LaneSums& sums, int offset,
                         int count) {
    const ModeCoefficients& target = state.target;
    Floats velocities[vectorsPerPass], displacements[vectorsPerPass];
    for (int row = 0; row < vectorsPerPass; ++row) {
        velocities[row] = load(&state.velocities[first + row * vectorWidth]);
        displacements[row] = load(&state.displacements[first + row * vectorWidth]);
    }
    Floats samplesPastEnd = splat(static_cast<float>(offset - state.rampLength));
    for (int sample = 0; sample < count; ++sample) {
        samplesPastEnd = samplesPastEnd + splat(1.0F);
        Floats sum = first == 0 ? splat(0.0F) : load(sums.getVector(sample));
        for (int row = 0; row < vectorsPerPass; ++row) {
            const int i = first + row * vectorWidth;
            const auto read = [&](const PartialValues& values, const PartialValues& steps,
                                  bool isRamping) HWY_ATTR {
                return isRamping ? hn::MulAdd(load(&steps[i]), samplesPastEnd, load(&values[i]))
                                 : load(&values[i]);
            };
            const Floats coupling = read(target.couplings, state.couplingSteps, rampsFilters);
            velocities[row] = hn::NegMulAdd(
                coupling, displacements[row],
                hn::MulAdd(velocities[row], read(target.retentions, state.retentionSteps, rampsFilters),
                           splat(input[sample])));
            displacements[row] = hn::MulAdd(coupling, velocities[row], displacements[row]);
            sum =
                hn::MulAdd(velocities[row], read(target.outputGains, state.outputGainSteps, rampsGains), sum);
        }
        store(sum, sums.getVector(sample));
    }
    for (int row = 0; row < vectorsPerPass; ++row) {
        store(velocities[row], &state.velocities[first + row * vectorWidth]);
        store(displacements[row], &state.displacements[first + row * vectorWidth]);
    }
}

void processModes(ModeBank::State& state, float* samples, int offset, int count) {

    for (int i = 0; i < count; i += vectorWidth) {
        const Floats gain =
            hn::MulAdd(makeIota(offset + i + 1 - state.rampLength),
                       splat(state.rampsFilters ? state.inputGainStep : 0.0F), splat(state.target.inputGain));
        store(load(samples + i) * gain, samples + i);
    }
    LaneSums sums;
    for (int first = 0; first < std::max(state.activeCount, 1); first += vectorsPerPass * vectorWidth) {
        if (state.rampsFilters)
            runModes<true, true>(state, first, samples, sums, offset, count);
        else if (state.rampLength > 0)
            runModes<true, false>(state, first, samples, sums, offset, count);
        else
            runModes<false, false>(state, first, samples, sums, offset, count);
    }
    sums.reduceTo(samples, count);
}

} // namespace octadrift::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace octadrift {

OCTADRIFT_DISPATCH(void, computeModeCoefficients,
                   (const PartialSet& partials, const ModeTuning& tuning, ModeCoefficients& out),
                   (partials, tuning, out))
HWY_EXPORT(startModeRamp);
HWY_EXPORT(processModes);

double ModeCoefficients::getCyclesPerSample(int index) const {
    const double retention = retentions[index], coupling = couplings[index];
    const double cosine = (1.0 + retention - coupling * coupling) / (2.0 * std::sqrt(retention));
    return std::acos(std::clamp(cosine, -1.0, 1.0)) / (2.0 * std::numbers::pi);
}

void ModeBank::setTarget(const ModeCoefficients& target, int sampleCount) {
    // Partials that have left the audible range start from silence when they return.
    const int previousCount = state.target.count;
    for (PartialValues* values : {&state.velocities, &state.displacements})
        std::fill(values->begin() + previousCount, values->end(), 0.0F);
    state.rampLength = previousCount > 0 ? sampleCount : 0;
    state.activeCount = std::max(previousCount, target.count);
    state.target.count = target.count;
    state.rampsFilters = state.rampLength > 0;
    OCTADRIFT_KERNEL(startModeRamp)(state.target.couplings, state.couplingSteps, target.couplings,
                                    sampleCount);
    OCTADRIFT_KERNEL(startModeRamp)(state.target.outputGains, state.outputGainSteps, target.outputGains,
                                    sampleCount);
    // Filters that are stable at both ends are stable on the straight line between them.
    OCTADRIFT_KERNEL(startModeRamp)(state.target.retentions, state.retentionSteps, target.retentions,
                                    sampleCount);
    state.inputGainStep = (target.inputGain - state.target.inputGain) / static_cast<float>(sampleCount);
    state.target.inputGain = target.inputGain;
}

void ModeBank::setOutputGains(const PartialValues& gains, int sampleCount) {
    OCTADRIFT_KERNEL(startModeRamp)(state.target.outputGains, state.outputGainSteps, gains, sampleCount);
    state.rampLength = sampleCount;
    state.rampsFilters = false;
}

void ModeBank::scale(float gain) {
    for (PartialValues* values : {&state.velocities, &state.displacements})
        for (float& value : *values)
            value *= gain;
}

void ModeBank::process(float* samples, int offset, int count) {
    assert(isWithinControlBlock(offset, count));
    OCTADRIFT_KERNEL(processModes)(state, samples, offset, count);
}

} // namespace octadrift
#endif
