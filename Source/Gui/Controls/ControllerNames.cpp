#include "Gui/Controls/ControllerNames.h"

namespace octadrift {

juce::String describeController(int controller) {
    // JUCE calls 70 to 74 "Sound Variation" to "Sound Brightness".
    const juce::String name =
        juce::String(juce::MidiMessage::getControllerName(controller)).replace(" (coarse)", "");
    return (juce::String(controller) + " " +
            (controller >= 70 && controller <= 74 ? name.replace("Sound ", "") : name))
        .trim();
}

juce::PopupMenu createControllerMenu(EditorSession& session, Param id) {
    // Choice 0 is off, so a controller's choice is one above its number.
    const auto addChoice = [&session, id](juce::PopupMenu& menu, int controller) {
        const auto value = static_cast<float>(controller + 1);
        menu.addItem(controller < 0 ? "Off" : describeController(controller), true,
                     value == session.getPatch().values[id],
                     [&session, id, value] { session.documentEditor.setParameter(id, value); });
    };
    juce::PopupMenu menu;
    for (const int controller : {-1, 1, 2, 7, 10, 11, 71, 74, 91, 93})
        addChoice(menu, controller);
    menu.addSeparator();
    constexpr int controllersPerMenu = 20;
    for (int first = 0; first < static_cast<int>(getParameterSpec(id).range.max);
         first += controllersPerMenu) {
        juce::PopupMenu range;
        for (int controller = first; controller < first + controllersPerMenu; ++controller)
            addChoice(range, controller);
        menu.addSubMenu(juce::String(first) + " to " + juce::String(first + controllersPerMenu - 1), range);
    }
    return menu;
}

} // namespace octadrift
