#include "Gui/Controls/SegmentedControl.h"

namespace octadrift {

SegmentedControl::SegmentedControl(const juce::String& title, const juce::StringArray& choices) {
    setTitle(title);
    for (const juce::String& choice : choices)
        addAndMakeVisible(buttons.add(new PushButton(choice, {}, [this, index = buttons.size()] {
            setSelectedIndex(index);
            if (onSelect)
                onSelect();
        })));
    for (PushButton* button : buttons)
        button->setToggleable(true);
    setSelectedIndex(0);
}

void SegmentedControl::setSelectedIndex(int index) {
    selectedIndex = index;
    for (PushButton* button : buttons)
        button->setToggleState(button == buttons[index], juce::dontSendNotification);
}

void SegmentedControl::resized() {
    juce::Array<Component*> row;
    row.addArray(buttons);
    layOutRow(row, getLocalBounds(), 2);
}

} // namespace octadrift
