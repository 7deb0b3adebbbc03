#pragma once

#include "Engine/Notes/Midi.h"

#include <algorithm>
#include <vector>

namespace octadrift {

/// A queue that delays MIDI messages and keeps their order. Only the constructor allocates.
class MidiDelay {
public:
    MidiDelay() { messages.reserve(capacity); }

    void clear() { messages.clear(); }
    /// Queues `message` for `delaySamples` after the start of the next `advance`. Near its capacity, the
    /// queue takes only note-offs.
    void push(MidiMessage message, int delaySamples) {
        if (messages.size() < (message.isNoteOff() ? capacity : capacity * 3 / 4))
            messages.push_back(
                {std::max(delaySamples, messages.empty() ? 0 : messages.back().sample), message});
    }
    /// Calls `consume` with each TimedMidi that is due within the next `sampleCount` samples, and removes it.
    template <typename Consumer>
    void advance(int sampleCount, Consumer consume) {
        const auto firstRemaining = std::ranges::lower_bound(messages, sampleCount, {}, &TimedMidi::sample);
        std::for_each(messages.begin(), firstRemaining, consume);
        messages.erase(messages.begin(), firstRemaining);
        for (TimedMidi& remaining : messages)
            remaining.sample -= sampleCount;
    }
    [[nodiscard]] bool isEmpty() const { return messages.empty(); }

private:
    static constexpr std::size_t capacity = 4096;

    std::vector<TimedMidi> messages;
};

} // namespace octadrift
