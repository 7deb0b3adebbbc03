#pragma once

#include "Gui/EditorSession.h"

namespace octadrift {

/// A component that displays the state of an EditorSession, which calls `update` on every refresh.
class View : public juce::Component, public juce::SettableTooltipClient {
public:
    explicit View(EditorSession& owner);
    ~View() override;
    View(const View&) = delete;
    View& operator=(const View&) = delete;

    /// Called once per frame while the view is visible. Must repaint only if the displayed state has changed.
    virtual void update() = 0;

    /// Called for every mouse-down event anywhere in the editor.
    virtual void handleEditorMouseDown(const juce::Component& /*clickedComponent*/) {}

    /// Returns the route to highlight while the mouse is over this view. A route without a source denotes its
    /// target parameter.
    [[nodiscard]] virtual Route getHoverRoute() const { return {}; }

    void focusGained(FocusChangeType /*cause*/) override { repaint(); }
    void focusLost(FocusChangeType /*cause*/) override { repaint(); }

protected:
    /// Returns 2 for a view so large that it should repaint only on every second frame, and otherwise 1.
    [[nodiscard]] unsigned getFrameStride() const;

    /// Assigns `current` to `stored` and repaints, if they differ. Returns true if they did.
    template <typename State>
    bool updateViewState(State& stored, State current) {
        if (stored == current)
            return false;
        stored = std::move(current);
        repaint();
        return true;
    }

    EditorSession& session;
};

} // namespace octadrift
