#pragma once

#include "Gui/Controls/TextFields.h"
#include "Gui/Timeline/PinElement.h"
#include "Gui/Timeline/PinHitTest.h"

namespace octadrift {

/// Translates mouse and key input into a selection of the selected lane's pins, and into the edits of
/// Model/PinEdits.h. A pin is the range, from `low` to `high`, that a lane must be in at one beat. The
/// corridor is the range that the pins give at every beat.
class PinTool final : public Timeline::Tool {
public:
    PinTool(EditorSession& owner, Timeline& parentTimeline);

    void handleMouseDown(juce::Point<float> position, juce::ModifierKeys modifiers) override;
    void handleMouseDrag(juce::Point<float> from, juce::Point<float> to,
                         juce::ModifierKeys modifiers) override;
    void handleMouseUp() override;
    void handleDoubleClick(juce::Point<float> position) override;
    void handleHover(std::optional<juce::Point<float>> position) override;
    bool keyPressed(const juce::KeyPress& key) override;
    void paint(juce::Graphics& g) override;
    [[nodiscard]] juce::String getHint() const override;

    /// Clears the selection if the lane or its pins have changed, such as after an undo.
    void update();
    /// Keeps one PinElement for each pin, at the pin or at the nearest edge of the plot.
    void updateElements();

private:
    [[nodiscard]] SelectablePins copyPins() const {
        return makeSelectablePins(layout.getPins(), selectedIndices);
    }
    /// Sorts `editedPins`, writes them to the patch within the current gesture, and takes over their
    /// selection.
    void storePinsInGesture(SelectablePins editedPins);
    /// Stores `editedPins` as one undo step.
    void storePins(SelectablePins editedPins);

    void selectPin(int index);
    void selectPinsInRectangle();
    /// Returns `dragStartPins` with the drag from `from` to `to` applied.
    [[nodiscard]] SelectablePins computeDraggedPins(juce::Point<float> from, juce::Point<float> to,
                                                    juce::ModifierKeys modifiers) const;
    /// Adds a pin that preserves the corridor at the grid line nearest to `beat`, or selects an existing one
    /// there.
    void addPinAt(double beat);
    /// Handles a key that acts on the selection, which must not be empty. Returns false for any other key.
    bool handleSelectionKey(const juce::KeyPress& key);
    void openValueField();
    [[nodiscard]] AccessibleInterface makePinInterface(int index);
    void setPinFromText(const juce::String& text);

    EditorSession& session;
    Timeline& timeline;
    std::set<int> selectedIndices;
    PinLayout layout{session, timeline, selectedIndices};
    ValueField valueField;
    juce::OwnedArray<PinElement> elements;

    /// The lane and the pins that `selectedIndices` refers to.
    int indexedLane = 0;
    std::vector<Pin> indexedPins;

    PinHit draggedHit, hoveredHit;
    SelectablePins dragStartPins;
    /// The offset in beats from the stored pins to the iteration of the pin loop in which the drag began.
    double dragLoopShift = 0.0;
    juce::Rectangle<float> selectionRectangle;
};

} // namespace octadrift
