#include "Gui/Panels/SearchDialog.h"

#include "Model/UserError.h"

namespace octadrift {

SearchDialog::SearchDialog(EditorSession& owner, const juce::String& title, const juce::String& listTitle,
                           const juce::String& confirmLabel)
    : Dialog(owner, title, confirmLabel), list(listTitle) {
    boxWidth = 820;
    searchField.onTextChange = [this] { applySearch(); };
    searchField.onDownKey = [this] { list.grabKeyboardFocus(); };
    list.nameWidth = 320;
    list.categoryWidth = 130;
    list.getRow = [this](int row) { return entries[matchingIndices[row]]; };
    list.onSelect = [](int /*row*/) {};
    list.onAccept = [this] { confirmButton.onClick(); };
}

void SearchDialog::addSearchRows(Component* searchButton) {
    addRow(searchField, searchButton);
    addRow(list, nullptr, 16 * list.getRowHeight());
}

void SearchDialog::setEntries(std::vector<RowList::Row> newEntries) {
    entries = std::move(newEntries);
    applySearch();
}

void SearchDialog::showSearch() {
    searchField.setText({}, false);
    applySearch();
    showDialog();
}

void SearchDialog::applySearch() {
    const juce::StringArray tokens = juce::StringArray::fromTokens(searchField.getText(), false);
    matchingIndices.clear();
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const juce::String text =
            entries[index].name + " " + entries[index].category + " " + entries[index].detail;
        if (std::ranges::all_of(
                tokens, [&text](const juce::String& token) { return text.containsIgnoreCase(token); }))
            matchingIndices.push_back(index);
    }
    list.setRows(static_cast<int>(matchingIndices.size()), matchingIndices.empty() ? -1 : 0);
}

bool SearchDialog::confirm() {
    const int row = list.getSelectedRow();
    if (row < 0 || row >= std::ssize(matchingIndices))
        throw UserError("no row is selected");
    return acceptEntry(matchingIndices[row]);
}

} // namespace octadrift
