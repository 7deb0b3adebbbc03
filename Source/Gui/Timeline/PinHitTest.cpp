#include "Gui/Timeline/PinHitTest.h"

namespace octadrift {

namespace {

PinHit findNearestHandle(const PinLayout& layout, juce::Point<float> position) {
    PinHit nearest;
    float nearestDistance = pinHitRadius;
    for (int index = 0; index < layout.getPinCount(); ++index) {
        const juce::Line stem(layout.getHandlePosition(index, PinEdge::low),
                              layout.getHandlePosition(index, PinEdge::high));
        juce::Point<float> nearestStemPoint;
        // The stem's distance is penalised, so that the handles at its ends take priority.
        const float stemDistance = stem.getDistanceFromPoint(position, nearestStemPoint) +
                                   (stem.getLength() > 0.0F ? 0.5F * pinHitRadius : 0.0F);
        const float centreDistance = layout.getHandlePosition(index, PinEdge::both).getDistanceFrom(position);
        for (const auto& [edge, distance] : {std::pair(PinEdge::both, std::min(stemDistance, centreDistance)),
                                             {PinEdge::low, stem.getStart().getDistanceFrom(position)},
                                             {PinEdge::high, stem.getEnd().getDistanceFrom(position)}}) {
            if (distance < nearestDistance) {
                nearest = {PinHit::Target::handle, index, edge};
                nearestDistance = distance;
            }
        }
    }
    return nearest;
}

/// True if `y` is within `tolerancePixels` of the plot heights from `minHeight` to `maxHeight`.
bool isNearHeights(Timeline& timeline, float y, float minHeight, float maxHeight, float tolerancePixels) {
    return y > timeline.toPlotPoint(0.0, maxHeight).y - tolerancePixels &&
           y < timeline.toPlotPoint(0.0, minHeight).y + tolerancePixels;
}

/// Tests the curve over several pixel columns, so that a steep section can be hit too.
bool isOnLaneCurve(const PinLayout& layout, double beat, float y) {
    constexpr int marginColumnCount = 4;
    const Preview& preview = layout.session.getPreview();
    const TimeAxis& axis = layout.timeline.getAxis();
    const TransportPosition current = preview.getCorridorTime(layout.getLane());
    const double secondsPerPixel = axis.beatsInView / axis.width / current.beatsPerSecond;
    const double startSeconds =
        (beat - current.beats) / current.beatsPerSecond - marginColumnCount * secondsPerPixel;
    const std::vector<float> curve =
        preview.readLane(layout.getLane(), startSeconds, secondsPerPixel, 2 * marginColumnCount + 1);
    const LaneScale scale = layout.getScale();
    const auto [minHeight, maxHeight] = std::minmax(
        {scale.valueToHeight(std::ranges::min(curve)), scale.valueToHeight(std::ranges::max(curve))});
    return isNearHeights(layout.timeline, y, minHeight, maxHeight, pinHitRadius);
}

} // namespace

PinHit hitTestPins(const PinLayout& layout, juce::Point<float> position, juce::ModifierKeys modifiers) {
    const PinHit handle = findNearestHandle(layout, position);
    if (handle.target != PinHit::Target::none || modifiers.isCommandDown())
        return handle;

    const std::span<const Pin> pins = layout.getPins();
    const double beat = layout.timeline.getAxis().xToBeat(position.x);
    const auto nextPin = std::ranges::upper_bound(pins, beat - layout.getLoopShift(beat), {}, &Pin::beat);
    const int previousIndex = static_cast<int>(nextPin - pins.begin()) - 1;
    if (modifiers.isAltDown() && !pins.empty())
        return {PinHit::Target::bend, previousIndex < 0 ? layout.getPinCount() - 1 : previousIndex};
    if (isOnLaneCurve(layout, beat, position.y))
        return {PinHit::Target::curve};
    if (pins.empty())
        return {};

    const Corridor::Edges edges = layout.getCorridor().getEdges(beat);
    for (const auto& [edge, value] : {std::pair(PinEdge::low, edges.low), {PinEdge::high, edges.high}}) {
        const float height = layout.getScale().pinToHeight(value);
        if (isNearHeights(layout.timeline, position.y, height, height, 0.6F * pinHitRadius))
            return {PinHit::Target::corridorEdge, previousIndex, edge};
    }
    return {};
}

} // namespace octadrift
