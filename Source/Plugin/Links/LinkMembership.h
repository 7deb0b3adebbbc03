#pragma once

#include "Platform/JuceVersions.h"
#include "Plugin/Links/LinkStorage.h"

namespace octadrift {

/// One lane's membership of its group: sends its edits, and receives those made since it was created. So a
/// song that opens takes nothing from the group, and gives it nothing. Message thread only.
class LinkMembership {
public:
    explicit LinkMembership(LaneLink groupLink);
    ~LinkMembership();
    LinkMembership(const LinkMembership&) = delete;
    LinkMembership& operator=(const LinkMembership&) = delete;

    [[nodiscard]] const LaneLink& getLink() const { return link; }

    /// Queues `fields` for `sendEdits`, so that a drag writes at the timer's rate.
    void queueEdit(const LaneFields& fields);
    /// Throws a UserError if the storage cannot be written. The edits are then dropped.
    void sendEdits();
    /// Returns the fields that other lanes have edited since the last call.
    LaneFields receiveEdits();

    /// True if the group's description of this lane, from which another lane joins, must be written again.
    bool needsMemberFile();
    /// A failure is not an error, because it loses no edit.
    void writeMemberFile(const Patch& patch, int lane);

private:
    const LaneLink link;
    const std::string memberId = LinkStorage::createId();
    juce::SharedResourcePointer<LinkStorage> storage;
    std::shared_ptr<const LinkStorage::Edits> lastEdits;
    std::map<std::string, std::string> knownTokens; ///< By field.
    LaneFields pendingFields;
    bool isMemberFileStale = true;
    std::chrono::steady_clock::time_point lastCheckTime;
};

} // namespace octadrift
