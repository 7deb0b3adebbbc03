#pragma once

#include <cstdint>
#include <span>

namespace octadrift::test {

/// The parameter IDs of the probe. Its output is `level` times its delayed input, plus `signal`, plus
/// `sidechain` times the left sidechain. The synthesiser's input is 0.125 for each held note.
namespace probeParam {
inline constexpr std::uint32_t level = 0, signal = 1, sidechain = 2;
inline constexpr std::uint32_t latency = 3; ///< 1 is `maxProbeLatencySamples`.
inline constexpr std::uint32_t nan = 4;     ///< Above 0.5, the output is NaN.
inline constexpr std::uint32_t echo =
    5; ///< Above 0.5, `signal` is reported back, rounded and inside a gesture.
inline constexpr std::uint32_t meter = 6; ///< Read-only.
inline constexpr std::uint32_t firstSpare = 7, count = firstSpare + 16;
} // namespace probeParam

inline constexpr int maxProbeLatencySamples = 4096;

/// What the tests can do to an instance of the probe, a VST3 that records what it receives.
class ProbeControl {
public:
    struct Record {
        enum class Type : std::uint8_t { parameter, noteOn, noteOff, sysEx };

        Type type;
        std::int64_t songSample;
        std::uint32_t id; ///< A parameter ID, a note number or a byte count.
        double value;
    };
    struct Context {
        bool isOffline = false, isPlaying = false;
        double bpm = 0.0, sampleRate = 0.0;
    };

    /// Acts as a user who turns a knob in the editor.
    virtual void turnKnob(std::uint32_t id, double value) = 0;
    [[nodiscard]] virtual double getValue(std::uint32_t id) const = 0;
    [[nodiscard]] virtual std::span<const Record> getRecords() const = 0;
    [[nodiscard]] virtual Context getContext() const = 0;
    [[nodiscard]] virtual bool hasView() const = 0;

protected:
    ~ProbeControl() = default;
};

} // namespace octadrift::test
