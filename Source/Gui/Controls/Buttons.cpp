#include "Gui/Controls/Buttons.h"

#include "Gui/Accessibility.h"
#include "Gui/ErrorReporter.h"

namespace octadrift {

namespace {

/// The value is a toggle's state, or else the text on the button.
std::unique_ptr<juce::AccessibilityHandler> makeButtonHandler(juce::Button& button) {
    AccessibleInterface accessible{.role = juce::AccessibilityRole::button,
                                   .getValue = [&button] { return button.getButtonText(); },
                                   .press = [&button] { button.triggerClick(); }};
    if (button.isToggleable()) {
        accessible.role = juce::AccessibilityRole::toggleButton;
        accessible.getValue = [&button] { return juce::String(button.getToggleState() ? "On" : "Off"); };
        accessible.isChecked = [&button] { return button.getToggleState(); };
    }
    return makeAccessibilityHandler(button, accessible);
}

} // namespace

PushButton::PushButton(const juce::String& label, const juce::String& tooltipText,
                       std::function<void()> action)
    : TextButton(label, tooltipText) {
    setTitle(label);
    setMouseClickGrabsKeyboardFocus(false);
    onClick = std::move(action);
}

std::unique_ptr<juce::AccessibilityHandler> PushButton::createAccessibilityHandler() {
    return makeButtonHandler(*this);
}

void PushButton::internalClickCallback(const juce::ModifierKeys& modifiers) {
    runAndReportErrors(*this, [&] { TextButton::internalClickCallback(modifiers); });
}

IconButton::IconButton(Icon iconType, const juce::String& title, std::function<void()> action,
                       juce::Colour initialColour)
    : Button(title), icon(iconType), colour(initialColour) {
    setTitle(title);
    setTooltip(title);
    setToggleable(icon == Icon::star || icon == Icon::dot);
    setMouseClickGrabsKeyboardFocus(false);
    onClick = std::move(action);
}

std::unique_ptr<juce::AccessibilityHandler> IconButton::createAccessibilityHandler() {
    return makeButtonHandler(*this);
}

void IconButton::internalClickCallback(const juce::ModifierKeys& modifiers) {
    runAndReportErrors(*this, [&] { Button::internalClickCallback(modifiers); });
}

void IconButton::paintButton(juce::Graphics& g, bool isHovered, bool /*isDown*/) {
    if (icon == Icon::dice || icon == Icon::down)
        drawControlBackground(g, *this);
    const juce::Point<float> centre = getLocalBounds().toFloat().getCentre();
    g.setColour(isHovered && icon != Icon::dice ? colours::text : colour);
    if (icon == Icon::dice) {
        for (const juce::Point<float> pip :
             {juce::Point(0.0F, 0.0F), {-9.0F, -9.0F}, {9.0F, -9.0F}, {-9.0F, 9.0F}, {9.0F, 9.0F}})
            g.fillEllipse(juce::Rectangle(5.0F, 5.0F).withCentre(centre + pip));
    } else if (icon == Icon::star) {
        drawStar(g, centre, getToggleState());
    } else if (icon == Icon::dot) {
        if (getToggleState())
            g.fillEllipse(juce::Rectangle(9.0F, 9.0F).withCentre(centre));
        else
            g.drawEllipse(juce::Rectangle(8.0F, 8.0F).withCentre(centre), 1.0F);
    } else if (icon == Icon::remove) {
        for (const float slope : {-3.5F, 3.5F})
            g.drawLine({centre.translated(-3.5F, -slope), centre.translated(3.5F, slope)}, 1.3F);
    } else if (icon == Icon::down) {
        drawChevron(g, centre, juce::MathConstants<float>::halfPi);
    } else {
        drawChevron(g, centre, icon == Icon::next ? 0.0F : juce::MathConstants<float>::pi);
    }
    drawFocusOutline(g, *this);
}

} // namespace octadrift
