#pragma once

#include "Engine/Notes/MidiDelay.h"
#include "Engine/Notes/NoteEvent.h"

#include <bitset>
#include <span>

namespace octadrift {

/// Collects the MIDI for a hosted plug-in, and tracks its notes and pedals so that they can be ended. A VST3
/// need not respond to All Notes Off, so each note gets its own note-off.
class SlotMidi {
public:
    SlotMidi() { blockMessages.reserve(capacity); }

    /// Queues a message of the host's, which is delayed as its audio is before the slot.
    void addInput(MidiMessage message, int delaySamples) { input.push(message, delaySamples); }
    /// Queues a message of the melody or of a lane, for the next sample.
    void addGenerated(MidiMessage message) { generated.push(message, 0); }
    /// Removes the queued messages, and ends every note and pedal in the next block.
    void releaseAll();

    /// Returns the messages of the next `sampleCount` samples, until the next call.
    std::span<const TimedMidi> advance(int sampleCount);
    [[nodiscard]] bool hasActiveNotes() const { return activeKeys.any(); }

private:
    static constexpr std::size_t capacity = 12288;

    void append(TimedMidi event);
    void releaseNotes(int channel, int sample);

    MidiDelay input, generated;
    std::vector<TimedMidi> blockMessages;
    std::bitset<std::size_t{midiChannelCount} * keysPerChannel> activeKeys;
    std::bitset<midiChannelCount> pedalChannels; ///< The channels that have had a pedal message.
    bool shouldReleaseAll = false;
};

} // namespace octadrift
