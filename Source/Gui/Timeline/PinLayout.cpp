#include "Gui/Timeline/PinLayout.h"

namespace octadrift {

double PinLayout::getLoopBeats() const {
    return session.getPatch().values[getLaneParam(getLane(), LaneKey::pinLoop)];
}

double PinLayout::getLoopShift(double beat) const {
    const double loopBeats = getLoopBeats();
    return loopBeats > 0.0 ? std::floor((beat - getCorridor().getLoopStart()) / loopBeats) * loopBeats : 0.0;
}

double PinLayout::getDisplayedLoopShift() const {
    const TimeAxis& axis = timeline.getAxis();
    return getLoopShift(axis.firstBeat + std::min(getLoopBeats() - 1e-6, 0.5 * axis.beatsInView));
}

juce::Point<float> PinLayout::getHandlePosition(int index, PinEdge edge) const {
    const Pin& pin = getPins()[index];
    const auto toPoint = [&](float value) {
        return timeline.toPlotPoint(pin.beat + getDisplayedLoopShift(), getScale().pinToHeight(value));
    };
    const juce::Point<float> middle = toPoint(0.5F * (pin.low + pin.high));
    if (edge == PinEdge::both)
        return middle;
    if (std::abs(toPoint(pin.low).y - toPoint(pin.high).y) >= 2.0F * pinHitRadius)
        return toPoint(edge == PinEdge::low ? pin.low : pin.high);
    if (!isSelected(index))
        return middle;
    // The edge handles of a narrow pin would overlap, so they are displaced while it is selected.
    const float offsetPixels = 15.0F * getScale().getDirection();
    return middle.translated(0.0F, edge == PinEdge::low ? offsetPixels : -offsetPixels);
}

juce::String PinLayout::formatPinLabel(int index) const {
    const Pin& pin = getPins()[index];
    const auto formatEdge = [this](float edge) {
        return toJuce(getScale().formatLabel(getScale().pinToHeight(edge), session.slot));
    };
    return "Bar " + timeline.getAxis().formatPosition(pin.beat) + "   " + formatEdge(pin.low) +
           (pin.low == pin.high ? "" : " to " + formatEdge(pin.high));
}

} // namespace octadrift
