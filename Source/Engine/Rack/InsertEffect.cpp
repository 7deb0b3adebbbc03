#include "Engine/Rack/InsertEffect.h"

#include "Dsp/SignalMath.h"
#include "Noise/Blend.h"

namespace octadrift {

void InsertEffect::enterIdleState() {
    if (isActive)
        resetState();
    isActive = false;
}

void InsertEffect::clear() {
    enterIdleState();
    activeKind = 0;
}

bool InsertEffect::isFullyDry(const ModuleContext& context) {
    constexpr double maxDrySeconds = 1.0;
    const auto isTimeVarying = [](const Routing::ActiveRoute& route) { return !isMacro(route.source); };
    const bool isDry = mixParam && context.getValues()[*mixParam] == 0.0F &&
                       std::ranges::none_of(context.routing.getRoutesTo(*mixParam), isTimeVarying);
    drySeconds = isDry ? drySeconds + context.controlBlock.getDurationSeconds() : 0.0;
    return isDry && (activeKind == 0 || drySeconds > maxDrySeconds);
}

bool InsertEffect::beginControlBlock(const ModuleContext& context) {
    const ControlBlock& controlBlock = context.controlBlock;
    const int requestedKind = context.routing.getValues().as<int>(switchParam);
    isSwitchedOff = requestedKind == 0 && activeKind == 0;
    if (isSwitchedOff)
        return false;
    if (isFullyDry(context)) {
        clear();
        return false;
    }
    const bool isStarting = activeKind == 0;
    if (isStarting || (mixParam && requestedKind != 0))
        activeKind = requestedKind;
    const bool isOn = activeKind == requestedKind;
    if (isStarting) {
        fadeGain.jumpTo(0.0F);
        mix.jumpToDry();
    }

    const float requestedMix = mixParam ? context.getValues()[*mixParam] : 1.0F;
    fadeGain.advanceTowards(isOn ? 1.0F : 0.0F, controlBlock, controlBlock.isFirst);
    mix.advanceTowards(isOn ? requestedMix : 0.0F, controlBlock, controlBlock.isFirst);
    if (fadeGain.isConstantAt(0.0F)) {
        clear();
        return false;
    }
    silentSeconds = hasSignal ? 0.0 : silentSeconds + controlBlock.getDurationSeconds();
    hasSignal = false;
    tailGain = &context.tailGain;
    if (isActive) {
        const Tail tail = updateParameters(context, /*skipSmoothing=*/false);
        maxDecaySeconds = std::max(maxDecaySeconds, tail.decaySeconds);
        if (silentSeconds > tail.gapSeconds || tailGain->isConstantAt(0.0F))
            enterIdleState();
    }
    if (!isActive)
        idleContext.emplace(context);
    return true;
}

void InsertEffect::fadeTail(float* wetSamples, const float* input, int offset, int count) const {
    for (int i = 0; i < count; ++i)
        wetSamples[i] = mixLinear(mixParam ? 0.0F : input[i], wetSamples[i], tailGain->at(offset + i));
}

void InsertEffect::process(StereoSpan audio, int offset, int count) {
    const bool isMono = audio[1] == nullptr;
    if (tailGain->isConstantAt(0.0F)) {
        if (mixParam)
            for (int channel = 0; channel < getChannelCount(audio); ++channel)
                multiply(audio[channel], mix.getDryGain(offset), count);
        return;
    }
    const bool hasInput =
        computePeak(audio[0], count) > 0.0F || (!isMono && computePeak(audio[1], count) > 0.0F);
    if (!isActive && hasInput && idleContext) {
        maxDecaySeconds = updateParameters(*idleContext, /*skipSmoothing=*/true).decaySeconds;
        isActive = true;
    }
    if (!isActive)
        return;
    for (int channel = 0; channel < 2; ++channel) {
        std::fill_n(std::copy_n(audio[isMono ? 0 : channel], count, buffer[channel].data()), vectorPadding,
                    0.0F);
        // Fade the input too: an abrupt start would appear in the wet signal as a click.
        if (mixParam && !fadeGain.isConstantAt(1.0F))
            multiply(buffer[channel].data(), fadeGain.getView(offset), count);
        if (mixParam && !tailGain->isConstantAt(1.0F))
            multiply(buffer[channel].data(), tailGain->getView(offset), count);
    }
    render(buffer, offset, count);

    constexpr float silenceThreshold = 1e-6F;
    hasSignal =
        hasSignal || hasInput ||
        computePeak(buffer[0].data(), count) + computePeak(buffer[1].data(), count) > silenceThreshold;
    if (isMono)
        for (int i = 0; i < count; ++i)
            buffer[0][i] = 0.5F * (buffer[0][i] + buffer[1][i]);
    for (int channel = 0; channel < getChannelCount(audio); ++channel) {
        if (!tailGain->isConstantAt(1.0F))
            fadeTail(buffer[channel].data(), audio[channel], offset, count);
        mix.apply(audio[channel], buffer[channel].data(), offset, count);
    }
}

} // namespace octadrift
