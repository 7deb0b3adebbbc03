#include "Engine/Instrument/VoiceResonator.h"

namespace octadrift {

void VoiceResonator::updateSettings(const AudioSourceContext& context, const PartialDrift& drift,
                                    float velocity) {
    const ModulatedValues& values = context.values;
    const auto kind = values.as<ResonatorKind>(Param::resonator);
    const bool isOn = kind != ResonatorKind::off &&
                      (values[Param::resonatorMix] > 0.0F || context.routing.isRouted(Param::resonatorMix));
    if (context.isStarting || (!isOn && mix.isDry()))
        activeKind = ResonatorKind::off;
    if (!isOn && !isRunning())
        return;
    if (!isRunning()) {
        resonator.clear();
        mix.jumpToDry();
    }
    if (isOn)
        activeKind = kind;
    mix.advanceTowards(isOn ? values[Param::resonatorMix] : 0.0F, context.controlBlock, context.isStarting);
    resonator.beginControlBlock(
        ResonatorSettings::fromValues(values, activeKind, static_cast<float>(context.pitch)),
        context.controlBlock, drift, context.keyNumber);
    if (context.isStarting)
        resonator.strike(values[Param::resonatorStrike] * context.velocityGain, velocity,
                         context.startDelaySamples, context.controlBlock.sampleRate);
}

void VoiceResonator::freeze(const ControlBlock& controlBlock) {
    if (!isRunning())
        return;
    mix.freeze();
    resonator.freeze(controlBlock);
}

void VoiceResonator::process(StereoSpan audio, int count) {
    if (mix.isWet())
        return resonator.process(audio, 0, count);
    StereoBuffer wet{};
    for (int channel = 0; channel < getChannelCount(audio); ++channel)
        std::copy_n(audio[channel], count, wet[channel].data());
    resonator.process({wet[0].data(), audio[1] != nullptr ? wet[1].data() : nullptr}, 0, count);
    for (int channel = 0; channel < getChannelCount(audio); ++channel)
        mix.apply(audio[channel], wet[channel].data(), 0, count);
}

} // namespace octadrift
