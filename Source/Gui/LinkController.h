#pragma once

#include "Model/DocumentEditor.h"
#include "Platform/JuceVersions.h"

namespace octadrift {

/// The editor's commands for linking lanes, and its view of their groups. Message thread only.
class LinkController {
public:
    LinkController(DocumentEditor& editor, const Document& displayedDocument)
        : documentEditor(editor), document(displayedDocument) {}

    /// The number of other lanes that an edit of `lane` reaches. It may be half a second old.
    int getReachedLaneCount(int lane);
    /// Lists the open groups, and the commands to start or leave one.
    juce::PopupMenu createMenu(int lane);
    /// Returns false if `name` is not valid.
    bool createGroup(int lane, const std::string& name);

    /// Asks for the name of a new group.
    std::function<void(int lane)> showNameDialog;

private:
    struct CachedCount {
        std::string groupId;
        juce::uint32 timeMs = 0;
        int count = 0;
    };

    void joinGroup(int lane, const std::string& groupId);

    DocumentEditor& documentEditor;
    const Document& document;
    std::array<CachedCount, laneCount> counts;
};

} // namespace octadrift
