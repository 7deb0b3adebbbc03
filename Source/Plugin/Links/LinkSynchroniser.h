#pragma once

#include "Model/DocumentStore.h"
#include "Plugin/Links/LinkMembership.h"

namespace octadrift {

/// Keeps a LinkMembership for each linked lane of one document, and applies the edits that they receive.
/// Message thread only.
class LinkSynchroniser {
public:
    explicit LinkSynchroniser(DocumentStore& documentStore) : store(documentStore) {}

    /// `documentRevision` must change whenever the document's links may have.
    void updateMemberships(std::uint32_t documentRevision);
    void queueEdit(int lane, const LaneFields& fields);
    /// Call it from a timer. While `isRendering`, received edits wait, so that none changes a bounce. Throws
    /// a UserError if an edit cannot be sent.
    void exchangeEdits(bool isRendering);

private:
    /// Applies `fields` as an edit that the host saves, with no undo step.
    void applyReceivedFields(int lane, const LaneFields& fields);

    DocumentStore& store;
    std::array<std::unique_ptr<LinkMembership>, laneCount> memberships;
    std::optional<std::uint32_t> knownRevision;
    int knownRestoreCount = 0;
};

} // namespace octadrift
