#include "Gui/Controls/RowList.h"

namespace octadrift {

RowList::RowList(const juce::String& title) {
    setTitle(title);
    setComponentID(title.toLowerCase());
    setModel(this);
    setRowHeight(26);
    getViewport()->setScrollBarThickness(7);
}

void RowList::setRows(int rowCount, int rowToHighlight) {
    const juce::ScopedValueSetter updateGuard(isUpdatingRows, true);
    totalRowCount = rowCount;
    highlightedRow = rowToHighlight;
    deselectAllRows();
    updateContent();
    selectRow(highlightedRow);
    repaint();
}

juce::String RowList::getNameForRow(int row) {
    const Row rowData = row < totalRowCount ? getRow(row) : Row();
    return juce::StringArray(rowData.name, rowData.category, rowData.detail).joinIntoString(", ") +
           (rowData.isStarred == true ? ", favourite" : "");
}

void RowList::listBoxItemDoubleClicked(int /*row*/, const juce::MouseEvent& event) {
    if (event.x >= starWidth && !event.mods.isPopupMenu())
        onAccept();
}

bool RowList::keyPressed(const juce::KeyPress& key) {
    const bool isMenuKey =
        key == juce::KeyPress(juce::KeyPress::F10Key, juce::ModifierKeys::shiftModifier, 0);
    if (isMenuKey && onContextMenu && highlightedRow >= 0)
        onContextMenu(highlightedRow);
    return isMenuKey || ListBox::keyPressed(key);
}

void RowList::notifySelection(int row) {
    highlightedRow = row;
    onSelect(row);
}

void RowList::selectedRowsChanged(int row) {
    if (!isUpdatingRows && row >= 0 && !juce::ModifierKeys::currentModifiers.isAnyMouseButtonDown())
        notifySelection(row);
}

void RowList::listBoxItemClicked(int row, const juce::MouseEvent& event) {
    const bool isStarClick = !event.mods.isPopupMenu() && event.x < starWidth;
    if (event.mods.isPopupMenu() && onContextMenu) {
        restoreHighlight();
        onContextMenu(row);
    } else if (isStarClick && onStarClick) {
        restoreHighlight();
        onStarClick(row);
    } else {
        notifySelection(row);
    }
}

void RowList::restoreHighlight() {
    const juce::ScopedValueSetter updateGuard(isUpdatingRows, true);
    deselectAllRows();
    selectRow(highlightedRow, /*dontScrollToShowThisRow=*/true);
    repaint();
}

void RowList::paintListBoxItem(int row, juce::Graphics& g, int width, int height, bool isSelected) {
    if (row >= totalRowCount)
        return;
    if (isSelected) {
        g.setColour(colours::track);
        g.fillRoundedRectangle(juce::Rectangle(width - 4, height).toFloat(), smallCornerRadius);
    }
    const Row rowData = getRow(row);
    juce::Rectangle<int> area(width - 10, height);
    if (rowData.isStarred)
        drawStar(g, area.withWidth(starWidth).toFloat().getCentre(), *rowData.isStarred);
    area.removeFromLeft(rowData.isStarred ? starWidth : 10);
    constexpr auto left = juce::Justification::centredLeft;
    drawTextLine(g, rowData.name, area.removeFromLeft(nameWidth).withTrimmedRight(6), 13.0F, colours::text,
                 left, getBoldIf(isSelected));
    drawTextLine(g, rowData.category, area.removeFromLeft(categoryWidth).withTrimmedRight(8), 11.5F,
                 colours::secondary, left);
    drawTextLine(g, rowData.detail, area, 11.5F, colours::secondary, left);
}

} // namespace octadrift
