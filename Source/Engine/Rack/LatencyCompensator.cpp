#include "Engine/Rack/LatencyCompensator.h"

#include "Dsp/SignalMath.h"

namespace octadrift {

void LatencyCompensator::prepare(int maxDelaySamples) {
    for (SincDelayLine& line : lines)
        line.prepare(maxDelaySamples);
}

void LatencyCompensator::clear() {
    for (SincDelayLine& line : lines)
        line.clear();
}

void LatencyCompensator::beginControlBlock(int latencySamples, const ControlBlock& controlBlock) {
    if (controlBlock.isFirst) {
        tapSamples = {0, latencySamples};
        targetTap = latencySamples > 0 ? 1 : 0;
        weight.jumpTo(static_cast<float>(targetTap));
    }
    const bool isSettled = weight.isSettledAt(static_cast<float>(targetTap));
    if (latencySamples != tapSamples[targetTap]) {
        const int otherTap = 1 - targetTap;
        // A third latency waits for the end of the crossfade between the other two.
        if (isSettled)
            tapSamples[otherTap] = latencySamples;
        if (tapSamples[otherTap] == latencySamples)
            targetTap = otherTap;
    } else if (isSettled) {
        return weightSignal.setConstant(static_cast<float>(targetTap));
    }
    weight.advanceTowards(static_cast<float>(targetTap), controlBlock.smoothingRate);
    weightSignal.setRamp(weight.getPreviousValue(), weight.getValue(), controlBlock.sampleCount);
}

void LatencyCompensator::delay(int line, float* samples, int offset, int count) const {
    const SincDelayLine& history = lines[line];
    if (weightSignal.isConstantAt(1.0F))
        return history.readInteger(tapSamples[1], samples, count);
    if (tapSamples[0] > 0)
        history.readInteger(tapSamples[0], samples, count);
    if (weightSignal.isConstantAt(0.0F))
        return;
    BlockBuffer secondTap;
    history.readInteger(tapSamples[1], secondTap.data(), count);
    crossfade(samples, secondTap.data(), weightSignal.getView(offset), count);
}

} // namespace octadrift
