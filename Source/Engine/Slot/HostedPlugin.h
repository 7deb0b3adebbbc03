#pragma once

#include "Dsp/Signal.h"
#include "Engine/Notes/Midi.h"
#include "Engine/Time/BarGrid.h"
#include "Engine/Time/TransportPosition.h"
#include "Model/Param.h"

#include <span>

namespace octadrift {

/// A longer latency is compensated and reported only up to this limit, which is 2.7 s at 48 kHz.
inline constexpr int maxHostedLatencySamples = 130000;

/// The value for one mapping in one control block.
struct MappedValue {
    std::uint64_t key = 0; ///< See MappingKeys.
    float value = 0.0F;
    float unmodulatedValue = 0.0F; ///< The hosted parameter returns to this when its mapping is removed.
};

/// The input of one call of `HostedPlugin::process`, which lies within one control block.
struct HostedBlock {
    StereoSpan audio;                      ///< Processed in place. Both channels are set.
    std::array<const float*, 2> sidechain; ///< Null if the product has none.
    int sampleCount;
    std::span<const TimedMidi> midi;
    TransportPosition position;
    Bar bar;
    bool isPlaying;
};

/// Another maker's plug-in, as the engine sees it. The engine calls it on the audio thread.
class HostedPlugin {
public:
    virtual ~HostedPlugin() = default;

    /// Called at the start of each control block. Sends the values that have changed.
    virtual void setMappedValues(const std::array<MappedValue, mappingCount>& values) = 0;
    /// Queues a System Exclusive message for the next call of `process`.
    virtual void addSysEx(std::span<const std::uint8_t> message) = 0;
    virtual void process(const HostedBlock& block) = 0;

    /// From 0 to `maxHostedLatencySamples`.
    [[nodiscard]] virtual int getLatencySamples() const = 0;
    /// True if its output is added to the signal, and false if it replaces the signal.
    [[nodiscard]] virtual bool isInstrument() const = 0;
    /// An edit in its editor reaches its state only through `process`, so it then runs even while it is off.
    [[nodiscard]] virtual bool isEditorOpen() const = 0;
};

} // namespace octadrift
