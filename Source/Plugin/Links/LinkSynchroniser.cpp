#include "Plugin/Links/LinkSynchroniser.h"

namespace octadrift {

void LinkSynchroniser::updateMemberships(std::uint32_t documentRevision) {
    const int restoreCount = store.getRestoreCount();
    if (knownRevision == documentRevision && knownRestoreCount == restoreCount)
        return;
    // A restored state starts a new membership, which ignores the edits that it has not yet received.
    const bool wasRestored = knownRestoreCount != restoreCount;
    knownRevision = documentRevision;
    knownRestoreCount = restoreCount;
    const LaneLinks links = store.getEditState().links;
    for (int lane = 0; lane < laneCount; ++lane) {
        std::unique_ptr<LinkMembership>& membership = memberships[lane];
        if (membership && (wasRestored || membership->getLink() != links[lane]))
            membership.reset();
        if (!membership && links[lane].isLinked())
            membership = std::make_unique<LinkMembership>(links[lane]);
    }
}

void LinkSynchroniser::queueEdit(int lane, const LaneFields& fields) {
    if (memberships[lane])
        memberships[lane]->queueEdit(fields);
}

void LinkSynchroniser::exchangeEdits(bool isRendering) {
    for (int lane = 0; lane < laneCount; ++lane) {
        LinkMembership* membership = memberships[lane].get();
        if (membership == nullptr)
            continue;
        membership->sendEdits();
        if (const LaneFields fields = isRendering ? LaneFields() : membership->receiveEdits();
            !fields.empty())
            applyReceivedFields(lane, fields);
        if (membership->needsMemberFile())
            membership->writeMemberFile(store.getEditState().patch, lane);
    }
}

void LinkSynchroniser::applyReceivedFields(int lane, const LaneFields& fields) {
    const EditState previous = store.getEditState();
    EditState edited = previous;
    applyLaneFields(edited.patch, lane, fields);
    store.changeStateInGestures(previous, edited);
}

} // namespace octadrift
