#pragma once

#include "Engine/Modulation/LaneBank.h"
#include "Engine/Notes/Chord.h"
#include "Engine/Time/BarGrid.h"

namespace octadrift {

/// The engine state that the editor needs, in addition to the patch, to draw the current output.
struct Snapshot : Clocks {
    /// The host's play head while the transport is stopped. `song` keeps advancing from this position.
    std::optional<TransportPosition> stoppedPosition;
    BarGrid bars;
    bool hasHostTempo = false;
    SourceValues sources{}; ///< Per-voice sources are from the latest note.
    std::array<LaneState, laneCount> lanes{};
    /// The lanes that a change of Rate, Sync or Lacunarity has shifted off their song-locked curve.
    LaneSet offCurveLanes;
    LaneSet sendingLanes; ///< The lanes that have just sent a MIDI message.
    /// Each oscillator's Evolve offset along Morph, in rows.
    std::array<double, oscillatorCount> evolveRows{};
    std::bitset<128> pressedKeys;
    Chord chord; ///< The input keys that are down or that a pedal holds.
    float wheel = 0.0F;
};

} // namespace octadrift
