#include "Engine/Modulation/LaneBank.h"

namespace octadrift {

void LaneBank::stop() {
    forEachLane(runningLanes, [this](int lane) { players[lane].stop(); });
    runningLanes.reset();
}

void LaneBank::advance(LaneSet requested, const LaneContext& context, ModulationSources& sources) {
    restarted = false;
    if (requested.none())
        return stop();
    forEachLane(runningLanes & ~requested, [this](int lane) { players[lane].stop(); });
    runningLanes = requested;
    bool hasExtended = false;
    forEachLane(requested, [&](int lane) {
        restarted |= players[lane].beginControlBlock(lane, context, sources, /*shouldFade=*/true);
        sources.newest[lane] = players[lane].lane.getNewestPoint();
        hasExtended |= players[lane].needsBatch();
    });

    // Each lane computes one batch per iteration, so that it reads its modulators at the end of its own
    // batch.
    while (hasExtended) {
        hasExtended = false;
        for (const int lane : context.graph.order) {
            if (players[lane].computeBatchIfNeeded(context, sources.newest)) {
                sources.newest[lane] = players[lane].lane.getNewestPoint();
                hasExtended = true;
            }
        }
    }

    forEachLane(requested, [&](int lane) {
        sources.current[lane] = players[lane].lane.endControlBlock(players[lane].endSeconds);
        if (context.graph.atAudioRate[lane])
            sources.signals[lane] = players[lane].render(context.controlBlock, signals[lane]);
    });
}

LaneSet LaneBank::getHandoverLanes(const ParameterValues& values) const {
    LaneSet handoverLanes;
    forEachLane(runningLanes, [&](int lane) {
        handoverLanes[lane] = !isPerVoice(getLaneSource(lane), values) &&
                              (players[lane].mode == LaneMode::note || players[lane].isFadingIn());
    });
    return handoverLanes;
}

void LaneBank::readUnfaded(const LaneGraph& graph, const ControlBlock& controlBlock,
                           ModulationSources& sources) {
    for (int lane = 0; lane < laneCount; ++lane) {
        if (!players[lane].isFadingIn())
            continue;
        sources.current[lane] = players[lane].lane.getUnfadedValue(players[lane].endSeconds);
        if (graph.atAudioRate[lane])
            sources.signals[lane] =
                players[lane].render(controlBlock, unfadedSignals[lane], /*unfaded=*/true);
    }
}

} // namespace octadrift
