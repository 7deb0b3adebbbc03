#pragma once

#include "Gui/Controls/Control.h"

namespace octadrift {

/// A rotary control above its label and value. Dragging the outer modulation ring changes that route's
/// amount.
class Knob final : public Control {
public:
    using Control::Control;

    /// Returns the point of the outer ring at `normalisedValue`, in local coordinates.
    [[nodiscard]] juce::Point<float> getRingPoint(float normalisedValue) const;

    void paint(juce::Graphics& g) override;
    void mouseMove(const juce::MouseEvent& event) override;
    void mouseDown(const juce::MouseEvent& event) override;
    void mouseDrag(const juce::MouseEvent& event) override;
    void mouseUp(const juce::MouseEvent& event) override;

    bool isLabelVisible = true;
    juce::String caption; ///< A plain word below the value. A knob that has one is large.

private:
    [[nodiscard]] bool isLarge() const { return caption.isNotEmpty(); }
    [[nodiscard]] float getDialRadius() const;
    [[nodiscard]] juce::Rectangle<int> getAreaAboveCaption() const {
        return getLocalBounds().withTrimmedBottom(isLarge() ? 13 : 0);
    }
    [[nodiscard]] juce::Point<float> getDialCentre() const {
        return {0.5F * static_cast<float>(getWidth()),
                static_cast<float>(getAreaAboveCaption().getHeight() - 34) - getDialRadius()};
    }
    /// Names the sources of the rings, which would otherwise differ only in colour.
    void drawSourceTags(juce::Graphics& g) const;
    [[nodiscard]] juce::Rectangle<int> getLiveMarkerArea(float normalisedValue) const override {
        return juce::Rectangle(9.0F, 9.0F)
            .withCentre(getRingPoint(normalisedValue))
            .getSmallestIntegerContainer();
    }
    [[nodiscard]] bool isOnRing(juce::Point<float> position) const;
    [[nodiscard]] juce::Rectangle<int> getTextArea() const override {
        return getAreaAboveCaption().removeFromBottom(20);
    }

    std::optional<int> draggedSlot;
    juce::Point<float> lastRingDragPosition;
    bool isOverRing = false;
};

} // namespace octadrift
