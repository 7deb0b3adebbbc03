#include "Gui/LinkController.h"

#include "Model/UserError.h"
#include "Plugin/Links/LinkStorage.h"

namespace octadrift {

int LinkController::getReachedLaneCount(int lane) {
    constexpr juce::uint32 maxAgeMs = 500;
    const std::string& groupId = document.workspace.links[lane].id;
    const juce::uint32 nowMs = juce::Time::getMillisecondCounter();
    CachedCount& cached = counts[lane];
    if (cached.groupId != groupId || nowMs - cached.timeMs > maxAgeMs)
        cached = {groupId, nowMs, groupId.empty() ? 0 : std::max(LinkStorage::countMembers(groupId) - 1, 0)};
    return cached.count;
}

juce::PopupMenu LinkController::createMenu(int lane) {
    const LaneLink& current = document.workspace.links[lane];
    juce::PopupMenu menu;
    for (const std::vector<LinkStorage::Member>& members : LinkStorage::listGroups()) {
        const LaneLink& link = members.front().link;
        menu.addItem(toJuce(link.name) + " (" + juce::String(members.size()) +
                         (members.size() == 1 ? " lane)" : " lanes)"),
                     link.id != current.id, link.id == current.id,
                     [this, lane, groupId = link.id] { joinGroup(lane, groupId); });
    }
    menu.addSeparator();
    menu.addItem("New group...", [this, lane] { showNameDialog(lane); });
    menu.addItem("Leave the group", current.isLinked(), false,
                 [this, lane] { documentEditor.setLink(lane, {}); });
    return menu;
}

bool LinkController::createGroup(int lane, const std::string& name) {
    return documentEditor.setLink(lane, {LinkStorage::createId(), name});
}

void LinkController::joinGroup(int lane, const std::string& groupId) {
    const std::vector<LinkStorage::Member> members = LinkStorage::listMembers(groupId);
    if (members.empty())
        throw UserError("the group has no open lane");
    std::set<int> usedVariants;
    for (const LinkStorage::Member& member : members)
        usedVariants.insert(member.variant);
    documentEditor.setLink(lane, members.front().link, members.front().fields, usedVariants);
}

} // namespace octadrift
