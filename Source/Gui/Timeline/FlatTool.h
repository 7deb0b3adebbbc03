#pragma once

#include "Gui/Timeline/Timeline.h"

namespace octadrift {

/// A drag across bars holds the selected lane at the pointer's height for those bars.
class FlatTool final : public Timeline::Tool {
public:
    FlatTool(EditorSession& owner, Timeline& parentTimeline) : session(owner), timeline(parentTimeline) {}

    void handleMouseDrag(juce::Point<float> from, juce::Point<float> to,
                         juce::ModifierKeys modifiers) override;
    void handleMouseUp() override { session.documentEditor.endGesture(); }
    [[nodiscard]] juce::String getHint() const override {
        return "Drag across bars, at the height that the lane should hold there.";
    }

private:
    EditorSession& session;
    Timeline& timeline;
};

} // namespace octadrift
