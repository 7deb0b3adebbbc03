#include "Engine/Effect/EffectParticles.h"

#include "Dsp/SignalMath.h"

namespace octadrift {

void EffectParticles::clear() {
    source.clear();
}

bool EffectParticles::beginControlBlock(const ModuleContext& context) {
    const ControlBlock& controlBlock = context.controlBlock;
    isSwitchedOff = !ParticleSource::isEnabled(context.routing);
    if (isSwitchedOff || context.tailGain.isConstantAt(0.0F)) {
        clear();
        return false;
    }
    const ModulatedValues values = context.getValues();
    source.setGain(values[Param::particlesLevel], 1.0F, controlBlock.sampleCount);
    const bool startsEvents = controlBlock.isPlaying || hasInput;
    if (startsEvents)
        source.startEvents(
            ParticleSettings::forEffect(values, context.sources.current[toIndex(Source::follower)]),
            context.routing.getPatch(), controlBlock, controlBlock.song.seconds);
    hasAudio = source.isActive();
    // Between events the module stays active, so that it keeps reporting a tail.
    if (!hasAudio)
        return startsEvents;

    for (BlockBuffer& channel : audio)
        fillLine(channel.data(), 0.0F, 0.0F, controlBlock.sampleCount);
    source.render({audio[0].data(), audio[1].data()}, controlBlock.sampleCount);
    if (!context.tailGain.isConstantAt(1.0F))
        for (BlockBuffer& channel : audio)
            multiply(channel.data(), context.tailGain.getView(), controlBlock.sampleCount);
    if (context.isMono)
        for (int i = 0; i < controlBlock.sampleCount; ++i)
            audio[0][i] = 0.5F * (audio[0][i] + audio[1][i]);
    return true;
}

void EffectParticles::process(StereoSpan out, int offset, int count) {
    if (!hasAudio)
        return;
    for (int channel = 0; channel < getChannelCount(out); ++channel)
        addProduct(out[channel], audio[channel].data() + offset, unity, unity, count);
}

} // namespace octadrift
