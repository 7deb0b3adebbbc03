#include "Gui/Controls/Knob.h"

#include "Gui/Controls/SourceNames.h"
#include "Model/RouteAmount.h"

namespace octadrift {
namespace {

float toKnobAngle(float normalisedValue) {
    return (normalisedValue - 0.5F) * 1.5F * juce::MathConstants<float>::pi;
}

void drawArc(juce::Graphics& g, juce::Point<float> centre, float radius, float from, float to,
             float thickness) {
    // A repaint of the live marker alone misses the inner arcs, and stroking them would be most of its cost.
    const auto clip = g.getClipBounds().toFloat();
    if (clip.getConstrainedPoint(centre).getDistanceFrom(centre) > radius + thickness)
        return;
    juce::Path arc;
    arc.addCentredArc(centre.x, centre.y, radius, radius, 0.0F, toKnobAngle(std::min(from, to)),
                      toKnobAngle(std::max(from, to)) + 0.001F, true);
    g.strokePath(arc, {thickness, juce::PathStrokeType::curved, juce::PathStrokeType::rounded});
}

} // namespace

float Knob::getDialRadius() const {
    // The outer ring and its dot need 9 pixels on each side.
    return std::min(isLarge() ? 33.0F : 21.0F, 0.5F * static_cast<float>(getWidth()) - 9.0F);
}

juce::Point<float> Knob::getRingPoint(float normalisedValue) const {
    return getDialCentre().getPointOnCircumference(getDialRadius() + 6.0F, toKnobAngle(normalisedValue));
}

bool Knob::isOnRing(juce::Point<float> position) const {
    const float distanceFromDial = position.getDistanceFrom(getDialCentre()) - getDialRadius();
    return !viewState.rings.empty() && distanceFromDial > 3.0F && distanceFromDial < 11.0F &&
           position.y < getDialCentre().y + 0.9F * getDialRadius();
}

void Knob::mouseMove(const juce::MouseEvent& event) {
    updateViewState(isOverRing, isOnRing(event.position));
}

void Knob::mouseDown(const juce::MouseEvent& event) {
    const bool isRingDrag = isOnRing(event.position) && !event.mods.isPopupMenu();
    draggedSlot = isRingDrag ? std::optional(viewState.rings[0].slot) : std::nullopt;
    lastRingDragPosition = event.position;
    Control::mouseDown(event);
}

void Knob::mouseDrag(const juce::MouseEvent& event) {
    if (!draggedSlot)
        return Control::mouseDrag(event);
    const Param amount = getAmountParam(*draggedSlot);
    if (!session.documentEditor.isInGesture(amount))
        session.documentEditor.beginGesture(amount);
    const juce::Point<float> mouseDelta =
        event.position - std::exchange(lastRingDragPosition, event.position);
    session.documentEditor.setGestureValue(session.documentEditor.readValue(amount) +
                                           computeDragDelta(mouseDelta, event.mods));
}

void Knob::mouseUp(const juce::MouseEvent& event) {
    if (!draggedSlot)
        return Control::mouseUp(event);
    draggedSlot.reset();
    session.documentEditor.endGesture();
    repaint();
}

void Knob::drawSourceTags(juce::Graphics& g) const {
    constexpr std::size_t maxTagCount = 2;
    juce::StringArray tags;
    for (std::size_t index = 0; index < std::min(viewState.rings.size(), maxTagCount); ++index)
        tags.add(getSourceTag(viewState.rings[index].source));
    drawTextLine(g, tags.joinIntoString(" ") + (viewState.rings.size() > maxTagCount ? "+" : ""),
                 juce::Rectangle(getWidth(), 10).withY(getAreaAboveCaption().getHeight() - 42), 8.5F,
                 colours::secondary);
}

void Knob::paint(juce::Graphics& g) {
    juce::Rectangle<int> area = getAreaAboveCaption();
    drawTextLine(g, caption, getLocalBounds().withTop(area.getBottom()), 10.5F, colours::secondary);
    const Patch& patch = session.getPatch();
    const bool isDraggingAmount = draggedSlot && patch.routes[*draggedSlot].isConnected();
    const int slot = draggedSlot.value_or(0);
    drawFittedLine(g,
                   isDraggingAmount
                       ? toJuce(formatAmount(patch, patch.routes[slot], patch.getRouteAmount(slot)))
                       : viewState.text,
                   area.removeFromBottom(19).withTrimmedBottom(2), isLarge() ? 13.0F : 12.0F,
                   isDraggingAmount ? colours::getColour(patch.routes[slot].source) : getValueColour());
    if (isLabelVisible)
        drawFittedLine(g, viewState.label, area.removeFromBottom(14).reduced(2, 0), 11.5F,
                       colours::secondary);

    const float thickness = isLarge() ? 4.5F : 3.5F;
    g.setColour(colours::track.brighter(isMouseOver() ? 0.12F : 0.0F));
    drawArc(g, getDialCentre(), getDialRadius(), 0.0F, 1.0F, thickness);
    g.setColour(dimIfIgnored(colours::getColour(getParameterId())));
    drawArc(g, getDialCentre(), getDialRadius(), spec.range.min == -spec.range.max ? 0.5F : 0.0F,
            getNormalisedValue(), thickness);

    // The first ring is drawn outside the dial, and up to three more inside it.
    for (std::size_t index = 0; index < std::min<std::size_t>(viewState.rings.size(), 4); ++index) {
        const ModulationRing& ring = viewState.rings[index];
        g.setColour(dimIfIgnored(colours::getColour(ring.source)));
        drawArc(g, getDialCentre(),
                getDialRadius() + (index == 0 ? 6.0F : -2.0F - 3.0F * static_cast<float>(index)), ring.from,
                ring.to, index == 0 && isOverRing && isMouseOverOrDragging() ? 3.5F : 1.8F);
    }
    g.setColour(dimIfIgnored(colours::text));
    g.drawLine(
        {getDialCentre().getPointOnCircumference(0.35F * getDialRadius(), toKnobAngle(getNormalisedValue())),
         getDialCentre().getPointOnCircumference(0.72F * getDialRadius(), toKnobAngle(getNormalisedValue()))},
        2.0F);
    if (!viewState.rings.empty()) {
        drawSourceTags(g);
        g.setColour(dimIfIgnored(colours::getColour(viewState.rings[0].source)));
        g.fillEllipse(juce::Rectangle(6.5F, 6.5F).withCentre(getRingPoint(viewState.liveNormalisedValue)));
    }
}

} // namespace octadrift
