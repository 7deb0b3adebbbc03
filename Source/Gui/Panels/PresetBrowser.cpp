#include "Gui/Panels/PresetBrowser.h"
#include "Model/Text.h"

namespace octadrift {

namespace {

/// True if `token` is the start of a tag, or of a word in one.
bool hasTag(const Preset& preset, const juce::String& token) {
    return toJuce(" " + joinStrings(preset.tags, " ")).containsIgnoreCase(" " + token);
}

} // namespace

PresetBrowser::PresetBrowser(EditorSession& owner, PresetLibrary& presets, RenameDialog& renameDialog)
    : View(owner), library(presets), presetRenameDialog(renameDialog) {
    setTitle("Preset browser");
    library.favourites.reload();
    closeButton.onClick = [this] { setVisible(false); };
    groupList.getRow = [this](int row) { return RowList::Row{groupNames[row]}; };
    groupList.onSelect = [this](int) {
        searchField.setText({}, false);
        applyFilter();
    };
    groupList.onAccept = [this] { presetList.grabKeyboardFocus(); };
    presetList.getRow = [this](int row) {
        const Preset& preset = matches[row];
        return RowList::Row{preset.name, preset.category, preset.description, isFavourite(preset.name)};
    };
    presetList.onSelect = [this](int row) { loadPreset(Preset(matches[row])); };
    presetList.onStarClick = [this](int row) { toggleFavourite(Preset(matches[row]).name); };
    presetList.onContextMenu = [this](int row) { showPresetMenu(matches[row]); };
    presetList.onAccept = closeButton.onClick;

    searchField.setHint("Search names, tags and descriptions");
    searchField.onTextChange = [this] { applyFilter(); };
    searchField.onEscapeKey = closeButton.onClick;
    searchField.onReturnKey = [this] {
        presetList.selectRow(0);
        presetList.grabKeyboardFocus();
    };
    searchField.onDownKey = [this] {
        if (matches.empty())
            return;
        presetList.selectRow(std::max(presetList.getSelectedRow(), 0));
        if (presetList.isShowing())
            presetList.grabKeyboardFocus();
    };
    restoreButton.onClick = [this] { restoreRemovedPreset(); };
    initButton.onClick = [this] {
        session.documentEditor.loadPreset({Patch::createInit(session.getPatch().product), {}, {}});
        setVisible(false);
        if (const std::optional<SlotContent>& plugin = session.getDocument().info.plugin)
            session.notifications.postMessage(toJuce(plugin->reference.name) +
                                              " stays in the slot. Right-click its tab to remove it.");
    };
    revealButton.onClick = [this] {
        library.getDirectory().createDirectory();
        library.getDirectory().startAsProcess();
    };
    for (Component* child : std::initializer_list<Component*>{
             &searchField, &restoreButton, &initButton, &revealButton, &closeButton, &groupList, &presetList})
        addAndMakeVisible(child);
}

void PresetBrowser::open() {
    library.startScan();
    library.favourites.reload();
    library.recents.reload();
    refreshLists();
    setVisible(true);
    if (isShowing())
        searchField.grabKeyboardFocus();
}

void PresetBrowser::update() {
    if (library.poll())
        if (const std::vector<std::string> errors = library.getScanErrors(); !errors.empty())
            session.notifications.postError(errors.front());
    if (listedRevision != library.getRevision())
        refreshLists();
    else if (highlightedName != session.getDocument().info.name)
        highlightCurrentPreset();
}

void PresetBrowser::visibilityChanged() {
    // A hidden search text would still filter the header's previous and next buttons.
    if (!isVisible())
        searchField.setText({}, false);
}

void PresetBrowser::refreshLists() {
    listedRevision = library.getRevision();
    const juce::String selectedGroup = groupNames[groupList.getSelectedRow()];
    groupNames = {"All", "Favourites", "Recent", "User"};
    for (const juce::String& category : library.getCategories())
        if (!category.equalsIgnoreCase("User"))
            groupNames.add(category);
    groupList.setRows(groupNames.size(), std::max(groupNames.indexOf(selectedGroup), 0));
    restoreButton.setVisible(lastRemovedPreset.has_value());
    applyFilter();
}

bool PresetBrowser::isInGroup(const Preset& preset, int groupIndex) const {
    switch (groupIndex) {
    case allPresets: return true;
    case favourites: return isFavourite(preset.name);
    case recent: return library.recents.contains(preset.name);
    case user: return preset.factoryDocument == nullptr;
    default: return preset.category == groupNames[groupIndex];
    }
}

void PresetBrowser::applyFilter() {
    juce::StringArray tokens = juce::StringArray::fromTokens(searchField.getText(), false);
    tokens.removeEmptyStrings();
    const int groupIndex = tokens.isEmpty() ? groupList.getSelectedRow() : allPresets;
    matches.clear();
    std::ranges::copy_if(library.getPresets(), std::back_inserter(matches), [&](const Preset& preset) {
        return isInGroup(preset, groupIndex) &&
               std::ranges::all_of(tokens, [&preset](const juce::String& token) {
                   return preset.name.containsIgnoreCase(token) || hasTag(preset, token) ||
                          preset.category.containsIgnoreCase(token) ||
                          preset.description.containsIgnoreCase(token);
               });
    });
    if (groupIndex == recent)
        std::ranges::sort(matches, {},
                          [this](const Preset& preset) { return library.recents.findIndex(preset.name); });
    // Return loads the first row, so name matches precede tag matches, and those precede the rest.
    std::ranges::stable_sort(matches, {}, [&tokens](const Preset& preset) {
        return std::pair(!preset.name.containsIgnoreCase(tokens[0]),
                         !tokens.isEmpty() && !hasTag(preset, tokens[0]));
    });
    highlightCurrentPreset();
    if (!tokens.isEmpty())
        presetList.setVerticalPosition(0.0);
    repaint();
}

void PresetBrowser::highlightCurrentPreset() {
    highlightedName = session.getDocument().info.name;
    const juce::String name = toJuce(highlightedName);
    int row = -1;
    for (int index = 0; index < std::ssize(matches); ++index)
        if (matches[index].name == name && (row < 0 || matches[index].file == lastLoadedFile))
            row = index;
    presetList.setRows(static_cast<int>(matches.size()), row);
}

void PresetBrowser::loadAdjacentPreset(int direction) {
    if (!isVisible()) {
        if (library.getPresets().empty())
            library.startScan();
        library.poll();
        // Rebuilding the Recent list would reorder it on every step.
        if (groupList.getSelectedRow() == recent)
            highlightCurrentPreset();
        else
            refreshLists();
    }
    // Only a step past either end of the list has to wait for the scan of the user's presets.
    if (const int row = presetList.getSelectedRow();
        library.isScanning() && (row <= 0 || row + 1 == std::ssize(matches))) {
        library.scan();
        refreshLists();
    }
    const auto count = static_cast<int>(matches.size());
    const int current = presetList.getSelectedRow();
    if (count == 0)
        return;
    int nextRow = (current + direction + count) % count;
    if (current < 0)
        nextRow = direction > 0 ? 0 : count - 1;
    loadPreset(Preset(matches[nextRow]));
}

void PresetBrowser::loadPreset(const Preset& preset) {
    lastLoadedFile = preset.file;
    session.notifications.runAndPostErrors([&] {
        session.documentEditor.loadPreset(preset.load());
        constexpr int maxRecentCount = 20;
        library.recents.moveToFront(preset.name, maxRecentCount);
    });
}

void PresetBrowser::toggleFavourite(const juce::String& name) {
    session.notifications.runAndPostErrors([&] {
        if (isFavourite(name))
            library.favourites.rename(name, {});
        else
            library.favourites.moveToFront(name);
    });
    if (groupList.getSelectedRow() == favourites)
        applyFilter();
    presetList.repaint();
}

void PresetBrowser::showPresetMenu(const Preset& preset) {
    const bool isUserPreset = preset.factoryDocument == nullptr;
    juce::PopupMenu menu;
    menu.addSectionHeader(preset.name);
    menu.addItem("Favourite", true, isFavourite(preset.name),
                 [this, preset] { toggleFavourite(preset.name); });
    menu.addItem("Rename...", isUserPreset, false,
                 [this, preset] { presetRenameDialog.open(preset, [this] { refreshLists(); }); });
    menu.addItem("Move to the trash", isUserPreset, false, [this, preset] { removePreset(preset); });
    using enum EditorSession::MenuAnchor;
    session.showMenu(menu, presetList, presetList.isMouseOver(true) ? mouse : target);
}

void PresetBrowser::removePreset(const Preset& preset) {
    session.notifications.runAndPostErrors([&] {
        const Document document = preset.load();
        library.remove(preset);
        lastRemovedPreset = document;
        session.notifications.postMessage("Moved " + preset.name + " to the trash");
    });
    refreshLists();
}

void PresetBrowser::restoreRemovedPreset() {
    if (!lastRemovedPreset)
        return;
    session.notifications.runAndPostErrors([this, preset = *lastRemovedPreset] {
        if (library.wouldReplace(toJuce(preset.info.name)))
            throw UserError("cannot restore the preset " + quoteText(preset.info.name) +
                            ": another preset has that name. The deleted file is in the trash");
        lastRemovedPreset.reset();
        library.save(preset);
    });
    refreshLists();
}

juce::String PresetBrowser::formatMatchCount() const {
    if (library.isScanning())
        return "Reading your presets...";
    if (matches.empty())
        return "No preset matches";
    return juce::String(matches.size()) + (matches.size() == 1 ? " preset" : " presets");
}

void PresetBrowser::paint(juce::Graphics& g) {
    g.fillAll(colours::window);
    drawPanel(g, getLocalBounds());
    drawTextLine(g, formatMatchCount(), searchField.getBounds().withX(searchField.getRight() + 12), 11.5F,
                 colours::secondary, juce::Justification::centredLeft);
}

void PresetBrowser::resized() {
    juce::Rectangle<int> area = getLocalBounds().reduced(14, 12);
    juce::Rectangle<int> bar = area.removeFromTop(28);
    for (PushButton* button : {&closeButton, &revealButton, &initButton, &restoreButton}) {
        button->setBounds(bar.removeFromRight(button == &revealButton || button == &restoreButton ? 96 : 64));
        bar.removeFromRight(6);
    }
    searchField.setBounds(bar.withWidth(340));
    area.removeFromTop(10);
    groupList.setBounds(area.removeFromLeft(130));
    presetList.setBounds(area.withTrimmedLeft(10));
}

} // namespace octadrift
