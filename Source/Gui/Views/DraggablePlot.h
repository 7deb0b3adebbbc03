#pragma once

#include "Gui/View.h"

namespace octadrift {

/// The base class of pictures that are controls. A drag changes parameters, as one gesture and one undo step.
class DraggablePlot : public View {
public:
    using View::View;

    void mouseDrag(const juce::MouseEvent& event) final;
    void mouseUp(const juce::MouseEvent& event) final;

protected:
    /// Makes the picture draggable. `hint` says what a drag changes.
    void enableDrag(const juce::String& hint);
    /// Changes `values`, which are those from before the drag, for a drag between two local positions.
    virtual void applyDrag(ParameterValues& values, juce::Point<float> from, juce::Point<float> to) const = 0;
    /// While true, a subclass keeps its scale and whatever `applyDrag` reads.
    [[nodiscard]] bool isDragging() const { return isInDrag; }

    /// Adds `delta` to the normalised value of `id`.
    static void offsetNormalised(ParameterValues& values, Param id, float delta);
    /// Sets `id` to the valid value nearest to `value`.
    static void setConstrained(ParameterValues& values, Param id, float value);
    /// Returns the upward distance from `from` to `to`, as a fraction of a knob's range.
    [[nodiscard]] static float computeVerticalDelta(juce::Point<float> from, juce::Point<float> to) {
        return (from.y - to.y) / 160.0F;
    }
    static void drawHandle(juce::Graphics& g, juce::Point<float> centre);

private:
    bool isDraggable = false, isInDrag = false;
};

} // namespace octadrift
