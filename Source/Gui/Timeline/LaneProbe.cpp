#include "Gui/Timeline/LaneProbe.h"

namespace octadrift {

bool LaneProbe::update(const Preview& preview, int lane, const TransportPosition& position,
                       const TimeAxis& axis) {
    // The count is prime, so that the points do not all fall on a synced lane's zero crossings.
    constexpr int pointCount = 23;
    const auto readValues = [&] {
        const double startSeconds = (firstBeat - position.beats) / position.beatsPerSecond;
        const double stepSeconds = axis.beatsInView / position.beatsPerSecond / pointCount;
        // A sparse lane may be at rest at every point, but its first octave is not.
        std::vector<float> result = preview.readLane(lane, startSeconds, stepSeconds, pointCount);
        const std::vector<float> firstOctave =
            preview.readLane(lane, startSeconds, stepSeconds, pointCount, /*octave=*/0);
        result.insert(result.end(), firstOctave.begin(), firstOctave.end());
        return result;
    };
    const bool isUnchanged =
        std::ranges::equal(readValues(), values, [](float a, float b) { return std::abs(a - b) < 1e-3F; });
    // The points stay while half of them are in view, so that a slow change adds up until it is detected.
    if (!isUnchanged || std::abs(axis.firstBeat - firstBeat) > 0.5 * axis.beatsInView) {
        firstBeat = axis.firstBeat;
        values = readValues();
    }
    return isUnchanged;
}

} // namespace octadrift
