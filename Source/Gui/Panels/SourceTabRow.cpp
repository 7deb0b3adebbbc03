#include "Gui/Panels/SourceTabRow.h"
#include "Model/LaneRecipes.h"

namespace octadrift {

namespace {

const char* getSourceSummary(Generator generator) {
    if (generator == Generator::particles)
        return ": drops, crackle and bubbles";
    return generator == Generator::bed ? ": hiss and other steady noise" : "";
}

} // namespace

SourceTabRow::SourceTabRow(EditorSession& owner) : View(owner) {
    for (const Generator generator : getInfo(session.getPatch().product).generators)
        addChildComponent(tabs.add(new SourceTab(session, generator)));
    addChildComponent(notesTab);
    addButton.setTitle("Add a source");
    addAndMakeVisible(addButton);
}

void SourceTabRow::update() {
    const bool isNewPreset = presetChange.consumeChange();

    const auto isSelectedAndUnused = [this](const SourceTab* tab) {
        return tab->generator == session.selection.getGenerator() && tab->generator != Generator::lane1 &&
               !tab->hasContent();
    };
    if (isNewPreset && !session.selection.isNotesTabSelected() &&
        std::ranges::any_of(tabs, isSelectedAndUnused))
        session.selection.selectGenerator(Generator::lane1);
    bool needsLayout = false;
    const auto updateVisibility = [&](View& tab, bool isInUse) {
        const bool shouldShow = isInUse || (tab.isVisible() && !isNewPreset);
        if (shouldShow == tab.isVisible())
            return;
        tab.setVisible(shouldShow);
        tab.update();
        needsLayout = true;
    };
    for (SourceTab* tab : tabs)
        updateVisibility(*tab, tab->isInUse());
    updateVisibility(notesTab, session.selection.isNotesTabSelected() ||
                                   session.getPatch().isSectionEnabled(Section::notes));
    if (needsLayout)
        resized();
}

void SourceTabRow::resized() {
    constexpr int gap = 4, addButtonWidth = 44, notesTabWidth = 66, maxTabWidth = 200;
    const auto tabCount = static_cast<int>(std::ranges::count_if(tabs, &Component::isVisible));
    addButton.setVisible(tabCount < tabs.size() || !notesTab.isVisible());
    const int fixedWidth =
        (addButton.isVisible() ? addButtonWidth : 0) + (notesTab.isVisible() ? notesTabWidth : 0);
    const int tabWidth = std::min((getWidth() - fixedWidth) / std::max(tabCount, 1), maxTabWidth);
    juce::Rectangle<int> area = getLocalBounds();
    for (SourceTab* tab : tabs)
        if (tab->isVisible())
            tab->setBounds(area.removeFromLeft(tabWidth).withTrimmedRight(gap));
    if (notesTab.isVisible())
        notesTab.setBounds(area.removeFromLeft(notesTabWidth).withTrimmedRight(gap));
    addButton.setBounds(area.withWidth(addButtonWidth));
}

juce::PopupMenu SourceTabRow::createAddMenu() {
    juce::PopupMenu menu;
    const auto addTabItems = [&](bool areLanes) {
        for (const SourceTab* tab : tabs)
            if (isLane(tab->generator) == areLanes)
                menu.addItem(tab->getTitle() + getSourceSummary(tab->generator), !tab->isVisible(), false,
                             [this, generator = tab->generator] { addSource(generator); });
    };
    addTabItems(/*areLanes=*/false);
    menu.addItem(notesTab.getTitle() + ": a melody or an arpeggio", !notesTab.isVisible(), false,
                 notesTab.onPress);
    menu.addSeparator();
    menu.addItem("Dropouts: a lane of rare dips in Level", [this] { addPreparedLane(makeDropoutLane); });
    if (session.getPatch().getTable().contains(Param::mix))
        menu.addItem("Off in some bars: a lane that turns Mix down", [this] {
            if (addPreparedLane(makeBypassLane))
                onBypassLaneAdded();
        });
    menu.addSeparator();
    addTabItems(/*areLanes=*/true);
    return menu;
}

bool SourceTabRow::addPreparedLane(void (*recipe)(Patch&, int lane)) {
    SourceTab* const* unusedTab = std::ranges::find_if(
        tabs, [](const SourceTab* tab) { return isLane(tab->generator) && !tab->hasContent(); });
    if (unusedTab == tabs.end()) {
        session.notifications.postError("All eight lanes are in use.");
        return false;
    }
    const Generator generator = (*unusedTab)->generator;
    if (!session.documentEditor.editPatch([&](Patch& patch) { recipe(patch, toLaneIndex(generator)); }))
        return false;
    session.selection.selectGenerator(generator);
    return true;
}

void SourceTabRow::addSource(Generator generator) {
    session.selection.selectGenerator(generator);
    if (const SectionInfo& section = getInfo(toSection(generator)); section.enableParam != Param::count)
        session.documentEditor.setParameter(section.enableParam, section.enabledValue);
}

} // namespace octadrift
