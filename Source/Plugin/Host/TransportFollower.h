#pragma once

#include "Engine/Time/TransportClock.h"
#include "Plugin/Host/BarTracker.h"
#include "Plugin/Host/BeatEstimator.h"

namespace octadrift {

/// The host-specific behaviours that need a workaround.
struct HostTraits {
    /// The host reports its position only on a change, as in LV2, so a small offset is never reported twice.
    bool reportsOnlyChanges = false;
    /// Ardour's position already includes the plug-in's latency, its beats are rounded to ticks, and its bar
    /// start field holds four times the bar number.
    bool isArdour = false;
};

/// Synchronises a TransportClock with the host's position reports, which may be partial, rounded or
/// infrequent.
class TransportFollower {
public:
    TransportFollower(TransportClock& targetClock, HostTraits hostTraits)
        : clock(targetClock), traits(hostTraits) {}

    /// Treats the next reported position as a jump. If the host has never reported one, locates to 0.
    void restart();
    /// Sets the tempo, play state, position and bars of the clock from `report`. `fallbackBpm` applies until
    /// the host has reported a tempo.
    void applyReport(const HostPosition& report, double fallbackBpm);
    /// Jumps back by `loopBeats`, for a host that does not split its block at the loop's end.
    void wrapLoop(double loopBeats);

    /// The host's play head position, if the transport is stopped.
    [[nodiscard]] std::optional<TransportPosition> getStoppedPosition() const;

    [[nodiscard]] bool hasHostTempo() const { return hostBpm.has_value(); }

private:
    /// Distinguishes a real offset from the host's position, which is constant or large, from rounding error,
    /// which varies between reports.
    class OffsetDetector {
    public:
        bool isSignificant(double errorSeconds, double samplePeriod);

    private:
        double lastError = 0.0;
        int repeatCount = 0;
    };

    void updatePlayState(bool isPlaying);
    void applyJump(const TransportPosition& current, const TransportPosition& expected,
                   double beatErrorSeconds);
    /// With no jump, true if the beats' difference of `errorSeconds` is not the host's rounding error.
    [[nodiscard]] bool shouldCorrectBeats(double errorSeconds, bool hasTempoChanged);
    [[nodiscard]] bool haveSecondsJumped(double hostSeconds);
    [[nodiscard]] double removeRounding(const TransportPosition& reported);
    void updateBars(const HostPosition& host, double beat, bool isContinuous);

    TransportClock& clock;
    HostTraits traits;
    BeatEstimator estimator;
    BarTracker barTracker;
    OffsetDetector secondsDetector, beatsDetector;
    std::optional<double> hostBpm;
    std::optional<TransportPosition> stoppedPosition;
    bool needsPosition = true; ///< The next reported position counts as a jump.
    bool hasHostPosition = false;
    bool hasWrapped = false; ///< `wrapLoop` has run since the last reported position.

    int tickAlignedReportCount = 0; ///< -1 after a report that was not aligned to a tick.
    /// The mean of beats minus seconds times the tempo, since the last jump or change of tempo.
    double meanOffset = 0.0;
    int offsetCount = 0;

    std::optional<int> firstBarNumber, lastBarNumber; ///< In Ardour's numbering.
};

} // namespace octadrift
