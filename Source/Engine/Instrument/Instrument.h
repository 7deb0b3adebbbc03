#pragma once

#include "Engine/AudioPath.h"
#include "Engine/Instrument/VoiceAllocator.h"
#include "Engine/Rack/Rack.h"

namespace octadrift {

/// The polyphonic instrument: sends the mix of its voices through the rack.
class Instrument final : public AudioPath {
public:
    Instrument(ModulationEngine& modulationEngine, const HeldKeys& heldKeys, Rack& sharedRack);

    NoteListener& getNoteListener() { return allocator; }

    void prepare(double sampleRate) override;
    void reset(ResetScope scope) override;
    void updateSources() override;
    void beginControlBlock(const ModuleContext& context, const Smoother& bypass) override;
    void render(const AudioBlock& block, int startSample, int count) override;
    [[nodiscard]] double getTailSeconds() const override;
    [[nodiscard]] int getLatencySamples() const override { return 0; }
    void fillSnapshot(Snapshot& snapshot) const override;

private:
    /// Bypass only mutes the output. The voices keep running, so that no note-off is missed.
    void applyBypass(StereoSpan audio, int offset, int count) const;

    ModulationEngine& modulation;
    const HeldKeys& keys;
    VoiceMixer mixer{modulation, keys};
    VoiceAllocator allocator{mixer, keys, modulation.getPatch()};
    Rack& rack;
    Chain master;
    Smoother bypassLevel;
};

} // namespace octadrift
