#pragma once

#include "Gui/EditorSession.h"
#include "Gui/ErrorReporter.h"
#include "Gui/HostKeyForwarder.h"
#include "Gui/Panels/MessageBubble.h"
#include "Gui/Theme.h"
#include "Plugin/Processor.h"

namespace octadrift {

class EditorContent;

/// The editor of both plug-ins. Sizes and zooms the EditorContent, refreshes it from a timer, and handles
/// keyboard shortcuts and dropped files.
class Editor final : public juce::AudioProcessorEditor,
                     public juce::FileDragAndDropTarget,
                     public ErrorReporter,
                     private juce::Timer,
                     private juce::FocusChangeListener {
public:
    explicit Editor(Processor& owner);
    ~Editor() override;

    EditorSession& getSession() { return session; }
    EditorContent& getContent() { return *content; }
    /// The zoom that the user chose. The content is drawn smaller if the window is too small for it.
    [[nodiscard]] float getZoom() const { return zoom; }

    void reportError(const std::string& message) override { session.notifications.postError(message); }
    void paint(juce::Graphics& g) override;
    void resized() override;
    void visibilityChanged() override { refreshIfShowing(); }
    void parentHierarchyChanged() override { refreshIfShowing(); }
    void mouseDown(const juce::MouseEvent& event) override;
    void mouseDrag(const juce::MouseEvent& event) override;
    void mouseEnter(const juce::MouseEvent& event) override;
    void mouseExit(const juce::MouseEvent& /*event*/) override { session.selection.hoveredRoute = {}; }
    bool keyPressed(const juce::KeyPress& key) override;
    bool keyStateChanged(bool isKeyDown) override;
    bool isInterestedInFileDrag(const juce::StringArray& files) override;
    void filesDropped(const juce::StringArray& files, int x, int y) override;

private:
    /// The parent of all content, laid out at 100% and transformed, so that menus, tooltips and drag images
    /// scale with the window.
    struct RootComponent final : juce::Component, juce::DragAndDropContainer {};

    void timerCallback() override;
    void globalFocusChanged(Component* focusedComponent) override;
    /// Anchors the next message to `component`, or to `position` in the root if `component` is large.
    void anchorMessage(const Component& component, juce::Point<int> position);
    /// Refreshes the session if the window is on screen, and selects the matching timer rate.
    void refreshIfShowing();
    /// Sets the zoom, and resizes the window so that the content keeps its layout, as far as the display
    /// allows.
    void setZoom(float newZoom);

    PatchProcessor& patchProcessor;
    float zoom = 1.0F;
    juce::SharedResourcePointer<Theme> theme;
    RootComponent root;
    EditorSession session;
    std::unique_ptr<EditorContent> content;
    MessageBubble messageBubble{session};
    juce::TooltipWindow tooltipWindow{&root, 600};
    HostKeyForwarder hostKeys{*this};
};

} // namespace octadrift
