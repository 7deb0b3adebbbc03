#pragma once

#include "Gui/Controls/RowList.h"
#include "Gui/Panels/Dialog.h"

namespace octadrift {

/// A dialog in which the user picks one row of a list, which a search field filters.
class SearchDialog : public Dialog {
protected:
    SearchDialog(EditorSession& owner, const juce::String& title, const juce::String& listTitle,
                 const juce::String& confirmLabel);

    /// Adds the search field, with the optional `searchButton` beside it, and the list.
    void addSearchRows(Component* searchButton = nullptr);
    void setEntries(std::vector<RowList::Row> newEntries);
    /// Clears the search, and shows the dialog.
    void showSearch();
    /// Acts on the entry at `index`. Results and exceptions are handled as for `confirm`.
    virtual bool acceptEntry(std::size_t index) = 0;

private:
    bool confirm() final;
    /// Lists the entries that contain every word of the search.
    void applySearch();

    TextField searchField{"Search"};
    RowList list;
    std::vector<RowList::Row> entries;
    std::vector<std::size_t> matchingIndices;
};

} // namespace octadrift
