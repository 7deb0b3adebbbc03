#include "Gui/Panels/Header.h"

#include "Gui/EditorBounds.h"
#include "Offline/Vary.h"

namespace octadrift {

Header::Header(EditorSession& owner, PresetBrowser& presetBrowser, SaveDialog& saveDialog,
               ExportDialog& exportDialog, std::function<void(float)> onScale)
    : View(owner), browser(presetBrowser), setScale(std::move(onScale)) {
    presetButton.setColour(juce::TextButton::buttonColourId, colours::panel);
    presetButton.onClick = [this] {
        if (browser.isVisible())
            browser.setVisible(false);
        else
            browser.open();
    };
    saveButton.onClick = [&saveDialog] { saveDialog.open(); };
    exportButton.onClick = [this, &exportDialog] {
        if (!session.jobs.getExportProgress())
            return exportDialog.open();
        session.jobs.cancelExport();
        session.notifications.postMessage("The export was cancelled");
    };
    versionSelector.onSelect = [this] {
        if ((versionSelector.getSelectedIndex() == 1) != session.getDocument().workspace.versions.isBActive)
            session.documentEditor.switchVersion();
    };
    for (Component* child : std::initializer_list<Component*>{
             &undoButton, &redoButton, &versionSelector, &versionMenuButton, &previousButton, &presetButton,
             &favouriteButton, &nextButton, &saveButton, &varyButton, &varyMenuButton, &exportButton,
             &tuningButton, &zoomButton, &tempoBox, &outputBox, &panicButton, &meter})
        addAndMakeVisible(child);
    tuningButton.setVisible(getInfo(session.getPatch().product).isInstrument);
    // An LV2 host has its own switch for Bypass, and overwrites the parameter in every block.
    outputBox.setVisible(outputBox.getParameterId() != Param::bypass ||
                         session.getWrapperType() != juce::AudioProcessor::wrapperType_LV2);
}

void Header::showVersionMenu() {
    juce::PopupMenu menu;
    menu.addItem(session.getDocument().workspace.versions.isBActive ? "Copy B to A" : "Copy A to B",
                 [this] { session.documentEditor.copyToOtherVersion(); });
    session.showMenu(menu, versionMenuButton);
}

void Header::showVaryMenu() {
    const VarySettings currentSettings = session.getDocument().workspace.vary;
    juce::PopupMenu menu;
    const auto addVaryItem = [&](const juce::String& text, bool isTicked, const VarySettings& settings) {
        menu.addItem(text, true, isTicked, [this, settings] { session.setVarySettings(settings); });
    };
    menu.addSectionHeader("Amount");
    for (const float amount : {0.0F, 0.1F, 0.25F, 0.5F, 1.0F})
        addVaryItem(amount == 0.0F ? "Seeds only" : juce::String(juce::roundToInt(100.0F * amount)) + "%",
                    amount == currentSettings.amount, {amount, currentSettings.lockedSections});
    menu.addSectionHeader("Lock");
    for (const Section section : getVariedSections(session.getPatch())) {
        VarySettings toggled = currentSettings;
        if (toggled.lockedSections.erase(section) == 0)
            toggled.lockedSections.insert(section);
        addVaryItem(toJuce(getInfo(section).name), currentSettings.lockedSections.contains(section), toggled);
    }
    session.showMenu(menu, varyMenuButton);
}

void Header::showZoomMenu() {
    juce::PopupMenu menu;
    const int currentPercent = juce::roundToInt(100.0F * session.root.getTransform().mat00);
    const juce::Rectangle<int> minBounds = getMinEditorBounds(session.getPatch().product),
                               maxBounds = getMaxEditorBounds(*this);
    const int maxPercent = std::min(100 * maxBounds.getWidth() / minBounds.getWidth(),
                                    100 * maxBounds.getHeight() / minBounds.getHeight());
    for (const int percent : {75, 100, 125, 150, 175, 200})
        menu.addItem(juce::String(percent) + "%", percent <= std::max(maxPercent, 75),
                     percent == currentPercent,
                     [this, percent] { setScale(static_cast<float>(percent) / 100.0F); });
    if (maxPercent < 200)
        menu.addSectionHeader("Grey zooms do not fit this display");
    session.showMenu(menu, zoomButton);
}

void Header::update() {
    const Document& document = session.getDocument();
    const PresetInfo& info = document.info;
    presetButton.setButtonText(toJuce((info.category.empty() ? "" : info.category + " / ") + info.name +
                                      (document.workspace.isEdited ? " *" : "")));

    favouriteButton.setToggleState(browser.isFavourite(toJuce(info.name)), juce::dontSendNotification);
    undoButton.setEnabled(session.documentEditor.canUndo());
    redoButton.setEnabled(session.documentEditor.canRedo());
    versionSelector.setSelectedIndex(document.workspace.versions.isBActive ? 1 : 0);
    varyButton.setToggleState(session.jobs.isVarying(), juce::dontSendNotification);
    const std::optional<double> progress = session.jobs.getExportProgress();
    exportButton.setToggleState(progress.has_value(), juce::dontSendNotification);
    exportButton.setButtonText(progress ? "Stop " + juce::String(static_cast<int>(*progress * 100.0)) + "%"
                                        : "Export");
}

void Header::paint(juce::Graphics& g) {
    drawTextLine(g, toJuce(getDisplayName(session.getPatch().product)),
                 {4, 0, undoButton.getX() - 4, getHeight()}, 21.0F, colours::text,
                 juce::Justification::centredLeft, FontWeight::bold);
    drawPanel(g, previousButton.getBounds().getUnion(nextButton.getBounds()));
}

void Header::resized() {
    const bool hasTuning = tuningButton.isVisible();
    juce::Rectangle<int> area = getLocalBounds().withTrimmedLeft(hasTuning ? 118 : 152).withTrimmedRight(4);
    const auto addAtLeft = [&area](Component& child, int width, int gapAfter, int height = 24) {
        child.setBounds(area.removeFromLeft(width).withSizeKeepingCentre(width, height));
        area.removeFromLeft(gapAfter);
    };
    const auto addAtRight = [&area](Component& child, int width, int gapBefore, int height = 24) {
        child.setBounds(area.removeFromRight(width).withSizeKeepingCentre(width, height));
        area.removeFromRight(gapBefore);
    };
    addAtLeft(undoButton, 50, 2);
    addAtLeft(redoButton, 50, 12);
    addAtLeft(versionSelector, 58, 2);
    addAtLeft(versionMenuButton, 20, 12);
    addAtLeft(previousButton, 30, 0, 32);
    addAtRight(meter, 72, 10, 16);
    addAtRight(panicButton, 50, 6);
    addAtRight(outputBox, hasTuning ? 100 : 80, 6);
    addAtRight(tempoBox, 80, 6);
    addAtRight(zoomButton, 52, 6);
    if (hasTuning)
        addAtRight(tuningButton, 98, 6);
    area.removeFromRight(10);
    addAtRight(exportButton, 72, 6);
    addAtRight(varyMenuButton, 20, 2);
    addAtRight(varyButton, 48, 6);
    addAtRight(saveButton, 50, 8);
    addAtRight(nextButton, 30, 0, 32);
    addAtRight(favouriteButton, 24, 0, 32);
    presetButton.setBounds(area);
}

} // namespace octadrift
