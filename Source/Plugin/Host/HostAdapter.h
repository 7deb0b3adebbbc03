#pragma once

#include "Engine/Engine.h"
#include "Plugin/Host/TransportFollower.h"

namespace octadrift {

/// Drives an engine for a host. Converts the host's transport, loop and reset reports to consistent
/// positions, so that the engine is independent of hosts and plug-in formats. For the audio thread only.
class HostAdapter {
public:
    struct Block {
        int length = 0;
        HostPosition position;
        bool isOffline = false;
        bool wasReset = false;        ///< The host has called `reset` since the last block.
        int hostedLatencySamples = 0; ///< The hosted plug-in's part of the latency that the host was told.
    };

    HostAdapter(Engine& targetEngine, HostTraits hostTraits)
        : engine(targetEngine), traits(hostTraits), transport(targetEngine.getClock(), hostTraits) {}

    void prepare(double sampleRate);
    /// Queues `position` for index `sample` of the next block, for a host that sends timed position events.
    /// Call in time order, before `beginBlock`.
    void queuePosition(int sample, const HostPosition& position);

    /// Call once per host block, before the calls of `render` and any MIDI events between them.
    /// Returns true if the block starts a bounce.
    bool beginBlock(const Block& block);
    /// Renders [startSample, endSample), split at each queued position and at the loop's end.
    void render(const AudioBlock& audio, int startSample, int endSample);

    [[nodiscard]] const TransportClock& getClock() const { return engine.getClock(); }
    void fillSnapshot(Snapshot& snapshot) const;

private:
    struct TimedPosition {
        int sample = 0;
        HostPosition position;
    };

    /// Returns true if the block starts a bounce.
    bool handleResets(const Block& block, bool isPlaying);
    void applyPosition(const HostPosition& position);
    /// Returns the index after `startSample` at which the host's loop ends, or `blockLength` if the loop does
    /// not end within the block.
    [[nodiscard]] int findLoopWrapSample(int startSample) const;

    Engine& engine;
    HostTraits traits;
    TransportFollower transport;

    std::array<TimedPosition, 16> positionQueue;
    std::size_t queuedCount = 0;
    std::size_t appliedCount = 0;
    std::optional<HostPosition::Loop> loop;
    int blockLength = 0;
    int wrapSample = 0;

    bool wasOffline = false;
    bool wasPlaying = false;
    bool hasBounced = false; ///< Since the host went offline.
};

} // namespace octadrift
