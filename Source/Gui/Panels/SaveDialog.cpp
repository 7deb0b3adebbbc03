#include "Gui/Panels/SaveDialog.h"
#include "Model/Text.h"

namespace octadrift {

SaveDialog::SaveDialog(EditorSession& owner, PresetLibrary& presets)
    : LibraryDialog(owner, presets, "Save preset", "Save") {
    addRow(nameField);
    addRow(categoryField, &categoryButton);
    addRow(tagsField);
    tagsField.setHint("Words to search for, with commas between them");
    addRow(descriptionField, nullptr, 64);
    descriptionField.setMultiLine(true);
    descriptionField.setIndents(8, 7);
    descriptionField.setJustification(juce::Justification::topLeft);
    nameField.onTextChange = [this] { setReplacePrompt(false); };
}

void SaveDialog::open() {
    const PresetInfo& info = session.getDocument().info;
    nameField.setText((findFactoryPreset(info.name) ? "My " : "") + toJuce(info.name), false);
    categoryField.setText(toJuce(info.category), false);
    tagsField.setText(toJuce(joinStrings(info.tags, ", ")), false);
    descriptionField.setText(toJuce(info.description), false);
    descriptionField.setCaretPosition(0);
    library.startScan();
    setReplacePrompt(false);
    showDialog();
}

void SaveDialog::showCategoryMenu() {
    juce::PopupMenu menu;
    for (const juce::String& categoryName : library.getCategories())
        menu.addItem(categoryName, [this, categoryName] { categoryField.setText(categoryName); });
    session.showMenu(menu, categoryButton);
}

bool SaveDialog::commitChange() {
    if (library.wouldReplace(nameField.getText()) && !isReplacePromptVisible) {
        setReplacePrompt(true);
        return false;
    }
    const juce::String enteredCategory =
        categoryField.getText().trim().isEmpty() ? "User" : categoryField.getText().trim();
    const int categoryIndex = library.getCategories().indexOf(enteredCategory, true);
    Document document = session.documentEditor.readDocument();
    document.info.name = nameField.getText().trim().toStdString();
    document.info.category =
        (categoryIndex < 0 ? enteredCategory : library.getCategories()[categoryIndex]).toStdString();
    document.info.description = descriptionField.getText().trim().toStdString();
    document.info.tags = parseTags(tagsField.getText().toStdString());
    library.save(document);
    session.documentEditor.markSaved(document.info);
    session.notifications.postMessage("Saved " + toJuce(document.info.name));
    return true;
}

void SaveDialog::setReplacePrompt(bool shouldPrompt) {
    isReplacePromptVisible = shouldPrompt;
    confirmButton.setButtonText(shouldPrompt ? "Replace" : "Save");
    setWarning(shouldPrompt ? "You already have a preset of this name. It will go to the trash." : "");
}

} // namespace octadrift
