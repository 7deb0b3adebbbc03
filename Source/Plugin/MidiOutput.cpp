#include "Plugin/MidiOutput.h"

namespace octadrift {

void MidiOutput::prepare() {
    constexpr std::size_t capacityBytes = 1 << 17;
    scratchBuffer.ensureSize(capacityBytes);
    for (ReserveBuffer& reserve : reserveBuffers) {
        reserve.buffer.clear();
        reserve.buffer.ensureSize(capacityBytes);
        reserve.storage = reserve.buffer.data.begin();
        reserve.isSwappedIn = false;
    }
}

void MidiOutput::write(std::array<std::span<const TimedMidi>, 2> generated, int sampleCount, int delaySamples,
                       juce::MidiBuffer& midi) {
    if (hasDropped)
        removeDropped(midi);
    hasDropped = false;
    const auto addEvent = [&](TimedMidi event) {
        ensureCapacity(midi);
        midi.addEvent(std::array{event.message.status, event.message.data1, event.message.data2}.data(), 3,
                      event.sample);
    };
    for (std::size_t index = 0; index < generated.size(); ++index) {
        MidiDelay& delay = delays[index];
        if (delaySamples == 0 && delay.isEmpty()) {
            std::ranges::for_each(generated[index], addEvent);
            continue;
        }
        for (const auto& [sample, message] : generated[index])
            delay.push(message, sample + delaySamples);
        delay.advance(sampleCount, addEvent);
    }
}

void MidiOutput::restoreSysExEnds(juce::MidiBuffer& midi) {
    const auto hasTwoStarts = [](const juce::MidiMessageMetadata& event) {
        return event.numBytes > 2 && event.numBytes < 0xFFFF && event.data[0] == 0xF0 &&
               event.data[1] == 0xF0;
    };
    if (std::none_of(midi.begin(), midi.end(), hasTwoStarts))
        return;
    ensureCapacity(midi);
    scratchBuffer.clear();
    for (const juce::MidiMessageMetadata event : midi) {
        // `addEvent` would truncate the message again, so write MidiBuffer's layout directly: time, size,
        // bytes.
        const std::int32_t time = event.samplePosition;
        const auto size = static_cast<std::uint16_t>(event.numBytes + (hasTwoStarts(event) ? 1 : 0));
        scratchBuffer.data.addArray(reinterpret_cast<const juce::uint8*>(&time), sizeof time);
        scratchBuffer.data.addArray(reinterpret_cast<const juce::uint8*>(&size), sizeof size);
        scratchBuffer.data.addArray(event.data, event.numBytes);
        if (hasTwoStarts(event))
            scratchBuffer.data.add(0xF7);
    }
    midi.clear();
    midi.data.addArray(scratchBuffer.data.begin(), scratchBuffer.data.size());
}

void MidiOutput::removeDropped(juce::MidiBuffer& midi) {
    scratchBuffer.clear();
    std::size_t index = 0;
    for (const juce::MidiMessageMetadata event : midi)
        if (const std::size_t eventIndex = index++; eventIndex >= dropped.size() || !dropped[eventIndex])
            scratchBuffer.addEvent(event.data, event.numBytes, event.samplePosition);
    dropped.reset();
    midi.clear();
    midi.data.addArray(scratchBuffer.data.begin(), scratchBuffer.data.size());
}

void MidiOutput::ensureCapacity(juce::MidiBuffer& midi) {
    if (std::any_of(reserveBuffers.begin(), reserveBuffers.end(),
                    [&midi](const ReserveBuffer& reserve) { return reserve.storage == midi.data.begin(); }))
        return;
    for (ReserveBuffer& reserve : reserveBuffers) {
        if (reserve.isSwappedIn)
            continue;
        reserve.isSwappedIn = true;
        reserve.buffer.data.addArray(midi.data.begin(), midi.data.size());
        return midi.swapWith(reserve.buffer);
    }
}

} // namespace octadrift
