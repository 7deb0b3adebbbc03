#pragma once

#include "Engine/Time/ControlBlock.h"
#include "Model/Param.h"

namespace octadrift {

/// The clock of lanes in Note mode. Starts at the song position of the note-on, and ignores later jumps.
struct NoteClock {
    int note = 60;
    TransportPosition time;
    double startBeats = 0.0; ///< On the free clock.
    bool isNew = false;
    double startSeconds = 0.0; ///< On the free clock.
    /// In the effect, the tuned pitch of the latest MIDI or melody note.
    std::optional<float> effectPitch{};

    void advance(const ControlBlock& controlBlock) {
        time = time.offsetBySeconds(controlBlock.getDurationSeconds());
        time.beatsPerSecond = controlBlock.song.beatsPerSecond;
        isNew = false;
    }
};

/// One instant on each of the three clocks that a lane can use.
struct Clocks {
    TransportPosition song, free;
    NoteClock note;

    [[nodiscard]] const TransportPosition& getPosition(LaneMode mode) const {
        if (mode == LaneMode::note)
            return note.time;
        return mode == LaneMode::song ? song : free;
    }
};

} // namespace octadrift
