#pragma once

#include "Model/Patch.h"

#include <functional>

namespace octadrift {

/// What the user has selected in one editor: the source tab, the section for shortcuts, and the hovered
/// route. None of it is an undo step. Message thread only.
class Selection {
public:
    /// Selects the tab whose key is `tabKey`, or else Lane 1. `onTabChange` is called after each
    /// later selection of a tab.
    Selection(Product product, std::string_view tabKey, std::function<void()> onTabChange);

    /// While the Notes tab is selected, returns the melody's pitch lane.
    [[nodiscard]] Generator getGenerator() const { return generator; }
    [[nodiscard]] bool isNotesTabSelected() const { return isNotesTab; }
    /// Returns the key under which the workspace saves the selected tab.
    [[nodiscard]] std::string_view getTabKey() const;

    void selectGenerator(Generator newGenerator);
    void selectNotesTab();
    /// While the Notes tab is selected, reads the pitch lane from `values`.
    void updatePitchLane(const ParameterValues& values);

    /// The section that the copy and paste shortcuts act on: the last one selected, clicked or focused.
    Section activeSection = Section::osc1;
    /// The route or parameter under the mouse. Every view that displays it highlights it.
    Route hoveredRoute;

private:
    Generator generator;
    bool isNotesTab;
    std::function<void()> notifyTabChange;
};

} // namespace octadrift
