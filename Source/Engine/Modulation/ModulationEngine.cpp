#include "Engine/Modulation/ModulationEngine.h"

#include <bit>
#include <cassert>

namespace octadrift {

ModulationEngine::ModulationEngine(Product product) : routing(Patch::createInit(product)) {
    prepareStatistics();
}

void ModulationEngine::prepare(double sampleRate) {
    // A control block lasts at most 1.5 ms. Below minSampleRate, one sample would outlast a lane's batch.
    constexpr double minSampleRate = 250.0;
    constexpr double minControlRateHz = 680.0;
    controlBlock.sampleRate = std::max(minSampleRate, sampleRate);
    controlBlock.samplePeriod = 1.0 / controlBlock.sampleRate;
    const double maxSampleCount =
        std::clamp<double>(controlBlock.sampleRate / minControlRateHz, 1, maxControlBlockSize);
    controlBlock.fullSampleCount = static_cast<int>(std::bit_floor(static_cast<unsigned>(maxSampleCount)));
    clock.setSampleRate(controlBlock.sampleRate);
}

void ModulationEngine::restart() {
    clock.setFreePosition(0.0, 0.0);
    lanes.stop();
    ccOutput.reset();
    melody.interrupt();
    sources = {};
    latestNote = {};
    triggers = {};
    controlBlock.sampleCount = 0;
    controlBlockPosition = 0;
    isFirstBlockPending = true;
}

void ModulationEngine::resumeFrom(const Snapshot& snapshot) {
    clock.setFreePosition(snapshot.free.seconds, snapshot.free.beats);
    latestNote = snapshot.note;
    latestNote.isNew = false;
    lanes.restoreTriggers(snapshot.lanes);
    sources.previous = sources.current = sources.newest = snapshot.sources;
    areSourcesFrozen = true;
}

void ModulationEngine::beginBlock() {
    if (isFirstBlockPending) {
        routing.jumpToPatch();
        applyPatchChange();
    }
    ccOutput.beginBlock();
    melody.beginBlock();
}

void ModulationEngine::applyPatchChange() {
    graph = LaneGraph::build(routing.getValues(), routing.getActiveConnections());
    for (int macro = 0; macro < macroCount; ++macro)
        sources.set(getMacroSource(macro), routing.getSmoother(getMacroParam(macro)));
}

void ModulationEngine::alignControlBlock() {
    const int fullCount = controlBlock.fullSampleCount;
    // Round to the nearest sample. With 0.5, rounding error would decide a position midway between two
    // samples.
    const std::int64_t songSample = floorToInt(controlBlock.song.seconds * controlBlock.sampleRate + 0.499);
    const int count = fullCount - static_cast<int>(songSample & (fullCount - 1));
    controlBlock.index = songSample >> std::countr_zero(static_cast<unsigned>(fullCount));
    if (count != controlBlock.sampleCount) {
        controlBlock.sampleCount = count;
        controlBlock.smoothingRate = Smoother::computeRate(controlBlock.getDurationSeconds());
    }
    controlBlockPosition = 0;
}

void ModulationEngine::startControlBlock() {
    assert(getRemainingSampleCount() == 0);
    controlBlock.isFirst = isFirstBlockPending;
    isFirstBlockPending = false;
    controlBlock.hasJumped = clock.consumeJump() && !controlBlock.isFirst;
    controlBlock.isPlaying = clock.isPlaying();
    controlBlock.song = clock.getOutputPosition();
    controlBlock.free = clock.getFreePosition();
    alignControlBlock();

    routing.advance(controlBlock.getDurationSeconds());
    controlBlock.hasPatchChanged = graphRevision != routing.getRevision();
    graphRevision = routing.getRevision();
    if (controlBlock.hasPatchChanged)
        applyPatchChange();
}

void ModulationEngine::advanceLanes(int sample) {
    triggers.advance(controlBlock);
    lanes.advance(graph.shared, getLaneContext(), sources);
    latestNote.advance(controlBlock);
    ccOutput.sendMessages(routing.getValues(), sources, controlBlock, sample);
    cvOutput.prepareControlBlock(routing.getValues(), sources, controlBlock);
}

int ModulationEngine::advanceMelody(const HeldKeys& keys, int sample) {
    // A note can be due before the next control block applies a patch change.
    if (graphRevision != routing.getRevision())
        applyPatchChange();
    const Clocks clocks{clock.getOutputPosition(), clock.getFreePosition(), latestNote};
    // Copy only the triggers: the melody reads the song-locked curve even if a Rate change has shifted a lane
    // off it.
    std::array<LaneState, laneCount> states;
    for (int lane = 0; lane < laneCount; ++lane)
        states[lane].trigger = lanes[lane].trigger;
    return melody.advance({routing, graph, clocks, sources.current, states}, clock, keys, sample);
}

void ModulationEngine::finishSamples(const AudioBlock& block, int startSample, int count) {
    assert(count > 0 && count <= getRemainingSampleCount());
    for (int lane = 0; lane < laneCount; ++lane) {
        if (block.cv[lane] == nullptr)
            continue;
        cvOutput.write(lane, controlBlockPosition, block.cv[lane] + startSample, count);
        if (block.cvRight[lane] != nullptr)
            cvOutput.write(lane, controlBlockPosition, block.cvRight[lane] + startSample, count);
    }
    clock.advance(count);
    controlBlockPosition += count;
}

int ModulationEngine::endStaleControlBlock() {
    if (!clock.hasJumped())
        return 0;
    const int remainingCount = getRemainingSampleCount();
    controlBlockPosition = controlBlock.sampleCount;
    return remainingCount;
}

ModulationSources ModulationEngine::computeUnfadedSources() {
    ModulationSources unfaded = sources;
    lanes.readUnfaded(graph, controlBlock, unfaded);
    return unfaded;
}

void ModulationEngine::fillSnapshot(Snapshot& snapshot) const {
    snapshot.song = clock.getOutputPosition();
    snapshot.free = clock.getFreePosition();
    snapshot.note = latestNote;
    snapshot.bars = clock.getBars();
    snapshot.sources = sources.current;
    snapshot.sendingLanes = ccOutput.getSendingLanes();
    for (int lane = 0; lane < laneCount; ++lane) {
        const LanePlayer& player = lanes[lane];
        snapshot.lanes[lane] = {.trigger = player.trigger};
        if (player.isRunning()) {
            snapshot.lanes[lane].octaveOffsets = player.lane.getCurve().octaveOffsets;
            snapshot.lanes[lane].pinPassOffset = player.lane.getCurve().pinPassOffset;
        }
        snapshot.offCurveLanes[lane] = player.isRunning() && player.lane.isUnlocked();
    }
}

} // namespace octadrift
