#pragma once

#include "Gui/View.h"

namespace octadrift {

/// Returns the source encoded in a drag-and-drop `description`, or `Source::none`.
Source decodeDragSource(const juce::var& description);
/// Returns the source being dragged in the editor that contains `component`, or `Source::none`.
Source getDraggedSource(juce::Component& component);

/// The base class of button-like views. If `source` is set, the view can be dragged onto a control to add a
/// route.
class SourceHandle : public View, public juce::DragAndDropTarget, private juce::Timer {
public:
    SourceHandle(EditorSession& owner, const juce::String& title, Source dragSource = Source::none);

    std::function<void()> onPress;
    /// If true, `onPress` is called when a dragged source hovers for 450 ms, so that a drag can reach a
    /// control on another page.
    bool activatesOnDragHover = false;

    /// For a tab, the section that its context menu and shortcuts copy, paste and reset.
    std::optional<Section> section;

    void update() override {}
    void focusGained(FocusChangeType cause) override;
    void mouseDown(const juce::MouseEvent& event) override;
    void mouseDrag(const juce::MouseEvent& event) override;
    void mouseUp(const juce::MouseEvent& event) override;
    bool keyPressed(const juce::KeyPress& key) override;
    std::unique_ptr<juce::AccessibilityHandler> createAccessibilityHandler() override;

    bool isInterestedInDragSource(const SourceDetails& details) override;
    void itemDragEnter(const SourceDetails& /*details*/) override { startTimer(450); }
    void itemDragExit(const SourceDetails& /*details*/) override { stopTimer(); }
    void itemDropped(const SourceDetails& /*details*/) override { stopTimer(); }

protected:
    /// The value that a screen reader speaks.
    [[nodiscard]] virtual juce::String getValueText() const = 0;
    /// Only a tab has a result.
    [[nodiscard]] virtual std::optional<bool> isSelectedTab() const { return std::nullopt; }

    /// Appends to a tab's context menu.
    virtual void addMenuItems(juce::PopupMenu& /*menu*/) {}

    const Source source;

private:
    void timerCallback() override;
    void showMenu();

    bool isDragging = false;
};

/// Displays a source's name above a bar for its magnitude. A click opens a menu of route targets.
class SourceChip final : public SourceHandle {
public:
    SourceChip(EditorSession& owner, Source displayedSource);

    void update() override;
    void paint(juce::Graphics& g) override;

private:
    [[nodiscard]] juce::String getValueText() const override;

    int levelWidth = 0; ///< In pixels.
};

} // namespace octadrift
