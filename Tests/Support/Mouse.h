#pragma once

#include "Platform/JuceVersions.h"

namespace octadrift::test {

/// Returns a left-button event at `position` in `component`, for a press that began at `pressPosition`.
inline juce::MouseEvent makeMouseEvent(juce::Component& component, juce::Point<float> position,
                                       juce::Point<float> pressPosition) {
    return {juce::Desktop::getInstance().getMainMouseSource(),
            position,
            {},
            0,
            0,
            0,
            0,
            0,
            &component,
            &component,
            {},
            pressPosition,
            {},
            1,
            position != pressPosition};
}

/// Presses at `from`, drags to `to` in two steps, and releases.
inline void dragMouse(juce::Component& component, juce::Point<float> from, juce::Point<float> to) {
    component.mouseDown(makeMouseEvent(component, from, from));
    component.mouseDrag(makeMouseEvent(component, (from + to) / 2.0F, from));
    component.mouseDrag(makeMouseEvent(component, to, from));
    component.mouseUp(makeMouseEvent(component, to, from));
}

} // namespace octadrift::test
