#pragma once

#include "Engine/Instrument/Voice.h"
#include "Engine/Instrument/VoiceTails.h"
#include "Engine/Modulation/ModulationEngine.h"

#include <vector>

namespace octadrift {

/// Owns the voices, and renders them into one mix. It decides nothing about keys: see VoiceAllocator.
///
/// Voices render a full control block ahead. A note that starts within the block is added when it starts.
class VoiceMixer {
public:
    static constexpr int maxVoices = 32;
    /// The minimum gate time. Shorter notes, such as zero-length drum triggers, are extended to it.
    static constexpr double minGateSeconds = 0.005;

    VoiceMixer(ModulationEngine& modulationEngine, const HeldKeys& heldKeys);

    void prepare(double sampleRate) { tails.prepare(sampleRate); }
    void clear();

    /// Oldest first.
    [[nodiscard]] std::span<Voice* const> getActiveVoices() const { return activeVoices; }
    /// Null if no voice is active.
    [[nodiscard]] Voice* getLatestVoice() const {
        return activeVoices.empty() ? nullptr : activeVoices.back();
    }
    /// Starts a voice on the next sample, gliding from `startPitch`. Fewer than `maxVoices` must be active.
    void startVoice(const Note& note, float startPitch);
    /// Renders the fade-out of an active voice, and frees the voice.
    void fadeOutVoice(Voice& voice);
    /// A note that starts on a jump must sound as it does in playback from the song's start, so it needs a
    /// control block at the new position. Moves the samples that are already rendered to the next block.
    void splitControlBlockAtJump();

    /// Call at the start of a control block, before any voice starts or fades out in it.
    void advanceFilterType();
    /// Renders every active voice, and frees those that have finished.
    void renderControlBlock();
    /// The mix from `offset` samples into the control block. The caller may modify it.
    [[nodiscard]] StereoSpan getMix(int offset) { return {mix[0].data() + offset, mix[1].data() + offset}; }

    /// True if a voice is active, or has rendered samples that are not yet output.
    [[nodiscard]] bool hasPendingOutput() const;
    /// An oscillator's Evolve offset in the latest voice, or in a voice that would start now.
    [[nodiscard]] double getEvolveRows(int oscillator) const;

private:
    /// Renders the voice up to its filter, and queues it in `filterBatch` so that voices are filtered
    /// together.
    void renderVoice(Voice& voice);
    /// Filters the queued voices and adds them to `mix`.
    void flushFilterBatch();

    ModulationEngine& modulation;
    const HeldKeys& keys;
    std::vector<Voice> voicePool;
    std::vector<Voice*> freeVoices, activeVoices, filterBatch;

    FilterTypeFade filterType;
    SharedOscillatorState oscillatorState{maxVoices};
    PartialDrift partialDrift;
    std::optional<ModulationSources> unfadedSources; ///< Set while the lanes crossfade.

    StereoBuffer mix{};
    bool isMixSilent = true;
    VoiceTails tails;
};

} // namespace octadrift
