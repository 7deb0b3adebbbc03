#include "Engine/Resonator/ResonanceLimiter.h"

#include "Dsp/SignalMath.h"
#include "Noise/Blend.h"

#include <span>
#include <utility>

namespace octadrift {

namespace {

constexpr float meterTimeConstantSeconds = 0.04F;
constexpr float maxResonancePowerRatio = 2.0F;  ///< 3 dB.
constexpr float maxResonancePeakRatio = 3.9F;   ///< Just under 12 dB.
constexpr float recoveryNepersPerSecond = 3.5F; ///< 30 dB a second.

/// Falls from 1 to `endGain` with no slope at either end, because the corners of a steep line would click.
void setSmoothRamp(Signal& gains, float endGain, int sampleCount) {
    if (endGain == 1.0F)
        return gains.setConstant(1.0F);
    float* values = gains.getVaryingWritePointer();
    const float step = 1.0F / static_cast<float>(sampleCount);
    for (int i = 0; i < maxControlBlockSize; ++i)
        values[i] = mixLinear(1.0F, endGain, smoothstep(static_cast<float>(i + 1) * step));
}

} // namespace

void ResonanceLimiter::PowerMeter::addSamples(StereoSpan audio, int count) {
    const int channelCount = getChannelCount(audio);
    for (int channel = 0; channel < channelCount; ++channel)
        energy += computeEnergy(audio[channel], count) / static_cast<float>(channelCount);
}

float ResonanceLimiter::PowerMeter::advance(int sampleCount, float rate, float gain) {
    // The unsmoothed term detects an onset at once. It is too small to follow the cycles of a low note.
    constexpr float onsetWeight = 0.35F;
    const float power = std::exchange(energy, 0.0F) / static_cast<float>(sampleCount);
    smoothedPower = gain * gain * mixLinear(smoothedPower, power, rate);
    return std::max(smoothedPower, onsetWeight * gain * gain * power);
}

float ResonanceLimiter::beginControlBlock(const ControlBlock& controlBlock, float decaySeconds) {
    const auto seconds = static_cast<float>(previousSampleCount * controlBlock.samplePeriod);
    const float rate = seconds / (seconds + meterTimeConstantSeconds);
    const float storedGain = outputGain;
    // The allowance decays more slowly than the measured output does, so it never shortens a decay.
    const float holdSeconds = 0.6F * decaySeconds / std::log(1000.0F) + 2.0F * meterTimeConstantSeconds;
    allowedPower = std::max(allowedPower * holdSeconds / (holdSeconds + seconds),
                            maxResonancePowerRatio * input.advance(previousSampleCount, rate, 1.0F));
    allowedPeak *= holdSeconds / (holdSeconds + 0.5F * seconds);
    const float outputPower = output.advance(previousSampleCount, rate, storedGain);
    constexpr float silentPower = 1e-18F;
    outputGain = outputPower > allowedPower + silentPower
                     ? std::sqrt((allowedPower + silentPower) / outputPower)
                     : 1.0F;
    setSmoothRamp(outputGains, outputGain, controlBlock.sampleCount);

    // At this floor, which bounds the recovery time, the stored signal alone takes the reduction.
    constexpr float minInputGain = 0.01F;
    const float startGain = std::max(inputGain * storedGain, minInputGain);
    inputGain = std::min(startGain * (1.0F + recoveryNepersPerSecond * seconds), 1.0F);
    inputGains.setRamp(startGain, inputGain, controlBlock.sampleCount);
    previousSampleCount = controlBlock.sampleCount;
    return storedGain;
}

void ResonanceLimiter::allowStrike(float rms) {
    // The partials start in phase, and beat or drift later.
    constexpr float powerMargin = 4.0F, crestFactor = 12.0F;
    allowedPower = std::max(allowedPower, powerMargin * rms * rms);
    allowedPeak = std::max(allowedPeak, crestFactor * rms);
}

void ResonanceLimiter::processInput(StereoSpan audio, int offset, int count) {
    input.addSamples(audio, count);
    for (int channel = 0; channel < getChannelCount(audio); ++channel) {
        allowedPeak = std::max(allowedPeak, maxResonancePeakRatio * computePeak(audio[channel], count));
        if (!inputGains.isConstantAt(1.0F))
            multiply(audio[channel], inputGains.getView(offset), count);
    }
}

void ResonanceLimiter::processOutput(StereoSpan audio, int offset, int count) {
    output.addSamples(audio, count);
    for (int channel = 0; channel < getChannelCount(audio); ++channel) {
        if (!outputGains.isConstantAt(1.0F))
            multiply(audio[channel], outputGains.getView(offset), count);
        if (computePeak(audio[channel], count) > allowedPeak)
            for (float& sample : std::span(audio[channel], count))
                sample = std::clamp(sample, -allowedPeak, allowedPeak);
    }
}

} // namespace octadrift
