#include "Plugin/Links/LinkMembership.h"

#include "Model/UserError.h"

namespace octadrift {

LinkMembership::LinkMembership(LaneLink groupLink) : link(std::move(groupLink)) {
    storage->invalidate();
    receiveEdits();
}

LinkMembership::~LinkMembership() {
    try {
        sendEdits();
        LinkStorage::removeMember(link.id, memberId);
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): no editor is left to report it to
    }
}

void LinkMembership::queueEdit(const LaneFields& fields) {
    for (const auto& [field, text] : fields)
        pendingFields[field] = text;
    // Even an edit with no shared field may have changed the variant.
    isMemberFileStale = true;
}

void LinkMembership::sendEdits() {
    if (pendingFields.empty())
        return;
    for (const auto& [field, edit] : storage->writeEdits(link.id, std::exchange(pendingFields, {})))
        knownTokens[field] = edit.token;
}

LaneFields LinkMembership::receiveEdits() {
    LaneFields fields;
    const std::shared_ptr<const LinkStorage::Edits> edits = storage->readEdits(link.id);
    if (edits == lastEdits)
        return fields;
    lastEdits = edits;
    for (const auto& [field, edit] : *edits) {
        if (knownTokens[field] != edit.token)
            fields[field] = edit.text;
        knownTokens[field] = edit.token;
    }
    isMemberFileStale = isMemberFileStale || !fields.empty();
    return fields;
}

bool LinkMembership::needsMemberFile() {
    constexpr std::chrono::seconds checkInterval(3);
    if (const auto now = std::chrono::steady_clock::now(); now - lastCheckTime > checkInterval) {
        lastCheckTime = now;
        isMemberFileStale = isMemberFileStale || !LinkStorage::hasMember(link.id, memberId);
    }
    return isMemberFileStale;
}

void LinkMembership::writeMemberFile(const Patch& patch, int lane) try {
    isMemberFileStale = false;
    LinkStorage::writeMember(memberId, {link, patch.values.as<int>(getLaneParam(lane, LaneKey::variant)),
                                        readLaneFields(patch, lane)});
} catch (const UserError&) { // NOLINT(bugprone-empty-catch): the next check tries again
}

} // namespace octadrift
