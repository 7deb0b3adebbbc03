#pragma once

#include "Gui/Drawing.h"

namespace octadrift {

/// A list box whose rows have an optional star, a name, and two columns of secondary text.
class RowList final : public juce::ListBox, private juce::ListBoxModel {
public:
    struct Row {
        juce::String name, category{}, detail{};
        std::optional<bool> isStarred{};
    };

    explicit RowList(const juce::String& title);

    /// Supplies a row's contents. Called only for visible rows.
    std::function<Row(int)> getRow;

    std::function<void(int)> onSelect, onStarClick, onContextMenu;
    std::function<void()> onAccept;

    /// Sets the row count and highlights `rowToHighlight`, without calling `onSelect`.
    void setRows(int rowCount, int rowToHighlight);

    static constexpr int starWidth = 28;
    int nameWidth = 170, categoryWidth = 84;

private:
    int getNumRows() override { return totalRowCount; }
    juce::String getNameForRow(int row) override;
    void returnKeyPressed(int /*row*/) override { onAccept(); }
    void listBoxItemDoubleClicked(int row, const juce::MouseEvent& event) override;
    bool keyPressed(const juce::KeyPress& key) override;
    void notifySelection(int row);
    /// Handles keyboard selection only. `listBoxItemClicked` handles clicks, whose action depends on the
    /// position and the mouse button.
    void selectedRowsChanged(int row) override;

    void listBoxItemClicked(int row, const juce::MouseEvent& event) override;

    /// Reverts the ListBox's selection of a clicked row, without scrolling.
    void restoreHighlight();

    void paintListBoxItem(int row, juce::Graphics& g, int width, int height, bool isSelected) override;

    int totalRowCount = 0, highlightedRow = -1;
    bool isUpdatingRows = false;
};

} // namespace octadrift
