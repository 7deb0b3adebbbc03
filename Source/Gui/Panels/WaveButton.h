#pragma once

#include "Gui/Controls/Buttons.h"
#include "Gui/View.h"

namespace octadrift {

/// Opens the menu of an oscillator's starting waves, and names the one that the oscillator has.
class WaveButton final : public View {
public:
    WaveButton(EditorSession& owner, Generator oscillator);

    [[nodiscard]] juce::PopupMenu createMenu();

    void update() override;
    void resized() override { button.setBounds(getLocalBounds()); }

private:
    Generator generator;
    std::optional<ParameterValues> displayedValues;
    PushButton button{"Starting wave", "Turns this oscillator into a saw, a square or another familiar wave.",
                      [this] { session.showMenu(createMenu(), button); }};
};

} // namespace octadrift
