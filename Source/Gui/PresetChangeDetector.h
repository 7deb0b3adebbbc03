#pragma once

#include "Gui/EditorSession.h"

namespace octadrift {

/// Tells a view when another preset has loaded, through the editor, an undo or the host.
class PresetChangeDetector {
public:
    explicit PresetChangeDetector(const EditorSession& owner) : session(owner) { consumeChange(); }

    /// Returns true if the preset has changed since the previous call, or since construction.
    bool consumeChange() {
        const std::pair current(session.getDocument().info.name, session.documentEditor.getPresetLoadCount());
        return std::exchange(nameAndLoadCount, current) != current;
    }

private:
    const EditorSession& session;
    std::pair<std::string, int> nameAndLoadCount;
};

} // namespace octadrift
