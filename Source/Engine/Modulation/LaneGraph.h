#pragma once

#include "Model/Patch.h"

#include <bit>
#include <bitset>

namespace octadrift {

using LaneSet = std::bitset<laneCount>;

/// Calls `visit` with the index of each lane in `lanes`. The others cost nothing.
template <typename Visitor>
void forEachLane(LaneSet lanes, Visitor visit) {
    for (auto bits = lanes.to_ulong(); bits != 0; bits &= bits - 1)
        visit(std::countr_zero(bits));
}

/// True if each voice has its own value of the source.
inline bool isPerVoice(Source source, const ParameterValues& values) {
    if (isLane(source))
        return values.as<LaneMode>(getLaneParam(toIndex(source), LaneKey::mode)) == LaneMode::note;
    return source >= Source::env;
}

/// The dependencies between lanes, and their consumers. The engine, the outputs and the editor all use this
/// graph. A lane with no consumer is not computed.
struct LaneGraph {
    LaneSet used;     ///< Lanes that a route, the wobble, the melody, CC or CV reads.
    LaneSet shared;   ///< Lanes that run once for the whole instance.
    LaneSet perVoice; ///< Lanes that run in each voice.
    LaneSet atAudioRate;
    LaneSet modulatesBed; ///< Lanes that modulate the bed's noise or pitch.
    /// The lanes that modulate each lane, directly or indirectly.
    std::array<LaneSet, laneCount> modulators;
    /// Topological order: each lane follows its modulators.
    std::array<int, laneCount> order{};
    /// True if a per-voice route gives each voice its own cycle.
    bool voicesOwnCycles = false;
    /// For each oscillator: a per-voice route modulates its Octaves, and only macros modulate the rest of its
    /// cycle.
    std::array<bool, oscillatorCount> modulatesOnlyOctaves{};

    static LaneGraph build(const ParameterValues& values, const Routes& routes);
};

} // namespace octadrift
