#include "Gui/Panels/StageTabRow.h"
#include "Model/StageDefaults.h"

namespace octadrift {

StageTabRow::StageTabRow(EditorSession& owner, Pages& chainPages, std::vector<StageTab*> stageTabs)
    : View(owner), pages(chainPages), tabs(std::move(stageTabs)) {
    for (StageTab* tab : tabs) {
        addChildComponent(tab);
        tab->setVisible(!tab->isOptional() || tab->isInUse());
        tab->onMove = [this, tab](int tabCount) { moveTab(*tab, tabCount); };
        tab->onDrop = [this, tab] { dropTab(*tab); };
        tab->onRemove = [this, tab] {
            if (&pages.getCurrentPage() == &tab->getPage())
                pages.showPage("Filter");
            tab->setVisible(false);
            resized();
        };
    }
    addButton.setTitle("Add a module");
    addAndMakeVisible(addButton);
}

void StageTabRow::update() {
    const bool isNewPreset = presetChange.consumeChange();
    bool needsLayout = displayedOrder != session.getPatch().order;

    displayedOrder = session.getPatch().order;
    for (StageTab* tab : tabs) {
        if (isNewPreset && tab->isOptional() && !tab->hasContent() &&
            &pages.getCurrentPage() == &tab->getPage())
            pages.showPage("Filter");
        const bool shouldShow = !tab->isOptional() || (tab->isVisible() && !isNewPreset) || tab->isInUse();
        if (shouldShow == tab->isVisible())
            continue;
        tab->setVisible(shouldShow);
        tab->update();
        needsLayout = true;
    }
    if (needsLayout)
        resized();
}

std::vector<StageTab*> StageTabRow::getVisibleModules() const {
    std::vector<StageTab*> modules = tabs;
    std::erase_if(modules, [](const StageTab* tab) { return !tab->isVisible() || !tab->isMovable(); });
    std::ranges::sort(modules, {}, [this](const StageTab* tab) {
        return findModuleIndex(displayedOrder, tab->getPage().section);
    });
    return modules;
}

void StageTabRow::resized() {
    constexpr int gap = 3, addButtonWidth = 40, maxPadding = 44;
    StageTab* outputTab = tabs.back();
    std::vector<StageTab*> row = tabs;
    std::erase_if(row, [outputTab](const StageTab* tab) {
        return tab == outputTab || !tab->isVisible() || tab->isMovable();
    });
    const std::vector<StageTab*> modules = getVisibleModules();
    row.insert(row.end(), modules.begin(), modules.end());

    addButton.setVisible(!std::ranges::all_of(tabs, &Component::isVisible));
    int spareWidth =
        getWidth() - outputTab->getMinWidth() - (addButton.isVisible() ? addButtonWidth + gap : 0);
    for (const StageTab* tab : row)
        spareWidth -= tab->getMinWidth() + gap;
    const int padding = std::clamp(spareWidth / (static_cast<int>(row.size()) + 1), 0, maxPadding);

    juce::Rectangle<int> area = getLocalBounds();
    outputTab->setBounds(area.removeFromRight(outputTab->getMinWidth() + padding));
    for (StageTab* tab : row) {
        // Only a hosted plug-in's name can be too long for the row.
        const int shortfall = tab->getPage().section == Section::plugin ? std::min(spareWidth, 0) : 0;
        tab->setBounds(
            area.removeFromLeft(tab->getMinWidth() + padding + shortfall + gap).withTrimmedRight(gap));
    }
    addButton.setBounds(area.withWidth(addButtonWidth));
}

void StageTabRow::moveTab(StageTab& tab, int tabCount) {
    const std::vector<StageTab*> modules = getVisibleModules();
    const std::ptrdiff_t targetIndex = std::clamp<std::ptrdiff_t>(
        std::ranges::find(modules, &tab) - modules.begin() + tabCount, 0, std::ssize(modules) - 1);
    session.documentEditor.editPatch([&](Patch& patch) {
        moveModule(patch.order, tab.getPage().section,
                   findModuleIndex(patch.order, modules[targetIndex]->getPage().section));
    });
    resized();
}

void StageTabRow::dropTab(StageTab& tab) {
    // The tab passes a neighbour once its leading edge has crossed that neighbour's centre.
    int tabCount = 0;
    bool isBeforeTab = true;
    for (const StageTab* other : getVisibleModules()) {
        if (other == &tab)
            isBeforeTab = false;
        else if (isBeforeTab && tab.getX() < other->getBounds().getCentreX())
            --tabCount;
        else if (!isBeforeTab && tab.getRight() > other->getBounds().getCentreX())
            ++tabCount;
    }
    moveTab(tab, tabCount);
}

void StageTabRow::showAddMenu() {
    juce::PopupMenu menu;
    for (StageTab* tab : tabs)
        if (tab->isOptional())
            menu.addItem(tab->getTitle() + ": " + toJuce(tab->getPage().summary), !tab->isVisible(), false,
                         [this, tab] { addTab(*tab); });
    menu.addSectionHeader("For noise, crackle or dropouts, click + at the top");
    session.showMenu(menu, addButton);
}

void StageTabRow::addTab(StageTab& tab) {
    tab.onPress();
    const Section section = tab.getPage().section;
    if (section == Section::plugin)
        return session.slot.showPluginList();
    session.documentEditor.editPatch([section](Patch& patch) { addStage(patch, section); });
    if (isInVoice(section, session.getPatch().product))
        session.notifications.postMessage(
            "Strike plucks it, and Type makes it a bell. To bow it, raise Osc 1's Level and Fray.");
}

} // namespace octadrift
