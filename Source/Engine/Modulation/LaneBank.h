#pragma once

#include "Engine/Modulation/LanePlayer.h"

namespace octadrift {

/// Runs one LanePlayer per lane, in the order of the lane graph. The engine has one bank, and each voice has
/// its own.
class LaneBank {
public:
    /// Restores each lane's trigger, so that an export continues from the state that the editor shows.
    void restoreTriggers(const std::array<LaneState, laneCount>& states) {
        for (int lane = 0; lane < laneCount; ++lane)
            players[lane].trigger = states[lane].trigger;
    }
    void stop();
    /// Advances the `requested` lanes by one control block, and writes their values to `sources`.
    void advance(LaneSet requested, const LaneContext& context, ModulationSources& sources);

    /// For a voice's bank: the lanes that have left Note mode and have not finished fading to the shared
    /// curve.
    [[nodiscard]] LaneSet getHandoverLanes(const ParameterValues& values) const;
    [[nodiscard]] bool isFadingIn() const {
        bool isAnyFading = false;
        forEachLane(runningLanes, [&](int lane) { isAnyFading |= players[lane].isFadingIn(); });
        return isAnyFading;
    }
    /// In `sources`, replaces each lane that is fading in with its unfaded values.
    void readUnfaded(const LaneGraph& graph, const ControlBlock& controlBlock, ModulationSources& sources);

    /// True if a lane restarted in the current control block.
    [[nodiscard]] bool hasRestarted() const { return restarted; }
    [[nodiscard]] const LanePlayer& operator[](int lane) const { return players[lane]; }

private:
    std::array<LanePlayer, laneCount> players;
    std::array<std::array<Signal, 2>, laneCount> signals, unfadedSignals;
    LaneSet runningLanes;
    bool restarted = false;
};

} // namespace octadrift
