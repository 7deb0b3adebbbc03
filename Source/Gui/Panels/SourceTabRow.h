#pragma once

#include "Gui/Controls/Buttons.h"
#include "Gui/Panels/NotesPanel.h"
#include "Gui/Panels/SourceTab.h"
#include "Gui/PresetChangeDetector.h"

namespace octadrift {

/// The tabs of the sources in use, and a button that adds another. A tab stays until the next preset loads.
class SourceTabRow final : public View {
public:
    explicit SourceTabRow(EditorSession& owner);

    /// Called after a lane has been added that the user should now draw with the Flat tool.
    std::function<void()> onBypassLaneAdded;

    void update() override;
    void resized() override;
    /// Has an item for each source, which is enabled if the source has no tab.
    [[nodiscard]] juce::PopupMenu createAddMenu();

private:
    void addSource(Generator generator);
    /// Applies `recipe` to the first unused lane, and selects it. Returns false on failure.
    bool addPreparedLane(void (*recipe)(Patch&, int lane));

    juce::OwnedArray<SourceTab> tabs;
    NotesTab notesTab{session};
    PushButton addButton{"+", "Add a lane or another source.",
                         [this] { session.showMenu(createAddMenu(), addButton); }};
    PresetChangeDetector presetChange{session};
};

} // namespace octadrift
