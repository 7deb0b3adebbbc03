#pragma once

#include "Engine/Modulation/LaneGraph.h"
#include "Engine/Modulation/Routing.h"
#include "Engine/Notes/Midi.h"
#include "Engine/Time/ControlBlock.h"

namespace octadrift {

/// Sends the lanes as MIDI controllers, pitch bend or channel pressure. A token bucket limits their total to
/// 500 messages per second, half the bandwidth of a MIDI cable.
class CcOutput {
public:
    /// Keeps the last messages, so that a bend is still released.
    void reset();
    void beginBlock() { eventCount = 0; }

    /// Queues the messages that are due at the start of a control block, which is `sample` samples into the
    /// host's block.
    void sendMessages(const ParameterValues& values, const ModulationSources& sources,
                      const ControlBlock& controlBlock, int sample);

    /// For a few seconds, sends only `lane`, also while the host is stopped, so that a MIDI learn receives
    /// it.
    void sendAlone(int lane);

    /// The lanes that have sent a message in the last moment.
    [[nodiscard]] LaneSet getSendingLanes() const;
    [[nodiscard]] std::span<const TimedMidi> getEvents() const { return {eventList.data(), eventCount}; }

private:
    /// A destination and its value. A change in any member causes a send.
    struct Message {
        int channel = 0;
        MessageKind kind = MessageKind::cc;
        int controller = 0;
        bool is14Bit = false;
        int value = 0;
        bool operator==(const Message&) const = default;
    };

    /// The token bucket's capacity: enough for four lanes to send a 14-bit value at once.
    static constexpr double maxBurstMessages = 8.0;

    static Message makeMessage(const ParameterValues& values, int lane, float laneValue);
    /// Makes each lane send its next value, even if that is unchanged.
    void invalidateSentValues();
    /// Returns false, and sends nothing, if the token bucket or the list of events is exhausted.
    bool trySend(const Message& message, int sample);
    /// Returns bend or pressure to rest once the lane no longer sends it. Returns false if that must wait.
    bool tryRelease(int lane, int sample);

    /// Sized for the command line's longest block at its lowest sample rate.
    std::array<TimedMidi, 4096> eventList{};
    std::size_t eventCount = 0;
    std::array<Message, laneCount> lastSent;
    double tokens = maxBurstMessages;
    int nextLane = 0;
    int soloLane = 0;
    double soloEndSeconds = 0.0, elapsedSeconds = 0.0;
    std::array<std::optional<double>, laneCount> sendSeconds;
    bool wasPlaying = false;
    bool isOff = false; ///< No lane sends MIDI, or has a message to release.
};

/// Sends the lanes to the auxiliary outputs. Each output is silent unless its lane's CV switch is on.
class CvOutput {
public:
    void prepareControlBlock(const ParameterValues& values, const ModulationSources& sources,
                             const ControlBlock& controlBlock);
    void write(int lane, int offset, float* out, int count) const;

private:
    std::array<Smoother, laneCount> gates;
    std::array<Signal, laneCount> voltages;
    std::array<float, laneCount> lastValues{};
    bool isOff = false; ///< Every gate has settled at 0.
};

} // namespace octadrift
