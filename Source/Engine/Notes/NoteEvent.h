#pragma once

#include "Model/Pitch.h"

#include <cmath>
#include <cstdint>
#include <optional>

namespace octadrift {

inline constexpr int midiChannelCount = 16;
inline constexpr int keysPerChannel = 128;
inline constexpr float middleC = 60.0F;

/// A key on a MIDI channel, both counted from 0.
struct MidiKey {
    int channel = 0;
    int number = 60;
    bool isMelody = false; ///< Distinguishes a key of the melody from the same key of the input.

    bool operator==(const MidiKey&) const = default;
    /// True for any key if `filter` is empty.
    [[nodiscard]] bool isOnChannel(std::optional<int> filter) const {
        return filter.value_or(channel) == channel;
    }
    [[nodiscard]] int getIndex() const { return channel * keysPerChannel + number; }
};

struct Note {
    MidiKey key;
    float velocity = 1.0F;
    float pitch = 60.0F; ///< A fractional note number in equal temperament.
    /// For an arpeggio note: the held key that it is an octave of, which supplies its expression.
    std::optional<MidiKey> sourceKey{};
};

/// A note, controller or pedal event, decoded from MIDI or created by the command line.
struct NoteEvent {
    enum class Type : std::uint8_t {
        noteOn,
        noteOff,
        keyPressure,
        bend,
        pressure,
        slide,
        wheel,
        sustain,
        sostenuto,
        resetControllers,
        allNotesOff,
        allSoundOff
    };

    Type type = Type::noteOn;
    MidiKey key;        ///< Channel-wide events use only `key.channel`.
    float value = 0.0F; ///< 0 to 1, or -1 to 1 for a bend. The velocity of a note-on.
    float pitch = 0.0F; ///< For a note-on only.

    static NoteEvent makeNoteOn(const Note& note) {
        return {Type::noteOn, note.key, note.velocity, note.pitch};
    }
    [[nodiscard]] Note getNote() const { return {key, value, pitch}; }
};

} // namespace octadrift
