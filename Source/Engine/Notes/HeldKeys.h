#pragma once

#include "Engine/Notes/ChannelControllers.h"

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace octadrift {

/// The keys that are down or held by a pedal, oldest first, and their expression. Read by the voices and the
/// arpeggio. Only the constructor allocates.
///
/// Notes may overlap on one key. Each note-on then needs its own note-off, and the key is down until the last
/// note-off.
class HeldKeys {
public:
    struct Entry {
        Note note;
        int noteOnCount = 1;        ///< The note-ons with no note-off yet. At 0, only a pedal holds the key.
        bool isArpeggiated = false; ///< The arpeggio uses the key, so no voice plays it directly.
        bool hasSostenuto = false;  ///< The key was down when the sostenuto pedal was pressed.
        bool startedOnJump = false; ///< A note-off on the same sample belongs to the note before the jump.
        bool hasNoteOff = false;    ///< A note-off has arrived since the latest note-on.

        [[nodiscard]] bool isDown() const { return noteOnCount > 0; }
    };

    HeldKeys() { entries.reserve(capacity); }

    /// Adds a note-on.
    void press(Entry entry);
    /// Adds a note-off.
    void release(MidiKey key);
    /// Acts as a note-off for each input key of `channel`, or of every channel. The pedals still apply.
    void releaseAll(std::optional<int> channel);
    /// Removes the keys of `channel`, or of every channel, whether or not a pedal holds them.
    void removeAll(std::optional<int> channel = {});
    /// Applies a pedal, an expression controller, or Reset All Controllers.
    void applyController(const NoteEvent& event);
    void releasePedals();
    void resetControllers();
    /// Releases the keys that have had a note-off, and limits the others to one outstanding note-on. Call it
    /// on a stop or a jump, after which a host may send no more note-offs.
    void releaseOverlappedKeys();
    /// Marks every input key as arpeggiated. Returns true if any was not.
    bool assignToArpeggio();

    [[nodiscard]] std::span<const Entry> getEntries() const { return entries; }
    /// Null if the key is not held.
    [[nodiscard]] const Entry* find(MidiKey key) const;
    [[nodiscard]] const ChannelControllers& getChannels() const { return channels; }
    /// The MPE member channel's part of a key's expression. It is constant once the key is up, because the
    /// channel may then play another note.
    [[nodiscard]] Expression getMemberExpression(MidiKey key, const MpeSetup& mpe) const;
    [[nodiscard]] float getKeyPressure(MidiKey key) const { return keyStates[key.getIndex()].pressure; }

    /// Changes whenever the expression of any key may have.
    [[nodiscard]] std::uint32_t getExpressionRevision() const { return expressionRevision; }

private:
    static constexpr std::size_t capacity = 128;

    struct KeyState {
        std::optional<ChannelControllers::Channel> channelAtRelease;
        float pressure = 0.0F; ///< Polyphonic key pressure.
    };

    void markReleased(Entry& entry);
    void setSostenuto(bool isDown);
    /// Erases the keys that are up and that no pedal holds.
    void eraseReleasedKeys();

    std::vector<Entry> entries;
    ChannelControllers channels;
    std::array<KeyState, std::size_t{midiChannelCount} * keysPerChannel> keyStates{};
    std::uint32_t expressionRevision = 0;
    bool isSustainDown = false;
    bool isSostenutoDown = false;
};

} // namespace octadrift
