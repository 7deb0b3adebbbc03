#include "Engine/Instrument/Instrument.h"

#include "Noise/Blend.h"

namespace octadrift {

Instrument::Instrument(ModulationEngine& modulationEngine, const HeldKeys& heldKeys, Rack& sharedRack)
    : modulation(modulationEngine), keys(heldKeys), rack(sharedRack) {
    addMaster(master);
}

void Instrument::prepare(double sampleRate) {
    master.prepare(sampleRate);
    mixer.prepare(sampleRate);
}

void Instrument::reset(ResetScope /*scope*/) {
    master.clear();
    mixer.clear();
    allocator.clear();
}

void Instrument::updateSources() {
    ModulationSources& sources = modulation.sources;
    // Global modulation targets read the per-voice sources of the latest note.
    if (const Voice* voice = mixer.getLatestVoice()) {
        voice->writeSources(sources);
    } else if (!modulation.getRouting().getActiveRoutes().empty()) {
        const Expression expression = keys.getChannels().computeExpression({}, modulation.getPatch().values);
        sources.set(Source::env, 0.0F, 0.0F);
        sources.set(Source::wheel, expression.wheel, expression.wheel);
        sources.set(Source::pressure, expression.pressure, expression.pressure);
        sources.set(Source::slide, expression.slide, expression.slide);
    }
}

void Instrument::beginControlBlock(const ModuleContext& context, const Smoother& bypass) {
    bypassLevel = bypass;
    master.beginControlBlock(rack.beginControlBlock(context));
    mixer.advanceFilterType();
    allocator.retryPendingReturn();
    mixer.renderControlBlock();
}

void Instrument::render(const AudioBlock& block, int startSample, int count) {
    const int offset = modulation.getControlBlockOffset();
    StereoSpan audio = mixer.getMix(offset);
    StereoBuffer rackBuffer;
    if (!rack.isIdle() || !master.isIdle()) {
        // Use a copy: modules write full vectors, which would overwrite later samples of the mix.
        for (int channel = 0; channel < 2; ++channel) {
            std::fill_n(std::copy_n(audio[channel], count, rackBuffer[channel].data()), vectorPadding, 0.0F);
            audio[channel] = rackBuffer[channel].data();
        }
        rack.process(audio, offset, count);
        master.process(audio, offset, count);
    }
    if (!bypassLevel.isSettledAt(0.0F))
        applyBypass(audio, offset, count);

    const StereoSpan out = block.getMainChannels(startSample);
    if (block.isMono()) {
        std::transform(audio[0], audio[0] + count, audio[1], out[0],
                       [](float left, float right) { return 0.5F * (left + right); });
    } else {
        std::copy_n(audio[0], count, out[0]);
        std::copy_n(audio[1], count, out[1]);
    }
}

void Instrument::applyBypass(StereoSpan audio, int offset, int count) const {
    const auto sampleCount = static_cast<float>(modulation.getControlBlock().sampleCount);
    for (int i = 0; i < count; ++i) {
        const float fraction = static_cast<float>(offset + i + 1) / sampleCount;
        const float gain = 1.0F - mixLinear(bypassLevel.getPreviousValue(), bypassLevel.getValue(), fraction);
        for (float* channel : audio)
            channel[i] *= gain;
    }
}

double Instrument::getTailSeconds() const {
    // A route can raise the release time to its maximum at any moment.
    const double voiceSeconds =
        mixer.hasPendingOutput() ? getParameterSpec(Param::ampRelease).range.max + 1.0 : 0.0;
    return voiceSeconds + rack.getTailSeconds() + master.getTailSeconds();
}

void Instrument::fillSnapshot(Snapshot& snapshot) const {
    if (const Voice* voice = mixer.getLatestVoice())
        for (int lane = 0; lane < laneCount; ++lane)
            if (voice->getLanePlayer(lane).isRunning())
                snapshot.lanes[lane].trigger = voice->getLanePlayer(lane).trigger;
    snapshot.wheel = keys.getChannels().computeExpression({}, modulation.getPatch().values).wheel;
    snapshot.pressedKeys.reset();
    for (const HeldKeys::Entry& entry : keys.getEntries())
        if (entry.isDown() && !entry.isArpeggiated)
            snapshot.pressedKeys.set(static_cast<std::size_t>(entry.note.key.number));
    for (int index = 0; index < oscillatorCount; ++index)
        snapshot.evolveRows[index] = mixer.getEvolveRows(index);
}

} // namespace octadrift
