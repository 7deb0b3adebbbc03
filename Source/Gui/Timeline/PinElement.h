#pragma once

#include "Gui/Accessibility.h"

namespace octadrift {

/// Stands for one pin in the accessibility tree. It draws nothing, and the mouse passes through it.
class PinElement final : public juce::Component {
public:
    PinElement(int pinIndex, AccessibleInterface functions) : accessible(std::move(functions)) {
        setTitle("Pin " + juce::String(pinIndex + 1));
        setHelpText("Press to type its bar, low, high and bend.");
        setInterceptsMouseClicks(false, false);
    }

    std::unique_ptr<juce::AccessibilityHandler> createAccessibilityHandler() override {
        return makeAccessibilityHandler(*this, accessible);
    }

private:
    AccessibleInterface accessible;
};

} // namespace octadrift
