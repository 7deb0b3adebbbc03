#include "Gui/EditorContent.h"

#include "Model/Text.h"

namespace octadrift {

EditorContent::EditorContent(EditorSession& owner, const std::function<void(float)>& setScale)
    : View(owner), header(owner, browser, saveDialog, exportDialog, setScale) {
    const Product product = session.getPatch().product;
    for (const Generator generator : getInfo(product).generators)
        addChildComponent(sourcePanels.add(new SourcePanel(session, generator)));
    for (Component* child : std::initializer_list<Component*>{&header, &sourceTabs, &display, &notesPanel,
                                                              &chainPanel, &macroPanel, &routesPanel})
        addAndMakeVisible(child);
    if (getInfo(product).isInstrument) {
        keyboard = std::make_unique<Keyboard>(session);
        latchButton.setClickingTogglesState(true);
        latchButton.onClick = [this] { keyboard->setLatch(latchButton.getToggleState()); };
        addAndMakeVisible(latchButton);
        addAndMakeVisible(modWheel);
        addAndMakeVisible(*keyboard);
    }
    addChildComponent(browser);
    for (Component* dialog : dialogs)
        addChildComponent(dialog);
    session.slot.showPluginList = [this] { pluginDialog.open(); };
    session.slot.showParameterList = [this] { parameterDialog.open(); };
    session.links.showNameDialog = [this](int lane) { linkDialog.open(lane); };
    sourceTabs.onBypassLaneAdded = [this] {
        display.startFlatEdit();
        session.notifications.postMessage(
            "Drag along the bottom of the timeline, across the bars in which the effect should be off.");
    };
    header.panicButton.onClick = [this] { sendPanic(); };
    setOpaque(true);
    // Otherwise a button would get the focus when a dialog closes, and the next Return would trigger it.
    setWantsKeyboardFocus(true);
    setTitle("Controls");
}

void EditorContent::sendPanic() {
    if (keyboard != nullptr)
        keyboard->releaseAllNotes();
    for (int channel = 0; channel < midiChannelCount; ++channel)
        for (const int controller : {midiCc::sustain, midiCc::sostenuto, midiCc::allSoundOff})
            session.getEditorLink().pushKeyMessage(
                MidiMessage::build(MidiMessage::controlChange, channel, controller, 0));
}

void EditorContent::update() {
    modWheel.syncPosition(session.getSnapshot().wheel);
    // Components covered by the browser are hidden, so that they are neither painted nor reachable by Tab.
    display.setVisible(!browser.isVisible());
    for (SourcePanel* panel : sourcePanels)
        panel->setVisible(panel->generator == session.selection.getGenerator() &&
                          !session.selection.isNotesTabSelected() && !browser.isVisible());
    notesPanel.setVisible(session.selection.isNotesTabSelected() && !browser.isVisible());
}

void EditorContent::resized() {
    constexpr int gap = 8;
    juce::Rectangle<int> area = getLocalBounds().reduced(16, 10);
    const auto removeBottomRow = [&area](int height) {
        return area.removeFromBottom(height + gap).withTrimmedTop(gap);
    };
    header.setBounds(area.removeFromTop(32 + gap).withHeight(32));
    if (keyboard != nullptr) {
        juce::Rectangle<int> row = removeBottomRow(50);
        juce::Rectangle<int> sideArea = row.removeFromLeft(56);
        latchButton.setBounds(sideArea.removeFromTop(23));
        modWheel.setBounds(sideArea.removeFromBottom(23));
        keyboard->setBounds(row.withTrimmedLeft(10));
    }
    for (Component* dialog : dialogs)
        dialog->setBounds(getLocalBounds().withBottom(area.getBottom() + 2));

    juce::Rectangle<int> rightColumn = area.removeFromRight(286 + gap).withTrimmedLeft(gap);
    macroPanel.setBounds(rightColumn.removeFromTop(104));
    routesPanel.setBounds(rightColumn.withTrimmedTop(gap));

    sourceTabs.setBounds(area.removeFromTop(52 + gap).withHeight(52));
    chainPanel.setBounds(removeBottomRow(160));
    browser.setBounds(area);
    notesPanel.setBounds(removeBottomRow(144));
    for (SourcePanel* panel : sourcePanels)
        panel->setBounds(notesPanel.getBounds());
    // The timeline gets all the remaining room.
    display.setBounds(area);
}

bool EditorContent::closeDialog() {
    const auto dialog = std::ranges::find_if(dialogs, &Component::isVisible);
    Component& frontmost = dialog != dialogs.end() ? **dialog : browser;
    const bool wasOpen = frontmost.isVisible();
    frontmost.setVisible(false);
    return wasOpen;
}

void EditorContent::showByName(const juce::String& name) {
    if (name == "macros") // The macros are always visible.
        return;
    if (name == "notes")
        return session.selection.selectNotesTab();
    if (name == "presets")
        return browser.open();
    if (name == "save")
        return saveDialog.open();
    if (name == "export")
        return exportDialog.open();
    juce::StringArray validNames{"presets", "save", "export", "notes"};

    std::vector<Pages*> pageSets{&chainPanel};
    for (SourcePanel* panel : sourcePanels) {
        validNames.add(toJuce(getKey(panel->generator)));
        if (name == validNames[validNames.size() - 1])
            return session.selection.selectGenerator(panel->generator);
        if (panel->generator == session.selection.getGenerator())
            pageSets.push_back(&panel->pages);
    }
    for (Pages* pages : pageSets) {
        validNames.addArray(pages->getPageNames());
        if (pages->showPage(name))
            return;
    }
    throw UserError("cannot select " + quoteText(name.toStdString()) + ": the valid names are " +
                    validNames.joinIntoString(", ").toLowerCase().toStdString());
}

} // namespace octadrift
