#pragma once

#include "Model/LaneLink.h"

#include <chrono>
#include <memory>
#include <optional>

namespace octadrift {

/// The files through which linked lanes exchange edits, in any process of one user. No call waits for another
/// process, and no sound depends on the files. Message thread only; instances in one binary share one object.
///
/// Each group has a directory. An edited field is one file, which is replaced atomically and starts with a
/// random token. So edits of different fields never conflict, and every lane settles on the last edit of
/// each.
class LinkStorage {
public:
    struct Edit {
        std::string token, text;
    };
    using Edits = std::map<std::string, Edit>; ///< The latest of each field.

    /// A linked lane in a running instance.
    struct Member {
        LaneLink link;
        int variant = 0;
        LaneFields fields;
    };

    /// Returns a new random ID for a group, an edit or a member.
    static std::string createId();

    /// Returns the edits that it has stored. Throws a UserError on failure.
    Edits writeEdits(const std::string& groupId, const LaneFields& fields);
    /// The result may be 100 ms old, unless this object has written or `invalidate` was called since.
    std::shared_ptr<const Edits> readEdits(const std::string& groupId);
    void invalidate() { editsByGroup.clear(); }

    /// Throws a UserError on failure.
    static void writeMember(const std::string& memberId, const Member& member);
    static bool hasMember(const std::string& groupId, const std::string& memberId);
    /// Removes the group's directory with its last member.
    static void removeMember(const std::string& groupId, const std::string& memberId);
    /// These two delete the files of processes that have ended. The most recently written member is first.
    static int countMembers(const std::string& groupId);
    static std::vector<Member> listMembers(const std::string& groupId);
    /// The members of every group that has one.
    static std::vector<std::vector<Member>> listGroups();

private:
    std::optional<std::chrono::steady_clock::time_point> readTime;
    std::string revision;
    std::map<std::string, std::shared_ptr<const Edits>> editsByGroup;
};

} // namespace octadrift
