#include "Engine/Instrument/VoiceMixer.h"

#include <cassert>

namespace octadrift {

VoiceMixer::VoiceMixer(ModulationEngine& modulationEngine, const HeldKeys& heldKeys)
    : modulation(modulationEngine), keys(heldKeys), voicePool(maxVoices) {
    freeVoices.reserve(maxVoices);
    activeVoices.reserve(maxVoices);
    filterBatch.reserve(Filter::maxBatchSize);
}

void VoiceMixer::clear() {
    activeVoices.clear();
    freeVoices.clear();
    for (Voice& voice : voicePool)
        freeVoices.push_back(&voice);
    mix = {};
    isMixSilent = true;
    tails.clear();
    partialDrift.clear();
}

void VoiceMixer::splitControlBlockAtJump() {
    const int outputCount = modulation.getControlBlockOffset();
    const int remainingCount = modulation.endStaleControlBlock();
    if (remainingCount == 0 || isMixSilent)
        return;
    tails.prepend(mix, outputCount, remainingCount);
    for (Voice* voice : activeVoices)
        voice->leadSamples += remainingCount;
}

void VoiceMixer::startVoice(const Note& note, float startPitch) {
    assert(!freeVoices.empty());
    Voice& voice = *freeVoices.back();
    freeVoices.pop_back();
    activeVoices.push_back(&voice);

    const ControlBlock& controlBlock = modulation.getControlBlock();
    const int delaySamples = modulation.getControlBlockOffset();
    const auto makeNoteClock = [&](int offsetSamples) {
        return NoteClock{.note = note.key.number,
                         .time = modulation.clock.getSongPosition().offsetBySeconds(
                             offsetSamples * controlBlock.samplePeriod),
                         .startBeats = modulation.clock.getFreePosition().beats,
                         .isNew = true,
                         .startSeconds = modulation.clock.getFreePosition().seconds};
    };
    voice.start({.note = note,
                 .startPitch = startPitch,
                 .clock = makeNoteClock(-delaySamples),
                 .delaySamples = delaySamples,
                 .minGateSamples = static_cast<int>(std::lround(minGateSeconds * controlBlock.sampleRate))},
                keys, modulation.getPatch().values);
    // The shared lanes read this clock from the start of the next control block.
    modulation.latestNote = makeNoteClock(delaySamples > 0 ? modulation.getRemainingSampleCount() : 0);
    if (delaySamples > 0)
        renderVoice(voice);
    flushFilterBatch();
}

void VoiceMixer::fadeOutVoice(Voice& voice) {
    FilterTypeFade frozen = filterType;
    frozen.freeze();
    voice.renderFadeOut(frozen.getResponse(), modulation.getControlBlock(),
                        tails.reserveFade(voice.leadSamples), tails.fadeLength);
    freeVoices.push_back(&voice);
    std::erase(activeVoices, &voice);
}

void VoiceMixer::flushFilterBatch() {
    if (!filterBatch.empty())
        Voice::filterAndMix(filterBatch, filterType.getResponse(), getMix(0),
                            modulation.getControlBlock().sampleCount);
    filterBatch.clear();
}

void VoiceMixer::renderVoice(Voice& voice) {
    const ControlBlock& controlBlock = modulation.getControlBlock();
    const int leadSamples = voice.leadSamples;
    voice.leadSamples = std::max(leadSamples - controlBlock.sampleCount, 0);
    if (leadSamples >= controlBlock.sampleCount)
        return;

    const ModulationSources& sources =
        unfadedSources && !voice.usesLaneFade ? *unfadedSources : modulation.sources;
    const auto renderBlock = [&](const ControlBlock& voiceBlock) {
        voice.render({voiceBlock, modulation.getRouting(), modulation.getGraph(), modulation.triggers,
                      sources, keys, filterType.getResponse(), oscillatorState, partialDrift});
    };
    if (leadSamples == 0) {
        renderBlock(controlBlock);
        filterBatch.push_back(&voice);
        if (filterBatch.size() == Filter::maxBatchSize)
            flushFilterBatch();
    } else {
        ControlBlock partialBlock = controlBlock;
        partialBlock.sampleCount -= leadSamples;
        renderBlock(partialBlock);
        flushFilterBatch();
        Voice::filterAndMix(std::array{&voice}, filterType.getResponse(), getMix(leadSamples),
                            partialBlock.sampleCount);
    }
    isMixSilent = false;
}

void VoiceMixer::advanceFilterType() {
    filterType.advance(modulation.getRouting().getValues(), modulation.getControlBlock());
}

void VoiceMixer::renderControlBlock() {
    const ControlBlock& controlBlock = modulation.getControlBlock();
    if (controlBlock.hasPatchChanged)
        oscillatorState.update(modulation.getRouting());
    partialDrift.advance(modulation.getRouting(), modulation.sources.current, controlBlock);
    unfadedSources.reset();
    if (modulation.getLanes().isFadingIn())
        unfadedSources = modulation.computeUnfadedSources();

    if (!isMixSilent)
        mix = {};
    isMixSilent = tails.isEmpty();
    if (!tails.isEmpty())
        tails.moveToMix(mix, controlBlock.sampleCount);

    for (Voice* voice : activeVoices) {
        if (!unfadedSources || modulation.getLanes().hasRestarted())
            voice->usesLaneFade = voice->hasRendered();
        renderVoice(*voice);
    }
    flushFilterBatch();

    const auto isFinished = [](const Voice* voice) { return !voice->isActive(); };
    std::ranges::copy_if(activeVoices, std::back_inserter(freeVoices), isFinished);
    std::erase_if(activeVoices, isFinished);
}

bool VoiceMixer::hasPendingOutput() const {
    return !activeVoices.empty() || !tails.isEmpty() ||
           (!isMixSilent && modulation.getControlBlockOffset() > 0);
}

double VoiceMixer::getEvolveRows(int oscillator) const {
    if (const Voice* voice = getLatestVoice())
        return voice->getEvolveRows(oscillator);
    return oscillatorState.unmodulatedEvolve[oscillator] * modulation.getControlBlock().song.seconds;
}

} // namespace octadrift
