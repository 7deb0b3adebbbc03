#include "Engine/Modulation/LaneGraph.h"
#include "Model/LaneQueries.h"

#include <algorithm>
#include <numeric>

namespace octadrift {
namespace {

using LaneAdjacency = std::array<LaneSet, laneCount>; ///< For each lane, the lanes routed to it.

/// Returns `lanes` plus their direct and indirect modulators among `allowed`.
LaneSet addModulators(LaneSet lanes, const LaneAdjacency& edges, LaneSet allowed = LaneSet().set()) {
    for (int pass = 1; pass < laneCount; ++pass)
        for (int lane = 0; lane < laneCount; ++lane)
            lanes |= lanes[lane] ? edges[lane] & allowed : LaneSet();
    return lanes;
}

bool isOnlyOctavesModulated(int oscillator, const ParameterValues& values, const Routes& routes) {
    const Param octaves = getNoiseParam(getOscGenerator(oscillator), NoiseKey::octaves);
    bool isModulated = false;
    for (const Route& route : routes) {
        if (!route.isConnected() || isMacro(route.source))
            continue;
        if (route.target == octaves)
            isModulated |= isPerVoice(route.source, values);
        else if (getParameterSpec(route.target).affectsCycle &&
                 getParameterSpec(route.target).section == getParameterSpec(octaves).section)
            return false;
    }
    return isModulated;
}

} // namespace

LaneGraph LaneGraph::build(const ParameterValues& values, const Routes& routes) {
    LaneGraph graph;
    LaneSet noteMode;
    for (int lane = 0; lane < laneCount; ++lane) {
        noteMode[lane] = isPerVoice(getLaneSource(lane), values);
        graph.shared[lane] = values.as<bool>(getLaneParam(lane, LaneKey::cv)) || sendsMidi(values, lane);
    }
    graph.atAudioRate = graph.shared;
    if (values.as<bool>(Param::notes))
        graph.shared.set(values.as<std::size_t>(Param::notesLane) - 1)
            .set(values.as<std::size_t>(Param::notesRhythmLane) - 1);
    graph.used = graph.shared;

    LaneAdjacency edges;
    for (const Route& route : routes) {
        if (!route.isConnected())
            continue;
        const ParameterSpec& target = getParameterSpec(route.target);
        const Source targetOwner = getInfo(target.section).affectedSource;
        const bool isVoiceRoute = isPerVoice(route.source, values) && target.scope == Scope::voice;
        graph.voicesOwnCycles |= isVoiceRoute && target.affectsCycle && !isLane(targetOwner);
        const LaneSet lane = isLane(route.source) ? 1U << toIndex(route.source) : 0U;
        graph.used |= lane;
        if (isLane(targetOwner))
            edges[toIndex(targetOwner)] |= lane;
        else if (isVoiceRoute)
            graph.perVoice |= lane;
        else
            graph.shared |= lane;
        graph.atAudioRate |= target.isAudioRate ? lane : LaneSet();
        graph.modulatesBed |= target.section == Section::bed && target.affectsCycle ? lane : LaneSet();
    }
    if (graph.voicesOwnCycles)
        for (int oscillator = 0; oscillator < oscillatorCount; ++oscillator)
            graph.modulatesOnlyOctaves[oscillator] = isOnlyOctavesModulated(oscillator, values, routes);
    if (values.as<bool>(Param::wobble)) {
        // The wobble has its own player for the lane, so only that lane's modulators have to run in the bank.
        const int lane = values.as<int>(Param::wobbleLane) - 1;
        graph.used.set(lane);
        graph.shared |= edges[lane];
    }

    graph.perVoice = addModulators(graph.perVoice, edges, noteMode);
    for (int lane = 0; lane < laneCount; ++lane) {
        graph.shared |= graph.perVoice[lane] ? edges[lane] & ~noteMode : LaneSet();
        graph.modulators[lane] = addModulators(edges[lane], edges);
    }
    graph.shared = addModulators(graph.shared, edges);
    graph.modulatesBed = addModulators(graph.modulatesBed, edges);
    std::iota(graph.order.begin(), graph.order.end(), 0);
    std::sort(graph.order.begin(), graph.order.end(), [&graph](int a, int b) {
        return std::pair(graph.modulators[a].count(), a) < std::pair(graph.modulators[b].count(), b);
    });
    return graph;
}

} // namespace octadrift
