#pragma once

#include "Gui/Controls/TextFields.h"
#include "Gui/View.h"

namespace octadrift {

/// The base class of parameter controls. Handles the mouse, keys, text entry, route drops and accessibility.
/// Subclasses implement `paint`.
class Control : public View, public juce::DragAndDropTarget, private juce::MultiTimer {
public:
    Control(EditorSession& owner, Param parameter);

    [[nodiscard]] Param getParameterId() const { return spec.id; }
    [[nodiscard]] virtual juce::String getValueText() const;
    /// Parses `text` and sets the parameter, or posts the parse error as a notification.
    void setValueFromText(const juce::String& text);
    void showContextMenu();

    void update() override;
    [[nodiscard]] Route getHoverRoute() const override { return {Source::none, getParameterId()}; }
    void focusGained(FocusChangeType cause) override;
    void handleEditorMouseDown(const juce::Component& clickedComponent) override;
    void paintOverChildren(juce::Graphics& g) override;
    void mouseDown(const juce::MouseEvent& event) override;
    void mouseDrag(const juce::MouseEvent& event) override;
    void mouseUp(const juce::MouseEvent& event) override;
    void mouseDoubleClick(const juce::MouseEvent& event) override;
    void mouseWheelMove(const juce::MouseEvent& event, const juce::MouseWheelDetails& wheel) override;
    bool keyPressed(const juce::KeyPress& key) override;
    std::unique_ptr<juce::AccessibilityHandler> createAccessibilityHandler() override;

    bool isInterestedInDragSource(const SourceDetails& details) override;
    void itemDragEnter(const SourceDetails& /*details*/) override { setDragOver(true); }
    void itemDragExit(const SourceDetails& /*details*/) override { setDragOver(false); }
    void itemDropped(const SourceDetails& details) override;

protected:
    /// The normalised range over which one route modulates the parameter.
    struct ModulationRing {
        int slot;
        Source source;
        float from, to;
        bool operator==(const ModulationRing&) const = default;
    };

    struct ViewState {
        float value = 0.0F;
        juce::String text;
        juce::String label;
        /// The first ring is that of the hovered route, or else of the selected lane.
        std::vector<ModulationRing> rings;
        /// The modulated value at the time of the snapshot. Set only if `rings` is not empty.
        float liveNormalisedValue = 0.0F;
        bool isIgnored = false;
        bool isLearning = false;
        /// The source of the hovered route, if that route targets this parameter.
        Source highlightedSource = Source::none;
        /// The source being dragged, if this parameter is routable.
        Source draggedSource = Source::none;
        bool operator==(const ViewState&) const = default;
    };

    /// The area that the marker of the modulated value covers at `normalisedValue`.
    [[nodiscard]] virtual juce::Rectangle<int> getLiveMarkerArea(float /*normalisedValue*/) const {
        return getLocalBounds();
    }
    [[nodiscard]] virtual float parseValue(const juce::String& text) const;
    [[nodiscard]] virtual juce::Rectangle<int> getTextArea() const { return getLocalBounds(); }
    /// Maps `value` to the range 0 to 1, in which mouse and key input is linear.
    [[nodiscard]] virtual float toNormalised(float value) const { return spec.range.toNormalised(value); }
    [[nodiscard]] virtual float fromNormalised(float normalisedValue) const {
        return spec.fromNormalised(normalisedValue);
    }
    /// Returns the change in normalised value for a mouse movement of `mouseDelta` pixels.
    [[nodiscard]] static float computeDragDelta(juce::Point<float> mouseDelta, juce::ModifierKeys modifiers);
    [[nodiscard]] float getNormalisedValue() const { return toNormalised(viewState.value); }
    /// Text stays readable while its parameter has no effect, so it is grey and not dimmed.
    [[nodiscard]] juce::Colour getValueColour() const {
        return viewState.isIgnored ? colours::secondary : colours::text;
    }
    [[nodiscard]] juce::Colour dimIfIgnored(juce::Colour colour) const {
        return viewState.isIgnored ? colour.withMultipliedAlpha(0.4F) : colour;
    }

    const ParameterSpec& spec;
    ViewState viewState;

private:
    void timerCallback(int timerId) override;
    /// Toggles a switch, opens the menu of a choice, or opens the text field of a number.
    void performDefaultAction();
    [[nodiscard]] bool startsTextEntry(const juce::KeyPress& key) const;
    void openValueField(const juce::String& initialText);
    void stepValue(int stepCount, bool isFine);
    /// Sets the tooltip, which also names the sources that move the parameter.
    void updateHelp();
    void setDragOver(bool isHovered);

    std::unique_ptr<ValueField> valueField;
    juce::Point<float> lastMousePosition;
    float dragNormalisedValue = 0.0F;
    float wheelRemainder = 0.0F;
    bool isDragOver = false;
};

} // namespace octadrift
