#pragma once

#include "Engine/Modulation/Corridor.h"
#include "Engine/Modulation/Routing.h"
#include "Engine/Modulation/TriggerQueue.h"
#include "Engine/Time/TransportPosition.h"
#include "Noise/Field.h"

#include <optional>

namespace octadrift {

/// A lane is tanh(laneDrive * z) of standard normal noise z. That keeps it within ±1, with a standard
/// deviation near 0.48.
inline constexpr float laneDrive = 0.62F;

/// Scales a lane to a target slope instead of a depth, for the wobble, whose pitch shift is the lane's slope.
struct SlopeTarget {
    double perSecond = 0.0; ///< The 95th percentile of the absolute slope.
    /// The typical rates at which other lanes modulate Offset, in cells per second, and Morph, in rows per
    /// second. Both add to the slope.
    double offsetRate = 0.0;
    double morphRate = 0.0;

    bool operator==(const SlopeTarget&) const = default;
};

/// The speed of a pin loop that is an LFO. At most one member is above 0.
struct PinClock {
    double syncBeats = 0.0;
    double rateHz = 0.0;

    bool operator==(const PinClock&) const = default;
    [[nodiscard]] bool isRunning() const { return syncBeats > 0.0 || rateHz > 0.0; }
};

/// Every input of a lane's value except time and Offset.
struct LaneSettings {
    NoiseSettings noise;
    LaneMode mode = LaneMode::song;
    bool isSynced = false;
    double speed = 1.0; ///< Cells per beat if `isSynced`, otherwise per second.
    double beatsPerSecond = 2.0;
    double loopBeats = 0.0;
    double loopStartBeats = 0.0;
    /// Set for a looped lane in Hz after a tempo change: the song time in seconds at which the looped segment
    /// begins. Each pass then starts on its beat, which can no longer be derived from seconds.
    std::optional<double> loopStartSeconds;
    float mutate = 0.0F;
    float sparsity = 0.0F;
    float variation = 0.0F;
    std::uint32_t variant = 0; ///< 0 while `variation` is.
    float depth = 1.0F;
    bool isUnipolar = false;
    int steps = 0;
    std::optional<SlopeTarget> slope;
    Corridor corridor;
    PinClock pinClock;
    std::optional<std::array<float, 2>> heldNoise; ///< If set, replaces the noise of each channel.

    /// In Note mode, `note` is hashed into the seed.
    static LaneSettings fromValues(const ModulatedValues& values, int lane, const TransportPosition& position,
                                   int note);
    /// Sets `corridor`, `pinClock` and `heldNoise`. The corridor refers to the pins of `patch`.
    void applyPinsAndHold(const Patch& patch, int lane, const std::optional<Trigger>& trigger);

    bool operator==(const LaneSettings&) const = default;
    /// False if a change to `other` needs a crossfade.
    [[nodiscard]] bool hasSameIdentity(const LaneSettings& other) const;
    [[nodiscard]] bool hasSameRate(const LaneSettings& other) const;
    /// True if the loop's position on the curve depends on the tempo.
    [[nodiscard]] bool loopsInSeconds() const { return loopBeats > 0.0 && !isSynced; }
    [[nodiscard]] bool hasDiscontinuities() const {
        return steps > 0 || (usesCurve(noise.kind) && noise.curve == Curve::step);
    }
    [[nodiscard]] double getCellsPerSecond() const { return isSynced ? speed * beatsPerSecond : speed; }
};

/// A transport position, with the lane's Offset and the beat on its pins' timeline at that position.
struct LanePoint {
    TransportPosition time;
    double offset = 0.0;
    double pinBeat = 0.0;
    double pinSeconds = 0.0; ///< From the same origin as `pinBeat`.

    [[nodiscard]] LanePoint advancedBy(double seconds) const {
        return {time.offsetBySeconds(seconds), offset, pinBeat + seconds * time.beatsPerSecond,
                pinSeconds + seconds};
    }
};

/// A lane as a pure function of time. The engine renders it, and the editor and exports draw it.
struct LaneCurve {
    LaneSettings settings;
    /// Each octave's offset from its song-locked position, in its own cells.
    PerOctave<double> octaveOffsets{};
    /// The pin loop's offset from its song-locked position, in passes.
    double pinPassOffset = 0.0;

    bool operator==(const LaneCurve&) const = default;

    /// Writes `count` evenly spaced points after `from`, of which the last is at `to`. If `octave` is 0 or
    /// more, writes only that octave's contribution. `out` needs `vectorPadding`.
    void read(LanePoint from, LanePoint to, int channel, float* out, int count, int octave = -1) const;

    /// As `read`, but writes only the looped noise, from -1 to 1, without Hold, Sparsity, corridor, steps,
    /// polarity or depth.
    void readNoise(LanePoint from, LanePoint to, int channel, float* out, int count, int octave = -1) const;

    /// Returns a curve with the settings `next`, whose octaves continue from their positions at `point`.
    [[nodiscard]] LaneCurve continueWithSettings(const LaneSettings& next, LanePoint point) const;
    [[nodiscard]] bool isLocked() const {
        return octaveOffsets == PerOctave<double>{} && pinPassOffset == 0.0;
    }
    /// The beat of the corridor at `point`, and its beats per second.
    [[nodiscard]] TransportPosition getCorridorPosition(const LanePoint& point) const;

    /// The RMS of the lane's slope, per second.
    [[nodiscard]] double computeRmsSlope() const;
    /// `target.perSecond`, limited to the slope that the lane can reach before it saturates.
    [[nodiscard]] double getAchievableSlope(const SlopeTarget& target) const;
};

} // namespace octadrift
