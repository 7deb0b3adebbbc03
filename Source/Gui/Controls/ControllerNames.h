#pragma once

#include "Gui/EditorSession.h"

namespace octadrift {

/// Returns the number of a MIDI controller with its usual name, if it has one: "74 Brightness".
juce::String describeController(int controller);

/// The menu for a lane's CC parameter `id`: the common controllers, then all of them in submenus.
juce::PopupMenu createControllerMenu(EditorSession& session, Param id);

} // namespace octadrift
