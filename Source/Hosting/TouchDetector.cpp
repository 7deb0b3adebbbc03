#include "Hosting/TouchDetector.h"

#include <algorithm>
#include <cmath>

namespace octadrift {

bool TouchDetector::recordSend(float value) {
    constexpr auto relaxed = std::memory_order_relaxed;
    if (value == sentValue.load(relaxed) || isHeld())
        return false;
    sentValue.store(value, relaxed);
    reportedValue.store(value, relaxed);
    Range& range = sentRanges[0];
    range.min.store(std::min(range.min.load(relaxed), value), relaxed);
    range.max.store(std::max(range.max.load(relaxed), value), relaxed);
    return true;
}

bool TouchDetector::isRecentlySent(float value) const {
    constexpr float roundingTolerance = 0.01F;
    return std::ranges::any_of(sentRanges, [value](const Range& range) {
        return value >= range.min - roundingTolerance && value <= range.max + roundingTolerance;
    });
}

bool TouchDetector::recordReport(float value, bool mayBeEdit) {
    constexpr float minChange = 1e-5F;
    const bool hasChanged = std::abs(value - reportedValue.exchange(value)) > minChange;
    if (!hasChanged || !mayBeEdit || (holdTicks == 0 && isRecentlySent(value)))
        return false;
    sentValue = value;
    holdTicks = ticksPerPeriod;
    return true;
}

void TouchDetector::advanceTime() {
    if (holdTicks > 0)
        --holdTicks;
    tickCount = (tickCount + 1) % ticksPerPeriod;
    if (tickCount > 0)
        return;
    sentRanges[1].min = sentRanges[0].min.exchange(Range().min);
    sentRanges[1].max = sentRanges[0].max.exchange(Range().max);
}

void TouchDetector::release() {
    isInGesture = false;
    holdTicks = 0;
}

} // namespace octadrift
