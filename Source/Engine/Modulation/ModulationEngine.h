#pragma once

#include "Engine/AudioBlock.h"
#include "Engine/Modulation/LaneOutputs.h"
#include "Engine/Notes/MelodyPlayer.h"
#include "Engine/Snapshot.h"
#include "Engine/Time/TransportClock.h"

namespace octadrift {

/// Everything that moves with the song position: the transport clock and its control blocks, the routing, the
/// lanes, the melody, and the CC and CV outputs. It processes no audio.
///
/// For each control block, call `startControlBlock`, write the product's own sources, and call
/// `advanceLanes`.
class ModulationEngine {
public:
    explicit ModulationEngine(Product product);

    void prepare(double sampleRate);
    /// Stops the lanes and the melody, and restarts the free clock.
    void restart();
    /// Starts from the free clock, note and triggers of `snapshot`, with the live sources frozen at its
    /// values, so that an export matches what the editor draws.
    void resumeFrom(const Snapshot& snapshot);
    void setPatch(const Patch& patch) { routing.setPatch(patch); }
    void sendLaneAlone(int lane) { ccOutput.sendAlone(lane); }
    void setRenderLoop(const LoopRange& loop) { controlBlock.renderLoop = loop; }

    /// Call once per host block. Clears the previous block's MIDI output.
    void beginBlock();
    /// Reads the clock and smooths the patch. Call it when `getRemainingSampleCount` is 0.
    void startControlBlock();
    /// Runs the shared lanes and their outputs. `sample` is the control block's index in the host block.
    void advanceLanes(int sample);
    /// Computes the melody's notes that are due at `sample`. Returns the sample count until the next call.
    int advanceMelody(const HeldKeys& keys, int sample);
    /// Writes the CV of the `count` samples from `startSample` to `block`, and moves the clock past them.
    void finishSamples(const AudioBlock& block, int startSample, int count);
    /// Ends a control block that began before a transport jump. Returns the number of its samples that were
    /// not yet output, or 0 if there was no jump.
    int endStaleControlBlock();

    [[nodiscard]] const ControlBlock& getControlBlock() const { return controlBlock; }
    [[nodiscard]] int getRemainingSampleCount() const {
        return controlBlock.sampleCount - controlBlockPosition;
    }
    /// The index of the next sample within the control block. At 0, the control block has not begun.
    [[nodiscard]] int getControlBlockOffset() const {
        return getRemainingSampleCount() == 0 ? 0 : controlBlockPosition;
    }
    /// False from a restart until the first control block.
    [[nodiscard]] bool hasStarted() const { return !isFirstBlockPending; }
    /// True after `resumeFrom`. The product must then leave its sources unchanged.
    [[nodiscard]] bool hasFrozenSources() const { return areSourcesFrozen; }

    [[nodiscard]] const Patch& getPatch() const { return routing.getPatch(); }
    [[nodiscard]] const Routing& getRouting() const { return routing; }
    [[nodiscard]] const LaneGraph& getGraph() const { return graph; }
    [[nodiscard]] const LaneBank& getLanes() const { return lanes; }
    [[nodiscard]] LaneContext getLaneContext() const {
        return {routing, graph, controlBlock, {controlBlock.song, controlBlock.free, latestNote}, triggers};
    }
    /// Returns the sources without the crossfade that the lanes make after a jump.
    [[nodiscard]] ModulationSources computeUnfadedSources();
    /// The CC messages that the lanes generated during the current host block.
    [[nodiscard]] std::span<const TimedMidi> getCcMessages() const { return ccOutput.getEvents(); }
    void fillSnapshot(Snapshot& snapshot) const;

    // The host steers the clock. The product and the notes write the rest.
    TransportClock clock;
    ModulationSources sources;
    TriggerQueue triggers;
    NoteClock latestNote;
    MelodyPlayer melody;

private:
    void applyPatchChange();
    /// Sets the control block's length so that it ends on a multiple of the full length on the song's
    /// timeline.
    void alignControlBlock();

    Routing routing;
    LaneGraph graph;
    std::optional<std::uint32_t> graphRevision;
    LaneBank lanes;
    CcOutput ccOutput;
    CvOutput cvOutput;
    ControlBlock controlBlock;
    int controlBlockPosition = 0;
    bool areSourcesFrozen = false;
    bool isFirstBlockPending = true;
};

} // namespace octadrift
