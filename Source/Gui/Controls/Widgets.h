#pragma once

#include "Gui/Controls/Knob.h"

// The rectangular subclasses of Control.
namespace octadrift {

/// Displays the value as text in a box. A switch is filled with its colour while on.
class ValueBox final : public Control {
public:
    ValueBox(EditorSession& owner, Param parameter, juce::String caption = {}, float textSize = 12.5F);
    void paint(juce::Graphics& g) override;

private:
    juce::String prefix;
    float fontSize;
};

/// Displays a route's amount as a bar, and as text in the target's unit.
class AmountBar final : public Control {
public:
    AmountBar(EditorSession& owner, int routeSlot)
        : Control(owner, getAmountParam(routeSlot)), slot(routeSlot) {}
    [[nodiscard]] juce::String getValueText() const override;
    [[nodiscard]] Route getHoverRoute() const override { return session.getPatch().routes[slot]; }
    void paint(juce::Graphics& g) override;

private:
    [[nodiscard]] float parseValue(const juce::String& text) const override;
    /// Useful amounts are mostly small, so the distance from the centre is the square root of the amount.
    [[nodiscard]] float toNormalised(float value) const override;
    [[nodiscard]] float fromNormalised(float normalisedValue) const override;
    [[nodiscard]] juce::Rectangle<int> getTextArea() const override {
        return getLocalBounds().removeFromRight(74).withHeight(20);
    }

    int slot;
};

} // namespace octadrift
