#pragma once

#include "Engine/Preview.h"
#include "Gui/Timeline/TimeAxis.h"

namespace octadrift {

/// Detects whether a lane's curve over a timeline has changed, from a few of its values. That covers every
/// cause, such as a live source, a change of tempo, or a lane that is off the curve.
class LaneProbe {
public:
    /// Returns true if the curve is as it was. `position` is the time of the snapshot on `axis`.
    bool update(const Preview& preview, int lane, const TransportPosition& position, const TimeAxis& axis);

private:
    std::vector<float> values;
    double firstBeat = 0.0;
};

} // namespace octadrift
