#include "Engine/Oscillator/CycleScheduler.h"

#include <utility>

namespace octadrift {
namespace {

/// True for the two simplex kinds, which have no curve, with more than six octaves.
bool isExpensiveNoise(const NoiseSettings& noise) {
    return !usesCurve(noise.kind) && noise.octaves > 6.0F;
}

/// The cost of analysing one keyframe, where one octave of Perlin noise costs 1.
double estimateKeyframeCost(const NoiseSettings& noise) {
    constexpr double transformCost = 2.0;
    double octaveCost = 1.0;
    if (noise.kind == Kind::openSimplex)
        octaveCost = 4.0;
    else if (noise.kind == Kind::simplex)
        octaveCost = 2.4;
    // With Spread, the right channel needs its own analysis.
    return (noise.spread > 0.0F ? 2.0 : 1.0) * (transformCost + octaveCost * noise.octaves);
}

/// The cost per second that a voice may spend on new keyframes, in the units of `estimateKeyframeCost`.
/// Intervals are rounded down to a power of two of control blocks, which can double the cost.
constexpr double voiceAnalysisBudget = 6600.0;
/// The time constant of the one-pole average `morphRate`, in control blocks.
constexpr double morphAverageBlockCount = 8.0;
/// Keyframes are analysed ahead only while Morph moves by less than this many per interval.
constexpr double maxPredictableKeyframes = 0.2;
/// While an approximate voice changes its shape, it skips keyframes above this many per interval.
constexpr double minReshapingKeyframes = 0.6;

/// The approximations change the spectrum between the harmonics. They apply only while the texture plays,
/// which masks that change and is itself expensive.
bool usesApproximations(const OscillatorSettings& settings) {
    return isExpensiveNoise(settings.shape.noise) && settings.getTextureFraction() > 0.0F;
}

CycleShape withMorphRow(CycleShape shape, double row) {
    shape.noise.row = row;
    return shape;
}

double getKeyframeIndex(const CycleShape& shape) {
    return static_cast<double>(CycleCache::getKeyframePosition(shape.noise.row).cell);
}

/// Returns `shape` at `fraction` of the way from `keyframe` to the next, clamped to that interval.
/// The interval excludes its end, which would need the keyframe after it.
CycleShape clampToKeyframeInterval(const CycleShape& shape, double keyframe, double fraction) {
    return withMorphRow(shape, (keyframe + std::clamp(fraction, 0.0, 0.999)) / CycleCache::keyframesPerRow);
}

} // namespace

const CycleShape& CycleScheduler::jumpTo(const OscillatorSettings& settings, const WorkSlot& slot) {
    lastTableShape = shape = settings.shape;
    lastRow = shape.noise.row;
    nextPartIndex = -1;
    morphRate = 0.0;
    isReshaping = hints.skipsKeyframes = false;
    hints.blendsOctaves = slot.modulatesOnlyOctaves;
    return lastTableShape;
}

void CycleScheduler::advance(const OscillatorSettings& settings, const ControlBlock& controlBlock,
                             const WorkSlot& slot, CycleCache& cache) {
    controlBlocksAtKeyframe = std::min(controlBlocksAtKeyframe + 1, maxControlBlockCount);
    const CycleShape& target = settings.shape;
    const double keyframeDelta =
        (target.noise.row - std::exchange(lastRow, target.noise.row)) * CycleCache::keyframesPerRow;
    hints.skipsKeyframes &= slot.ownsCycle;
    hints.blendsOctaves = nextHints.blendsOctaves = slot.modulatesOnlyOctaves;
    morphRate += (std::abs(keyframeDelta) - morphRate) / morphAverageBlockCount;

    // Voices that share a cycle sample their settings in the same control block, so that they all request the
    // same shape.
    const bool usesHalfRate =
        slot.ownsCycle && (target.noise.kind == Kind::openSimplex || usesApproximations(settings));
    const int controlBlockInterval =
        getControlBlockInterval(usesHalfRate ? minFrameRateHz / 2 : minFrameRateHz, controlBlock);
    const std::int64_t staggeredIndex = controlBlock.index + slot.oscillator * controlBlockInterval / 2 +
                                        (slot.ownsCycle ? slot.getStaggerOffset() : 0);
    // `controlBlockInterval` is a power of two, so the mask is a modulo.
    if (nextPartIndex < 0 && (staggeredIndex & (controlBlockInterval - 1)) == 0) {
        if (target == withMorphRow(shape, target.noise.row)) {
            isReshaping = false;
            return;
        }
        nextPartIndex = 0;
        nextPartCount = CycleCache::getPartCount(target);
        // Predict the row that Evolve will have reached at the first table with this shape.
        const int frameInterval = getControlBlocksPerFrame(settings, controlBlock);
        const int controlBlocksAhead =
            nextPartCount +
            getControlBlocksUntilFrame(controlBlock.index + nextPartCount, frameInterval, slot) +
            frameInterval;
        nextShape = withMorphRow(
            target, target.noise.row + settings.evolve * (controlBlocksAhead * controlBlock.fullSampleCount *
                                                          controlBlock.samplePeriod));
    }
    if (nextPartIndex < 0)
        return;
    if (nextPartIndex == nextPartCount) {
        shape = nextShape;
        hints.entries = nextHints.entries;
        nextPartIndex = -1;
        isReshaping = !slot.modulatesOnlyOctaves;
        return;
    }
    // Skip the analysis if Morph will have left these keyframes before they are used. `nextShape` already
    // predicts the movement of Evolve.
    const double evolveDelta =
        settings.evolve * controlBlock.getDurationSeconds() * CycleCache::keyframesPerRow;
    if (!hints.skipsKeyframes &&
        std::abs(keyframeDelta - evolveDelta) * controlBlockInterval < maxPredictableKeyframes) {
        cache.prepare(nextShape, nextPartIndex, nextHints);
        cache.touchEntries(nextHints);
    }
    ++nextPartIndex;
}

const CycleShape& CycleScheduler::selectCycle(double row, const OscillatorSettings& settings,
                                              const ControlBlock& controlBlock, const WorkSlot& slot) {
    lastTableShape = slot.ownsCycle ? selectCycleWithinBudget(row, settings, controlBlock, slot)
                                    : withMorphRow(shape, row);
    return lastTableShape;
}

/// A per-voice cycle is analysed for that voice alone, so it advances to new keyframes only as often as
/// `voiceAnalysisBudget` allows.
CycleShape CycleScheduler::selectCycleWithinBudget(double row, const OscillatorSettings& settings,
                                                   const ControlBlock& controlBlock, const WorkSlot& slot) {
    const bool isApproximate = usesApproximations(settings);
    const int maxInterval = getControlBlockInterval(minFrameRateHz, controlBlock);
    const int budgetInterval = getControlBlockInterval(
        voiceAnalysisBudget / (slot.isOnlyOscillator ? 1.0 : 2.0) / estimateKeyframeCost(shape.noise),
        controlBlock);
    // The minimum number of control blocks between two advances to new keyframes.
    const int holdInterval =
        settings.getTextureFraction() > 0.0F ? maxInterval : std::min(budgetInterval, maxInterval);
    // A new shape needs new keyframes anyway.
    const bool canAdvance = controlBlocksAtKeyframe >= holdInterval ||
                            (!hints.skipsKeyframes && shape != withMorphRow(lastTableShape, shape.noise.row));
    if (canAdvance) {
        // At a lower Morph rate, one analysed row would sound brighter than the blend of two keyframes.
        const double minKeyframesPerInterval = isApproximate && isReshaping ? minReshapingKeyframes : 1.0;
        hints.skipsKeyframes = (isApproximate || budgetInterval > maxInterval) &&
                               morphRate * maxInterval > minKeyframesPerInterval;
    }
    const double position = row * CycleCache::keyframesPerRow;
    if (isApproximate && isReshaping && !hints.skipsKeyframes) {
        // The next shape needs new keyframes anyway. Until then, reflect the position between the current
        // two, which gives the same amount of blending as advancing.
        const double trianglePhase = Position::fromCells(0.5 * (position - getKeyframeIndex(shape))).fraction;
        return clampToKeyframeInterval(shape, getKeyframeIndex(shape),
                                       1.0 - std::abs(2.0 * trianglePhase - 1.0));
    }

    const double keyframe = getKeyframeIndex(lastTableShape);
    if (!canAdvance)
        return hints.skipsKeyframes ? lastTableShape
                                    : clampToKeyframeInterval(shape, keyframe, position - keyframe);
    if (hints.skipsKeyframes || position < keyframe || position >= keyframe + 1.0)
        controlBlocksAtKeyframe = 0;
    return withMorphRow(shape, row);
}

} // namespace octadrift
