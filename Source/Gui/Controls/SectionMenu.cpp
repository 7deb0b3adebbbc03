#include "Gui/Controls/SectionMenu.h"

#include "Model/SectionEdits.h"

namespace octadrift {
namespace {

void copyToClipboard(EditorSession& session, Section section) {
    juce::SystemClipboard::copyTextToClipboard(
        toJuce(copySection(session.documentEditor.readDocument().patch, section)));
    session.notifications.postMessage("Copied " + toJuce(getInfo(section).name));
}

void pasteFromClipboard(EditorSession& session, Section section) {
    const std::string text = juce::SystemClipboard::getTextFromClipboard().toStdString();
    if (session.documentEditor.editPatch([&](Patch& patch) { pasteSection(patch, section, text); }))
        session.notifications.postMessage("Pasted into " + toJuce(getInfo(section).name));
}

} // namespace

void addSectionItems(juce::PopupMenu& menu, EditorSession& session, Section section) {
    menu.addSectionHeader(toJuce(getInfo(section).name));
    menu.addItem("Copy", [&session, section] { copyToClipboard(session, section); });
    menu.addItem("Paste", [&session, section] { pasteFromClipboard(session, section); });
    const Product product = session.getPatch().product;
    juce::PopupMenu swapItems;
    for (int index = 0; index < static_cast<int>(Section::count); ++index) {
        const auto other = static_cast<Section>(index);
        if (other != section && areSectionsCompatible(other, section) &&
            getInfo(other).exclusiveProduct.value_or(product) == product)
            swapItems.addItem("Swap with " + toJuce(getInfo(other).name), [&session, section, other] {
                session.documentEditor.swapSections(section, other);
            });
    }
    // Seven more rows would make a lane's menu so tall that it covers its own button.
    if (swapItems.getNumItems() > 1)
        menu.addSubMenu("Swap", swapItems);
    else
        for (juce::PopupMenu::MenuItemIterator item(swapItems); item.next();)
            menu.addItem(item.getItem());
    menu.addItem("Reset", [&session, section] {
        session.documentEditor.editPatch([section](Patch& patch) { resetSection(patch, section); });
    });
}

bool handleSectionShortcut(EditorSession& session, const juce::KeyPress& key) {
    if (key == juce::KeyPress('c', juce::ModifierKeys::commandModifier, 0))
        copyToClipboard(session, session.selection.activeSection);
    else if (key == juce::KeyPress('v', juce::ModifierKeys::commandModifier, 0))
        pasteFromClipboard(session, session.selection.activeSection);
    else
        return false;
    return true;
}

} // namespace octadrift
