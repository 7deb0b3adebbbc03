#pragma once

#include "Engine/AudioBlock.h"
#include "Engine/Rack/Module.h"
#include "Engine/Snapshot.h"

namespace octadrift {

enum class ResetScope : std::uint8_t {
    playback,         ///< The notes, the modules' signal state and the free clock.
    playbackAndInput, ///< Also what the host has sent: MIDI controller values and delayed audio.
};

/// The part of an Engine that processes audio: the Instrument or the Effect. It runs the engine's Rack, but
/// does not prepare or reset it. Only `prepare` may allocate.
class AudioPath {
public:
    virtual ~AudioPath() = default;

    virtual void prepare(double sampleRate) = 0;
    virtual void reset(ResetScope scope) = 0;

    /// Writes the modulation sources that only this product has. The lanes run next, and may read them.
    virtual void updateSources() = 0;
    /// Reads the settings for one control block, after the lanes have run. `bypass` is 1 while bypassed.
    virtual void beginControlBlock(const ModuleContext& context, const Smoother& bypass) = 0;
    /// Processes `count` samples of `block` from `startSample`. They lie within the current control block.
    virtual void render(const AudioBlock& block, int startSample, int count) = 0;

    /// An upper bound of the time until the output is silent, if all input and keys end now. Returns 0 once
    /// no voice or module holds signal.
    [[nodiscard]] virtual double getTailSeconds() const = 0;
    /// The latency before the rack, by which the lanes lag the input.
    [[nodiscard]] virtual int getLatencySamples() const = 0;
    /// Adds the state that only this product has.
    virtual void fillSnapshot(Snapshot& /*snapshot*/) const {}
};

} // namespace octadrift
