#include "Gui/Timeline/TimeAxis.h"

#include "Model/Pins.h"

#include "Noise/Position.h"

namespace octadrift {

void TimeAxis::followPlayHead(double playHeadBeat, int columnCount) {
    constexpr double playHeadFraction = 0.35;
    if (!isFollowing)
        return;
    firstBeat = std::max(playHeadBeat - playHeadFraction * beatsInView, std::min(playHeadBeat, 0.0));
    if (columnCount > 0)
        firstBeat = std::floor(firstBeat / beatsInView * columnCount) * beatsInView / columnCount;
}

void TimeAxis::scroll(double beats) {
    firstBeat = std::clamp(firstBeat + beats, std::min(firstBeat, 0.0), std::max(firstBeat, maxPinBeat));
    isFollowing = false;
}

void TimeAxis::zoom(double factor, std::optional<float> anchorX) {
    const double previousBeatsInView =
        std::exchange(beatsInView, std::clamp(beatsInView * factor, minBeatsInView, maxBeatsInView));
    if (anchorX || !isFollowing)
        scroll((previousBeatsInView - beatsInView) * (anchorX ? *anchorX / static_cast<float>(width) : 0.5F));
}

void TimeAxis::zoomToInclude(double lastBeat) {
    constexpr double maxBeats = 256.0, marginFactor = 1.15;
    if (lastBeat <= maxBeats)
        beatsInView = std::max(beatsInView, marginFactor * lastBeat);
}

int TimeAxis::getBarsPerLabel() const {
    int barCount = 1;
    while (beatsInView / (barCount * bars.findBarAt(firstBeat).lengthBeats) > 24.0)
        barCount *= 2;
    return barCount;
}

std::optional<double> TimeAxis::getSubdivisionBeats() const {
    const double beats = std::exp2(std::ceil(std::log2(beatsInView / 40.0)));
    return beats <= 1.0 ? std::optional(beats) : std::nullopt;
}

double TimeAxis::findNearestBarLine(double beat, int barStride) const {
    const auto previousBarIndex =
        static_cast<int>(floorDivide(bars.findBarAt(beat).index, barStride)) * barStride;
    const double from = bars.getBar(previousBarIndex).startBeat;
    const double to = bars.getBar(previousBarIndex + barStride).startBeat;
    return std::max(beat - from < to - beat ? from : to, 0.0);
}

juce::Range<double> TimeAxis::selectRange(float fromX, float toX, bool isFinest) const {
    const bool isFine = isFinest || beatsInView <= 2.0 * bars.findBarAt(firstBeat).lengthBeats;
    const double stepBeats = isFinest ? 0.25 : 1.0;
    const auto snapToBeat = [&](float x) {
        return isFine ? std::max(std::round(xToBeat(x) / stepBeats), 0.0) * stepBeats
                      : findNearestBarLine(xToBeat(x), getBarsPerLabel());
    };
    if (const auto range = juce::Range<double>::between(snapToBeat(fromX), snapToBeat(toX)); !range.isEmpty())
        return range;
    const double beat = std::max(xToBeat(toX), 0.0);
    const Bar unit = isFine ? Bar{0, 0.0, stepBeats}.extrapolateTo(beat) : bars.findBarAt(beat);
    return {unit.startBeat, unit.getEndBeat()};
}

double TimeAxis::snapToGrid(double beat) const {
    const std::optional<double> step = getSubdivisionBeats();
    if (!step)
        return findNearestBarLine(beat, std::max(getBarsPerLabel() / 2, 1));
    const Bar bar = bars.findBarAt(beat);
    return std::clamp(bar.startBeat + std::round((beat - bar.startBeat) / *step) * *step, 0.0,
                      std::max(bar.getEndBeat(), 0.0));
}

} // namespace octadrift
