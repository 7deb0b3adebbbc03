#pragma once

#include "Gui/Controls/SourceHandle.h"
#include "Gui/Views/Thumbnail.h"

namespace octadrift {

/// Displays a source's name, summary and live thumbnail. A click selects the source, and dragging a lane's
/// tab adds a route.
class SourceTab final : public SourceHandle {
public:
    SourceTab(EditorSession& owner, Generator sourceGenerator);

    void update() override;
    void paint(juce::Graphics& g) override;
    void resized() override;

    /// True if the source is heard, or has a route, pins or a link.
    [[nodiscard]] bool hasContent() const;
    /// True if the source has content, is selected, or is the first lane.
    [[nodiscard]] bool isInUse() const;

    const Generator generator;

private:
    struct ViewState {
        juce::String summary;
        bool isSelected = false;
        bool isUsed = false;
        bool isOffCurve = false;
        bool isSending = false;
        bool operator==(const ViewState&) const = default;
    };

    [[nodiscard]] juce::String getValueText() const override { return viewState.summary; }
    [[nodiscard]] std::optional<bool> isSelectedTab() const override { return viewState.isSelected; }
    [[nodiscard]] juce::Rectangle<int> computeThumbnailArea() const;

    [[nodiscard]] int getTextX() const { return getWidth() < 110 ? 8 : 12; }

    juce::String fittedSummary;         ///< As many words of the summary as fit.
    juce::Rectangle<int> thumbnailArea; ///< Empty if the tab is too narrow.
    ViewState viewState;
    Thumbnail thumbnail;
};

} // namespace octadrift
