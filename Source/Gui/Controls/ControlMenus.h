#pragma once

#include "Gui/EditorSession.h"

namespace octadrift {

juce::PopupMenu createChoiceMenu(EditorSession& session, Param id);

/// Shows the context menu of parameter `id`: routes, MIDI learn, reset, and the host's items.
void showControlMenu(EditorSession& session, Param id, juce::Component& control);

/// These menus list the possible sources or targets of a route. Routes that would create a cycle once
/// `replaced` is removed are disabled.
juce::PopupMenu createSourceMenu(const Document& document, Param target,
                                 const std::function<void(Route)>& onSelect, Route replaced = {});
juce::PopupMenu createTargetMenu(const EditorSession& session, Source source,
                                 const std::function<void(Route)>& onSelect, Route replaced = {});

} // namespace octadrift
