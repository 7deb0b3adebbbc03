#pragma once

#include <array>
#include <atomic>

namespace octadrift {

/// Distinguishes the user's edits of one hosted parameter from the plug-in's echoes of the values that it was
/// sent. An echo may be late and rounded, so a report within the range of the recent values counts as one.
/// Any thread may call it, with no lock. Values are a HostedParameter's positions.
class TouchDetector {
public:
    /// The interval at which the owner calls `advanceTime`.
    static constexpr int tickMilliseconds = 50;

    /// Returns true, and records `value`, if it must be sent: it is new, and the user is not turning the
    /// parameter.
    bool recordSend(float value);
    /// Makes the next value count as new, for a plug-in that has restarted.
    void resetSentValue() { sentValue = noValue; }

    /// Returns true if the plug-in's report of `value` is an edit. Pass false for `mayBeEdit` if it cannot be
    /// one.
    bool recordReport(float value, bool mayBeEdit);
    void setInGesture(bool isStarting) { isInGesture = isStarting; }

    void advanceTime();
    /// Ends the user's gesture, for an editor that has closed.
    void release();
    [[nodiscard]] bool isHeld() const { return isInGesture || holdTicks > 0; }

private:
    static constexpr float noValue = -1.0F;
    /// An edit holds the parameter for this long, which lets the new value reach the audio thread. A sent
    /// value counts as recent for one or two of these periods.
    static constexpr int ticksPerPeriod = 5;

    struct Range {
        std::atomic<float> min = 2.0F, max = noValue;
    };

    [[nodiscard]] bool isRecentlySent(float value) const;

    std::atomic<float> sentValue = noValue, reportedValue = noValue;
    std::array<Range, 2> sentRanges; ///< The current period's, then the previous one's.
    std::atomic<int> holdTicks = 0;
    std::atomic<bool> isInGesture = false;
    int tickCount = 0;
};

} // namespace octadrift
