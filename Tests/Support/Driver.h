#pragma once

#include "Plugin/Host/HostAdapter.h"

#include <memory>
#include <vector>

namespace octadrift::test {

/// A decoded control change.
struct CcMessage {
    int sample;  ///< The offset in the host's block.
    int channel; ///< 1 to 16.
    int controller;
    int value;
};

/// Runs the real processor under a RealtimeGuard, or only its engine in a build without JUCE.
class Driver {
public:
    static std::unique_ptr<Driver> create(const Patch& patch, double sampleRate, int inputCount,
                                          int outputCount);
    virtual ~Driver() = default;

    virtual void setPatch(const Patch& patch) = 0;
    /// Processes one block, and replaces `ccMessages` with the block's CC output.
    virtual void process(const AudioBlock& block, int sampleCount, const HostPosition& position,
                         const std::vector<TimedMidi>& events, std::vector<CcMessage>& ccMessages) = 0;
    /// The note-on and note-off output of the most recent block.
    std::vector<TimedMidi> noteMessages;
    /// Its pitch bend and channel pressure output.
    std::vector<TimedMidi> expressionMessages;
    virtual void sendLaneAlone(int lane) = 0;

    /// Simulates a host's `reset` call during real-time playback.
    virtual void reset() = 0;
    virtual PluginExchange& getPluginExchange() = 0;
    [[nodiscard]] virtual Snapshot getSnapshot() = 0;
    [[nodiscard]] virtual int getLatencySamples() const = 0;
};

} // namespace octadrift::test
