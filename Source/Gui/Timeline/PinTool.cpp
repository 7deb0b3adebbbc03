#include "Gui/Timeline/PinTool.h"

#include "Gui/Timeline/PinPainting.h"
#include "Model/PinEntry.h"
#include "Model/Text.h"
#include "Model/UserError.h"

namespace octadrift {

namespace {

juce::MouseCursor getPinCursor(const PinHit& hit) {
    if (hit.target == PinHit::Target::none)
        return juce::MouseCursor::NormalCursor;
    return hit.edge == PinEdge::both ? juce::MouseCursor::PointingHandCursor
                                     : juce::MouseCursor::UpDownResizeCursor;
}

/// Returns 1 if `key` has `positiveKeyCode`, -1 if it has `negativeKeyCode`, and otherwise 0.
int getKeyDirection(const juce::KeyPress& key, int negativeKeyCode, int positiveKeyCode) {
    return static_cast<int>(key.isKeyCode(positiveKeyCode)) -
           static_cast<int>(key.isKeyCode(negativeKeyCode));
}

} // namespace

PinTool::PinTool(EditorSession& owner, Timeline& parentTimeline)
    : session(owner), timeline(parentTimeline),
      valueField("Pin: bar and beat, low, high, bend",
                 [this](const juce::String& text) { setPinFromText(text); }) {
    timeline.addChildComponent(valueField);
}

void PinTool::update() {
    if (indexedLane == layout.getLane() && std::ranges::equal(indexedPins, layout.getPins()))
        return;
    indexedLane = layout.getLane();
    indexedPins = session.getPatch().pins.copyLanePins(indexedLane);
    selectedIndices.clear();
    hoveredHit = {};
}

AccessibleInterface PinTool::makePinInterface(int index) {
    // An edit may have removed the pin since the latest frame.
    const auto runOnPin = [this, index](const std::function<void()>& action) {
        if (index >= layout.getPinCount())
            return;
        selectPin(index);
        action();
    };
    return {
        .role = juce::AccessibilityRole::editableText,
        .getValue =
            [this, index] {
                return index < layout.getPinCount() ? layout.formatPinLabel(index) : juce::String();
            },
        .press = [this, runOnPin] { runOnPin([this] { openValueField(); }); },
        .setValue = [this, runOnPin](const juce::String& text) { runOnPin([&] { setPinFromText(text); }); }};
}

void PinTool::updateElements() {
    elements.removeRange(layout.getPinCount(), elements.size());
    while (elements.size() < layout.getPinCount())
        timeline.addAndMakeVisible(
            elements.add(new PinElement(elements.size(), makePinInterface(elements.size()))));
    // The coarse grid keeps a scrolling view from moving every element on every frame.
    constexpr int gridPixels = 16;
    const juce::Rectangle<int> plotArea = timeline.getPlotArea();
    for (int index = 0; index < elements.size(); ++index) {
        const juce::Point<int> position =
            layout.getHandlePosition(index, PinEdge::both).toInt() / gridPixels * gridPixels;
        elements[index]->setBounds(juce::Rectangle(gridPixels, gridPixels)
                                       .withPosition(position + plotArea.getPosition())
                                       .constrainedWithin(plotArea));
    }
}

void PinTool::storePinsInGesture(SelectablePins editedPins) {
    sortPins(editedPins);
    const std::vector<Pin> newPins = extractPins(editedPins);
    session.documentEditor.editInGesture(
        [&](Patch& patch) { patch.pins.setLanePins(layout.getLane(), newPins); });
    update();
    // The pins differ if the edit was rejected.
    if (indexedPins == newPins)
        selectedIndices = extractSelectedIndices(editedPins);
}

void PinTool::storePins(SelectablePins editedPins) {
    storePinsInGesture(std::move(editedPins));
    session.documentEditor.endGesture();
}

void PinTool::handleMouseDown(juce::Point<float> position, juce::ModifierKeys modifiers) {
    draggedHit = hitTestPins(layout, position, modifiers);
    const bool isOnHandle = draggedHit.target == PinHit::Target::handle;
    const bool isOnSelectedPin = isOnHandle && selectedIndices.contains(draggedHit.index);
    if (!modifiers.isCommandDown() && !isOnSelectedPin)
        selectedIndices.clear();
    if (isOnHandle || draggedHit.target == PinHit::Target::bend)
        selectedIndices.insert(draggedHit.index);
    // An edge of the corridor selects the pins at both ends of its segment. The index is -1 before the first
    // pin.
    if (draggedHit.target == PinHit::Target::corridorEdge)
        selectedIndices = {std::max(draggedHit.index, 0),
                           std::min(draggedHit.index + 1, layout.getPinCount() - 1)};
    dragStartPins = copyPins();
    dragLoopShift = layout.getLoopShift(timeline.getAxis().xToBeat(position.x));
}

void PinTool::handleMouseDrag(juce::Point<float> from, juce::Point<float> to, juce::ModifierKeys modifiers) {
    if (draggedHit.target == PinHit::Target::none) {
        selectionRectangle = {from, to};
        selectPinsInRectangle();
        return;
    }
    // Following the play head would scroll the pin away from the mouse.
    timeline.getAxis().isFollowing = false;
    storePinsInGesture(computeDraggedPins(from, to, modifiers));
}

void PinTool::selectPinsInRectangle() {
    // An undo during the drag may have removed pins.
    const int pinCount = std::min(layout.getPinCount(), static_cast<int>(dragStartPins.size()));
    for (int index = 0; index < pinCount; ++index) {
        const juce::Rectangle stem(layout.getHandlePosition(index, PinEdge::low),
                                   layout.getHandlePosition(index, PinEdge::high));
        if (dragStartPins[index].isSelected || selectionRectangle.intersects(stem.expanded(1.0F)))
            selectedIndices.insert(index);
        else
            selectedIndices.erase(index);
    }
}

SelectablePins PinTool::computeDraggedPins(juce::Point<float> from, juce::Point<float> to,
                                           juce::ModifierKeys modifiers) const {
    const TimeAxis& axis = timeline.getAxis();
    const LaneScale scale = layout.getScale();
    const auto snapBeat = [&](double beat) {
        return modifiers.isShiftDown() ? std::max(beat, 0.0) : axis.snapToGrid(beat);
    };
    SelectablePins pins = dragStartPins;

    if (draggedHit.target == PinHit::Target::curve) {
        const double beat = std::clamp(snapBeat(axis.xToBeat(to.x)) - dragLoopShift, 0.0, maxPinBeat);
        const float value = std::clamp(scale.heightToPin(timeline.yToHeight(to.y)), -1.0F, 1.0F);
        const std::vector<Pin> startPins = extractPins(dragStartPins);
        // Guard pins preserve the corridor beyond one bar on either side of the new pin.
        if (layout.getLoopBeats() == 0.0)
            addGuardPins(pins, beat, axis.bars.findBarAt(beat).lengthBeats, [&startPins](double guardBeat) {
                return Corridor(startPins, 0.0).makePin(guardBeat);
            });
        pins.push_back({.pin = {beat, value, value, 0.0F}, .isSelected = true});
        return pins;
    }
    if (draggedHit.target == PinHit::Target::bend) {
        constexpr float pixelsPerBendUnit = 100.0F;
        offsetBend(pins[draggedHit.index].pin, (to.x - from.x) / pixelsPerBendUnit);
        return pins;
    }

    // The horizontal threshold keeps a vertical drag from snapping the pins to the grid.
    if (draggedHit.edge == PinEdge::both && std::abs(to.x - from.x) > 0.5F * pinHitRadius) {
        const double startBeat = pins[draggedHit.index].pin.beat + layout.getDisplayedLoopShift();
        offsetSelectedBeats(pins,
                            snapBeat(startBeat + axis.xToBeat(to.x) - axis.xToBeat(from.x)) - startBeat);
    }
    const float valuePerPixel = (scale.heightToPin(1.0F) - scale.heightToPin(-1.0F)) /
                                (timeline.toPlotPoint(0.0, 1.0F).y - timeline.toPlotPoint(0.0, -1.0F).y);
    offsetSelectedValues(pins, draggedHit.edge, valuePerPixel * (to.y - from.y));
    return pins;
}

void PinTool::handleMouseUp() {
    selectionRectangle = {};
    draggedHit = {};
    session.documentEditor.endGesture();
}

void PinTool::addPinAt(double beat) {
    const double snappedBeat =
        std::clamp(timeline.getAxis().snapToGrid(beat) - layout.getLoopShift(beat), 0.0, maxPinBeat);
    const std::span<const Pin> pins = layout.getPins();
    if (const auto existing = std::ranges::find(pins, snappedBeat, &Pin::beat); existing != pins.end()) {
        selectPin(static_cast<int>(existing - pins.begin()));
        return;
    }
    selectedIndices.clear();
    SelectablePins editedPins = copyPins();
    editedPins.push_back({.pin = layout.getCorridor().makePin(snappedBeat), .isSelected = true});
    storePins(editedPins);
}

void PinTool::handleDoubleClick(juce::Point<float> position) {
    const PinHit hit = hitTestPins(layout, position);
    if (hit.target == PinHit::Target::handle) {
        selectedIndices = {hit.index};
        openValueField();
    } else {
        addPinAt(timeline.getAxis().xToBeat(position.x));
    }
}

void PinTool::handleHover(std::optional<juce::Point<float>> position) {
    const PinHit hit = position ? hitTestPins(layout, *position) : PinHit{};
    if (hit == hoveredHit)
        return;
    hoveredHit = hit;
    timeline.setMouseCursor(getPinCursor(hit));
    timeline.repaint();
}

void PinTool::selectPin(int index) {
    index = std::clamp(index, 0, layout.getPinCount() - 1);
    selectedIndices = {index};
    TimeAxis& axis = timeline.getAxis();
    const double beat = layout.getPins()[index].beat + layout.getDisplayedLoopShift();
    if (beat < axis.firstBeat || beat > axis.getLastBeat())
        axis.scroll(beat - axis.firstBeat - 0.5 * axis.beatsInView);
    const juce::String label = layout.formatPinLabel(index);
    timeline.setDescription(label);
    if (timeline.isShowing())
        juce::AccessibilityHandler::postAnnouncement(
            label, juce::AccessibilityHandler::AnnouncementPriority::medium);
}

bool PinTool::keyPressed(const juce::KeyPress& key) {
    if (key.isKeyCode(juce::KeyPress::insertKey) || key.getTextCharacter() == '*') {
        const TimeAxis& axis = timeline.getAxis();
        addPinAt(std::clamp(timeline.getPlayHeadBeat(), axis.firstBeat, axis.getLastBeat()));
        return true;
    }
    // Left and Right move the selection. With Command, `handleSelectionKey` moves the selected pins instead.
    const int direction = getKeyDirection(key, juce::KeyPress::leftKey, juce::KeyPress::rightKey);
    if (direction != 0 && !key.getModifiers().isCommandDown() && layout.getPinCount() > 0) {
        if (selectedIndices.empty())
            selectPin(direction > 0 ? 0 : layout.getPinCount() - 1);
        else
            selectPin(*selectedIndices.begin() + direction);
        return true;
    }
    return !selectedIndices.empty() && handleSelectionKey(key);
}

bool PinTool::handleSelectionKey(const juce::KeyPress& key) {
    using Press = juce::KeyPress;
    if (key.isKeyCode(Press::returnKey)) {
        openValueField();
        return true;
    }
    const int horizontalDirection = getKeyDirection(key, Press::leftKey, Press::rightKey);
    const int verticalDirection = getKeyDirection(key, Press::downKey, Press::upKey);
    const float valueDelta =
        static_cast<float>(verticalDirection) * (key.getModifiers().isShiftDown() ? 0.005F : 0.05F);
    SelectablePins pins = copyPins();
    if (key.isKeyCode(Press::deleteKey) || key.isKeyCode(Press::backspaceKey)) {
        removeSelectedPins(pins);
    } else if (verticalDirection != 0 && key.getModifiers().isAltDown()) {
        offsetSelectedValues(pins, PinEdge::high, valueDelta);
        offsetSelectedValues(pins, PinEdge::low, -valueDelta);
    } else if (verticalDirection != 0) {
        offsetSelectedValues(pins, PinEdge::both, layout.getScale().getDirection() * valueDelta);
    } else if (horizontalDirection != 0) {
        const TimeAxis& axis = timeline.getAxis();
        const Bar bar = axis.bars.findBarAt(pins[*selectedIndices.begin()].pin.beat);
        offsetSelectedBeats(pins, horizontalDirection * axis.getSubdivisionBeats().value_or(bar.lengthBeats));
    } else {
        return false;
    }
    storePins(pins);
    return true;
}

void PinTool::openValueField() {
    const int index = *selectedIndices.begin();
    const Pin& pin = layout.getPins()[index];
    juce::String text = timeline.getAxis().formatPosition(pin.beat);
    for (const float value : {pin.low, pin.high, pin.bend})
        text << "  " << toJuce(formatQuantity(Unit::fraction, value));
    const juce::Point<int> position =
        layout.getHandlePosition(index, PinEdge::both).toInt() + timeline.getPlotArea().getPosition();
    valueField.open(juce::Rectangle(230, 24).withCentre(position).constrainedWithin(timeline.getPlotArea()),
                    text, {});
    session.notifications.postMessage(
        "Type bar:beat, then one value, or low, high and bend, each from -100% to 100%.");
}

void PinTool::setPinFromText(const juce::String& text) {
    session.notifications.runAndPostErrors([&] {
        // The selection is cleared if the pins change while the field is open.
        if (selectedIndices.empty())
            throw UserError("The entry " + quoteText(text.toStdString()) +
                            " was not applied, because no pin is selected");
        SelectablePins pins = copyPins();
        pins[*selectedIndices.begin()].pin =
            parsePinEntry(text.toStdString(), makeBarLookup(timeline.getAxis().bars));
        storePins(pins);
    });
}

void PinTool::paint(juce::Graphics& g) {
    drawPinHandles(g, layout);
    g.setColour(colours::text.withAlpha(0.08F));
    g.fillRect(selectionRectangle);

    if (valueField.isVisible())
        return;
    if (draggedHit.target == PinHit::Target::none && hoveredHit.target == PinHit::Target::handle)
        drawPinLabel(g, layout, hoveredHit.index);
    else if (selectedIndices.size() == 1)
        drawPinLabel(g, layout, *selectedIndices.begin());
}

juce::String PinTool::getHint() const {
    return selectedIndices.empty()
               ? "Drag the curve to pin it, or an edge to limit its range. The wheel zooms."
               : "Return edits its values, Delete removes it, and Shift ignores the grid.";
}

} // namespace octadrift
