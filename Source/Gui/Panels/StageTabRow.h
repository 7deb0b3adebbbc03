#pragma once

#include "Gui/Controls/Buttons.h"
#include "Gui/Panels/StageTab.h"
#include "Gui/PresetChangeDetector.h"

namespace octadrift {

/// The chain's tabs in signal order, with a button that adds a stage. A stage that goes out of use keeps its
/// tab until the user removes it or loads a preset, so that a switch does not take its own tab away.
class StageTabRow final : public View {
public:
    /// `stageTabs` are in the default order, and the caller owns them.
    StageTabRow(EditorSession& owner, Pages& chainPages, std::vector<StageTab*> stageTabs);

    void update() override;
    void resized() override;

private:
    /// The visible tabs of the rack's modules, in signal order.
    [[nodiscard]] std::vector<StageTab*> getVisibleModules() const;
    void moveTab(StageTab& tab, int tabCount);
    void dropTab(StageTab& tab);
    void showAddMenu();
    void addTab(StageTab& tab);

    Pages& pages;
    std::vector<StageTab*> tabs;
    PushButton addButton{"+", "Add a module or a plug-in to the chain.", [this] { showAddMenu(); }};
    RackOrder displayedOrder = rackSections;
    PresetChangeDetector presetChange{session};
};

} // namespace octadrift
