#pragma once

#include "Gui/Panels/StageTabRow.h"

namespace octadrift {

/// The stages of the signal chain: a row of tabs in signal order, above the selected stage's plot and
/// controls.
class ChainPanel final : public Pages {
public:
    explicit ChainPanel(EditorSession& owner);

    void paint(juce::Graphics& g) override { drawPanel(g, getLocalBounds()); }
    void resized() override;

private:
    void handlePageChange() override;
    void layOutPage();

    std::unique_ptr<View> stageView; ///< Null on a page that has no picture.
    std::unique_ptr<StageTabRow> tabRow;
    juce::Rectangle<int> pageArea;
    EditorSession& session;
};

} // namespace octadrift
