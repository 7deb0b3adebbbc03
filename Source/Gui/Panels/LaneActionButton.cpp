#include "Gui/Panels/LaneActionButton.h"

#include "Model/LaneQueries.h"

namespace octadrift {

LaneActionButton::LaneActionButton(EditorSession& owner, int laneIndex, Page lanePage)
    : View(owner), page(lanePage), lane(laneIndex),
      button(page == Page::link ? "Link" : "Send alone",
             page == Page::link ? "Puts this lane in a group. An edit of its noise, time or pins then "
                                  "reaches the group's lanes on every track."
                                : "Sends only this lane for four seconds, also while stopped, so that a MIDI "
                                  "learn receives it.") {
    button.setComponentID(page == Page::link ? "link button" : "send alone");
    button.onClick = [this] {
        if (page == Page::link)
            return session.showMenu(session.links.createMenu(lane), button);
        session.getEditorLink().requestSendAlone(lane);
        session.notifications.postMessage("Sending only " + toJuce(getDisplayName(getLaneGenerator(lane))) +
                                          " for four seconds");
    };
    addAndMakeVisible(button);
}

void LaneActionButton::update() {
    if (page == Page::send)
        return button.setEnabled(sendsMidi(session.getPatch().values, lane));
    const LaneLink& link = session.getDocument().workspace.links[lane];
    button.setButtonText(link.isLinked() ? "Linked to " + toJuce(link.name) : "Link to a group...");
}

} // namespace octadrift
