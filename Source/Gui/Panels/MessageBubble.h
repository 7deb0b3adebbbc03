#pragma once

#include "Gui/View.h"

namespace octadrift {

/// Displays the latest notification, or the prompt of MIDI learn, beside the user's latest action. The mouse
/// passes through it, and the next click hides it.
class MessageBubble final : public View {
public:
    explicit MessageBubble(EditorSession& owner);

    /// Records where the user has acted, in the coordinates of the parent.
    void setAnchor(juce::Rectangle<int> area) { anchor = area; }
    /// Returns an empty string while nothing is displayed.
    [[nodiscard]] juce::String getText() const {
        return getBounds().isEmpty() ? juce::String() : capitaliseText(displayed.text);
    }

    void update() override;
    void handleEditorMouseDown(const juce::Component& clickedComponent) override;
    void paint(juce::Graphics& g) override;

private:
    [[nodiscard]] juce::Rectangle<int> computeBounds() const;

    std::optional<juce::Rectangle<int>> anchor;
    Notification displayed;
    juce::TextLayout textLayout;
};

} // namespace octadrift
