#pragma once

#include "Engine/Modulation/LaneOutputs.h"
#include "Engine/Notes/MelodyPlayer.h"
#include "Engine/Notes/MidiDelay.h"
#include "Platform/JuceVersions.h"

namespace octadrift {

/// Adds the engine's messages to the host's MIDI buffer without allocating.
///
/// JUCE's wrappers reserve little storage, and MidiBuffer does not expose its capacity. So on the first write
/// to a buffer, its storage is swapped with a large preallocated one.
class MidiOutput {
public:
    /// Allocates, so not for the audio thread.
    void prepare();

    /// Marks the input event at `index` for removal by the next `write`.
    void dropEvent(std::size_t index) {
        if (index < dropped.size())
            dropped[index] = hasDropped = true;
    }

    /// Adds `generated`, which is the melody's notes and the lanes' CC for a block of `sampleCount` samples.
    /// They wait for `delaySamples`, so that they stay in time with the audio from a hosted plug-in.
    void write(std::array<std::span<const TimedMidi>, 2> generated, int sampleCount, int delaySamples,
               juce::MidiBuffer& midi);

    /// JUCE 7.0.5's VST3 wrapper adds F0 and F7 around a SysEx message that already has them, and removes the
    /// first and last byte on output. MidiBuffer keeps only the first F7, so this function restores the
    /// second.
    void restoreSysExEnds(juce::MidiBuffer& midi);

private:
    struct ReserveBuffer {
        juce::MidiBuffer buffer;
        const void* storage = nullptr;
        bool isSwappedIn = false;
    };

    /// Removing events in place could shrink the buffer's storage.
    void removeDropped(juce::MidiBuffer& midi);

    void ensureCapacity(juce::MidiBuffer& midi);

    std::array<MidiDelay, 2> delays;
    juce::MidiBuffer scratchBuffer;
    std::bitset<8192> dropped;
    bool hasDropped = false;
    std::array<ReserveBuffer, 2> reserveBuffers; ///< The AU wrapper alternates between two buffers.
};

} // namespace octadrift
