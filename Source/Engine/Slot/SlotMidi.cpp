#include "Engine/Slot/SlotMidi.h"

namespace octadrift {

void SlotMidi::releaseAll() {
    input.clear();
    generated.clear();
    shouldReleaseAll = true;
}

void SlotMidi::releaseNotes(int channel, int sample) {
    for (int number = 0; number < keysPerChannel; ++number) {
        const auto keyIndex = static_cast<std::size_t>(MidiKey{channel, number}.getIndex());
        if (!activeKeys[keyIndex] || blockMessages.size() == capacity)
            continue;
        activeKeys.reset(keyIndex);
        blockMessages.push_back({sample, MidiMessage::build(MidiMessage::noteOff, channel, number, 0)});
    }
}

void SlotMidi::append(TimedMidi event) {
    const MidiMessage message = event.message;
    if (message.getType() == MidiMessage::controlChange) {
        if (message.data1 == midiCc::allNotesOff || message.data1 == midiCc::allSoundOff)
            releaseNotes(message.getChannel(), event.sample);
        if (message.data1 == midiCc::sustain || message.data1 == midiCc::sostenuto)
            pedalChannels.set(static_cast<std::size_t>(message.getChannel()));
    }
    if (blockMessages.size() == capacity)
        return;
    if (message.isNoteOn() || message.isNoteOff())
        activeKeys[static_cast<std::size_t>(message.getKeyIndex())] = message.isNoteOn();
    blockMessages.push_back(event);
}

std::span<const TimedMidi> SlotMidi::advance(int sampleCount) {
    blockMessages.clear();
    if (shouldReleaseAll) {
        for (int channel = 0; channel < midiChannelCount; ++channel) {
            releaseNotes(channel, 0);
            if (pedalChannels[static_cast<std::size_t>(channel)])
                for (const int pedal : {midiCc::sustain, midiCc::sostenuto})
                    blockMessages.push_back(
                        {0, MidiMessage::build(MidiMessage::controlChange, channel, pedal, 0)});
        }
        pedalChannels.reset();
        shouldReleaseAll = false;
    }
    for (MidiDelay* queue : {&generated, &input})
        queue->advance(sampleCount, [this](TimedMidi event) { append(event); });
    return blockMessages;
}

} // namespace octadrift
