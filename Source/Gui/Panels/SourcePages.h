#pragma once

#include "Gui/Panels/LaneActionButton.h"
#include "Gui/Panels/Pages.h"
#include "Gui/Panels/WaveButton.h"

namespace octadrift {

/// A generator's pages, with the tabs above the knobs, and the fields in a column beside them.
class SourcePages final : public Pages {
public:
    SourcePages(EditorSession& session, Generator generator);
    void resized() override;

private:
    void handlePageChange() override;

    class TextTab final : public Tab {
    public:
        TextTab(EditorSession& owner, Pages& parent, const PageInfo& info, juce::Colour sourceColour)
            : Tab(owner, parent, info), colour(sourceColour) {}
        void paint(juce::Graphics& g) override;

    private:
        juce::Colour colour;
    };

    juce::OwnedArray<LaneActionButton> actionButtons;
    std::unique_ptr<WaveButton> waveButton; ///< Only an oscillator has one.
};

} // namespace octadrift
