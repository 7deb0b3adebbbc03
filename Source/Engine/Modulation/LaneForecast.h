#pragma once

#include "Engine/Modulation/LaneCurve.h"
#include "Engine/Modulation/LaneGraph.h"
#include "Engine/Time/Clocks.h"

namespace octadrift {

/// The state of a running lane that cannot be derived from its settings and the time.
struct LaneState {
    PerOctave<double> octaveOffsets{};
    std::optional<Trigger> trigger;
    double pinPassOffset = 0.0;
};

/// Evaluates the lane graph at any time, as a pure function. Live sources, such as the mod wheel, keep their
/// values. Times are in seconds after `clocks`. No method allocates.
struct LaneForecast {
    const Routing& routing;
    const LaneGraph& graph;
    const Clocks& clocks;
    const SourceValues& liveSources;
    std::span<const LaneState> states{}; ///< If empty, every lane is locked and untriggered.

    [[nodiscard]] LaneMode getMode(int lane) const {
        return routing.getValues().as<LaneMode>(getLaneParam(lane, LaneKey::mode));
    }
    [[nodiscard]] const TransportPosition& getTime(int lane) const {
        return clocks.getPosition(getMode(lane));
    }

    /// Returns `liveSources`, with each modulator of `lane` evaluated at `seconds`.
    [[nodiscard]] SourceValues computeSources(int lane, double seconds) const;

    [[nodiscard]] LaneSettings getSettings(int lane, const SourceValues& sources,
                                           const std::optional<Trigger>& trigger) const;

    /// In every mode the pins count from the start of the song, unless they count from `trigger` or, with a
    /// rate in Note mode, from the note.
    [[nodiscard]] LanePoint getPoint(int lane, const SourceValues& sources,
                                     const std::optional<Trigger>& trigger) const;

    [[nodiscard]] LaneState getState(int lane) const { return states.empty() ? LaneState{} : states[lane]; }
    [[nodiscard]] LaneCurve getCurve(int lane, const SourceValues& sources) const {
        return {getSettings(lane, sources, getState(lane).trigger), getState(lane).octaveOffsets,
                getState(lane).pinPassOffset};
    }

    /// As LaneCurve::read, for the left channel.
    void read(int lane, const SourceValues& sources, double fromSeconds, double toSeconds, float* out,
              int count, int octave = -1) const;

    /// Both channels of the lane's noise at `seconds`, which Hold samples.
    [[nodiscard]] std::array<float, 2> computeNoise(int lane, double seconds) const;

    [[nodiscard]] float computeValueFromSources(int lane, const SourceValues& sources, double seconds) const;
    [[nodiscard]] float computeValue(int lane, double seconds) const {
        return computeValueFromSources(lane, computeSources(lane, seconds), seconds);
    }
};

} // namespace octadrift
