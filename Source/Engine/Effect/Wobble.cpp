#include "Engine/Effect/Wobble.h"

#include "Dsp/SignalMath.h"

namespace octadrift {
namespace {

/// For this long after an edit, a delay slope above `maxSlope` counts as a jump, and is crossfaded.
constexpr double wobbleEditWindowSeconds = 0.1;

} // namespace

LaneSettings Wobble::makeDelaySettings(LaneSettings lane, const Routing& routing, const SourceValues& sources,
                                       const TransportPosition& position) {
    const int index = routing.getValues().as<int>(Param::wobbleLane) - 1;
    SlopeTarget& slope = lane.slope.emplace(
        SlopeTarget{routing.getModulatedValue(Param::wobbleDepth, sources) * lane.depth * slopePerCent});
    lane.depth = 1.0F;
    lane.isUnipolar = false;
    lane.steps = 0;
    lane.sparsity = 0.0F;
    lane.noise.curve = lane.noise.curve == Curve::step ? Curve::quintic : lane.noise.curve;
    // The top octave would dominate the slope, so divide each octave's amplitude by its frequency.
    lane.noise.persistence /= static_cast<float>(lane.noise.getFrequencyRatio());

    for (const Routing::ActiveRoute& route : routing.getActiveRoutes()) {
        if (!isLane(route.source) || route.targetOwner != getLaneSource(index))
            continue;
        // Use the modulator's unmodulated settings, because a varying `rmsSlope` would itself modulate the
        // delay.
        const double rmsSlope =
            route.currentAmount *
            LaneCurve{LaneSettings::fromValues(routing.getPatch().values, toIndex(route.source), position, 0)}
                .computeRmsSlope();
        if (route.target == getLaneParam(index, LaneKey::offset))
            slope.offsetRate = std::hypot(slope.offsetRate, rmsSlope);
        else if (route.target == getNoiseParam(getLaneGenerator(index), NoiseKey::morph))
            slope.morphRate = std::hypot(slope.morphRate, rmsSlope * morphRows);
    }
    return lane;
}

void Wobble::prepare(double sampleRate) {
    latencySamples = computeLatencySamples(sampleRate);
}

void Wobble::clear() {
    lanePlayer.stop();
    for (CrossfadeTap& tap : taps)
        tap.clear();
}

bool Wobble::detectEdit(const ModuleContext& context, int lane) {
    const Routing& routing = context.routing;
    const float previousRouteSum = std::exchange(routeSum, 0.0F);
    for (const Routing::ActiveRoute& route : routing.getActiveRoutes())
        if (route.targetOwner == getLaneSource(lane) || route.target == Param::wobbleDepth)
            routeSum += route.currentAmount *
                        (isLane(route.source) ? 1.0F : context.sources.current[toIndex(route.source)]);
    const TransportPosition& position = context.clocks.getPosition(lanePlayer.mode);
    if (!context.controlBlock.hasPatchChanged &&
        position.beatsPerSecond == previousSettings.first.beatsPerSecond)
        return routeSum != previousRouteSum;
    const ParameterValues& values = routing.getPatch().values;
    const std::pair currentSettings(
        makeDelaySettings(LaneSettings::fromValues(values, lane, position, 0), routing, {}, position),
        values[getLaneParam(lane, LaneKey::offset)]);
    const bool hasChanged = currentSettings != previousSettings;
    previousSettings = currentSettings;
    return hasChanged || routeSum != previousRouteSum;
}

bool Wobble::beginControlBlock(const ModuleContext& context) {
    const ControlBlock& controlBlock = context.controlBlock;
    const float target = context.routing.getValues()[Param::wobble];
    isSwitchedOff = !controlBlock.isFirst && target == 0.0F && fadeGain.isConstantAt(0.0F);
    if (isSwitchedOff)
        return false;
    if (controlBlock.isFirst)
        switchSmoother.jumpTo(target);
    switchSmoother.advanceTowards(target, controlBlock.smoothingRate);
    fadeGain.setRamp(switchSmoother.getPreviousValue(), switchSmoother.getValue(), controlBlock.sampleCount);
    if (fadeGain.isConstantAt(0.0F)) {
        clear();
        return false;
    }

    const int lane = context.routing.getValues().as<int>(Param::wobbleLane) - 1;
    const bool wasRunning = lanePlayer.isRunning();
    const bool hasRestarted =
        lanePlayer.beginControlBlock(lane, context, context.sources, /*shouldFade=*/false);
    const bool wasEdited = detectEdit(context, lane);
    if (!wasRunning)
        secondsSinceEdit = wobbleEditWindowSeconds;
    else if (wasEdited)
        secondsSinceEdit = 0.0;
    else
        secondsSinceEdit += controlBlock.getDurationSeconds();
    while (
        lanePlayer.computeBatchIfNeeded(context, context.sources.newest, [&](const LaneSettings& settings) {
            return makeDelaySettings(settings, context.routing, context.sources.newest,
                                     context.clocks.getPosition(lanePlayer.mode));
        })) {
    }

    const auto maxOffsetSamples =
        static_cast<float>(std::max(latencySamples - SincDelayLine::minDelaySamples, 0));
    const float deviationSamples =
        std::min(maxOffsetSamples, static_cast<float>(maxDeviationSeconds * controlBlock.sampleRate));
    const double maxSlope =
        (1.5 * lanePlayer.lane.getCurve().settings.slope.value_or(SlopeTarget{}).perSecond + slopePerCent) *
        maxDeviationSeconds;
    std::array<Signal, 2> rendered;
    const std::array laneSignals = lanePlayer.render(controlBlock, rendered);
    bool isJumping = hasRestarted || lanePlayer.lane.isChangingIdentity();
    for (int channel = 0; channel < 2; ++channel) {
        taps[channel].setTarget(*laneSignals[channel], deviationSamples, controlBlock.sampleCount);
        // A corridor that opens or closes abruptly also makes the delay jump.
        if (secondsSinceEdit < wobbleEditWindowSeconds ||
            !lanePlayer.lane.getCurve().settings.corridor.isEmpty())
            isJumping |= taps[channel].computeMaxStep(controlBlock.sampleCount) >
                         (secondsSinceEdit < wobbleEditWindowSeconds ? 1.0 : 2.0) * maxSlope;
    }
    for (CrossfadeTap& tap : taps)
        tap.advance(wasRunning && isJumping, maxOffsetSamples, controlBlock.sampleCount,
                    controlBlock.getDurationSeconds(), controlBlock.smoothingRate);
    return true;
}

void Wobble::process(StereoSpan audio, int offset, int count) {
    BlockBuffer wet;
    for (int channel = 0; channel < getChannelCount(audio); ++channel) {
        taps[channel].read(input[channel], latencySamples,
                           fadeGain.isConstantAt(1.0F) ? audio[channel] : wet.data(), offset, count);
        if (!fadeGain.isConstantAt(1.0F))
            crossfade(audio[channel], wet.data(), fadeGain.getView(offset), count);
    }
}

} // namespace octadrift
