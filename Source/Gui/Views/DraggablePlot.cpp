#include "Gui/Views/DraggablePlot.h"

namespace octadrift {

void DraggablePlot::enableDrag(const juce::String& hint) {
    isDraggable = true;
    setTooltip(hint);
    setMouseCursor(juce::MouseCursor::UpDownLeftRightResizeCursor);
}

void DraggablePlot::mouseDrag(const juce::MouseEvent& event) {
    if (!isDraggable || event.mods.isPopupMenu() || !event.mouseWasDraggedSinceMouseDown())
        return;
    isInDrag = true;
    session.documentEditor.editInGesture(
        [&](Patch& patch) { applyDrag(patch.values, event.mouseDownPosition, event.position); });
}

void DraggablePlot::mouseUp(const juce::MouseEvent& /*event*/) {
    isInDrag = false;
    session.documentEditor.endGesture();
}

void DraggablePlot::offsetNormalised(ParameterValues& values, Param id, float delta) {
    // The round trip would change a value that the drag leaves alone.
    if (const ParameterSpec& spec = getParameterSpec(id); delta != 0.0F)
        values[id] = spec.fromNormalised(spec.range.toNormalised(values[id]) + delta);
}

void DraggablePlot::setConstrained(ParameterValues& values, Param id, float value) {
    values[id] = getParameterSpec(id).constrain(value);
}

void DraggablePlot::drawHandle(juce::Graphics& g, juce::Point<float> centre) {
    g.setColour(colours::oscillator);
    g.fillEllipse(juce::Rectangle(9.0F, 9.0F).withCentre(centre));
}

} // namespace octadrift
