#pragma once

#include "Gui/Drawing.h"

namespace octadrift {

/// A text button that does not take the keyboard focus when clicked. Exceptions from `onClick` go to the
/// nearest ErrorReporter.
class PushButton : public juce::TextButton {
public:
    PushButton(const juce::String& label, const juce::String& tooltipText, std::function<void()> action = {});

    std::unique_ptr<juce::AccessibilityHandler> createAccessibilityHandler() override;

private:
    void internalClickCallback(const juce::ModifierKeys& modifiers) override;
};

/// A button that draws an icon. The star and dot icons are filled while the toggle state is on.
class IconButton final : public juce::Button {
public:
    enum class Icon : std::uint8_t { previous, next, down, remove, dice, star, dot };

    IconButton(Icon iconType, const juce::String& title, std::function<void()> action,
               juce::Colour initialColour = colours::secondary);
    void paintButton(juce::Graphics& g, bool isHovered, bool isDown) override;
    void setIconColour(juce::Colour newColour) {
        colour = newColour;
        repaint();
    }

    std::unique_ptr<juce::AccessibilityHandler> createAccessibilityHandler() override;

private:
    void internalClickCallback(const juce::ModifierKeys& modifiers) override;

    Icon icon;
    juce::Colour colour;
};

} // namespace octadrift
