#include "Gui/Panels/Dialog.h"

#include "Model/ErrorMessages.h"

namespace octadrift {
namespace {

constexpr int dialogRowGap = 8;
constexpr int dialogLabelWidth = 96;

} // namespace

Dialog::Dialog(EditorSession& owner, const juce::String& title, const juce::String& confirmLabel)
    : View(owner), confirmButton(confirmLabel, {}, [this] {
          try {
              if (confirm())
                  setVisible(false);
          } catch (...) {
              const juce::String reason =
                  toJuce(replaceKeysWithNames(describeCurrentException(), session.getPatch().product));
              setWarning(capitaliseText(reason) + ".");
          }
      }) {
    setTitle(title);
    setFocusContainerType(FocusContainerType::keyboardFocusContainer);
    confirmButton.setComponentID(title.toLowerCase() + " button");
    confirmButton.setColour(juce::TextButton::buttonColourId, colours::track.brighter(0.1F));
    addAndMakeVisible(cancelButton);
    addAndMakeVisible(confirmButton);
}

void Dialog::addRow(Component& component, Component* button, int height) {
    rows.push_back({&component, button, height});
    addAndMakeVisible(component);
    if (button != nullptr)
        addAndMakeVisible(button);
    if (auto* field = dynamic_cast<juce::TextEditor*>(&component)) {
        field->setInputRestrictions(200);
        field->setSelectAllWhenFocused(true);
        field->onReturnKey = confirmButton.onClick;
        field->onEscapeKey = cancelButton.onClick;
    }
}

void Dialog::showDialog() {
    setWarning({});
    setVisible(true);
    if (isShowing())
        rows.front().component->grabKeyboardFocus();
}

bool Dialog::keyPressed(const juce::KeyPress& key) {
    if (key == juce::KeyPress::returnKey)
        confirmButton.onClick();
    return key == juce::KeyPress::returnKey;
}

juce::Rectangle<int> Dialog::getBoxBounds() const {
    int height = 116;
    for (const Row& row : rows)
        height += row.height + dialogRowGap;
    return getLocalBounds().withSizeKeepingCentre(boxWidth, height);
}

void Dialog::paint(juce::Graphics& g) {
    constexpr auto left = juce::Justification::centredLeft;
    const juce::Rectangle<int> contentArea = getBoxBounds().reduced(20, 16);
    g.fillAll(colours::window.withAlpha(0.8F));
    drawPanel(g, getBoxBounds());
    g.setColour(colours::track);
    g.drawRoundedRectangle(getBoxBounds().toFloat(), cornerRadius, 1.0F);
    drawTextLine(g, getTitle(), contentArea.withHeight(24), 15.0F, colours::text, left, FontWeight::bold);
    for (const Row& row : rows)
        drawTextLine(g, row.component->getTitle(),
                     {contentArea.getX(), row.component->getY(), dialogLabelWidth, 30}, 12.0F,
                     colours::secondary, left);
    g.setColour(status.isError ? colours::warning : colours::secondary);
    g.setFont(createUiFont(12.0F));
    g.drawFittedText(status.text,
                     cancelButton.getBounds()
                         .withLeft(contentArea.getX())
                         .withRight(cancelButton.getX() - 8)
                         .expanded(0, 10),
                     left, 3, 1.0F);
}

void Dialog::resized() {
    juce::Rectangle<int> area = getBoxBounds().reduced(20, 16).withTrimmedTop(38);
    for (const Row& row : rows) {
        juce::Rectangle<int> rowArea = area.removeFromTop(row.height + dialogRowGap)
                                           .withHeight(row.height)
                                           .withTrimmedLeft(dialogLabelWidth);
        if (row.button != nullptr)
            row.button->setBounds(
                rowArea.removeFromRight(std::max(row.button->getWidth() + 4, 34)).withTrimmedLeft(4));
        row.component->setBounds(rowArea);
    }
    juce::Rectangle<int> bar = area.removeFromBottom(28);
    confirmButton.setBounds(bar.removeFromRight(80));
    cancelButton.setBounds(bar.withTrimmedRight(6).removeFromRight(80));
}

} // namespace octadrift
