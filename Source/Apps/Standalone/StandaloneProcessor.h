#pragma once

#include "Apps/PluginProcessor.h"
#include "Apps/Standalone/FilePlayer.h"
#include "Apps/Standalone/Recorder.h"
#include "Apps/Standalone/StandaloneTransport.h"

namespace octadrift {

/// The plug-in's processor in the standalone app, with a transport, a mute and a file player on its input,
/// and a recorder on its output.
class StandaloneProcessor final : public PluginProcessor {
public:
    using PluginProcessor::PluginProcessor;
    using PluginProcessor::processBlock;
    void processBlock(juce::AudioBuffer<float>& audio, juce::MidiBuffer& midi) override;

    /// Seeks to the latest loop start of all looping lanes, or to bar 1 if no lane loops.
    void rewind();
    /// Plays `clip` in place of the input, from the song's start. Without a clip, the input returns.
    void setClip(std::optional<AudioClip> clip);

    StandaloneTransport transport;
    /// True at every launch, to prevent acoustic feedback from a laptop's speakers to its microphone.
    std::atomic<bool> isInputMuted = true;
    std::atomic<bool> hasProcessedBlock = true; ///< Set by each block, and cleared every second.
    Recorder recorder;

private:
    HostPosition readHostPosition() override { return blockPosition; }

    FilePlayer filePlayer; ///< Guarded by the callback lock, which the audio device's player holds.
    HostPosition blockPosition;
};

} // namespace octadrift
