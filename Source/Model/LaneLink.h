#pragma once

#include "Model/Patch.h"

#include <map>

namespace octadrift {

/// The group that a lane is linked to. It belongs to the song, not to a preset.
struct LaneLink {
    static constexpr std::size_t idLength = 32;
    static constexpr std::size_t maxNameBytes = 200;

    std::string id; ///< Random, in lower-case hexadecimal digits. Empty if the lane is not linked.
    std::string name;

    bool operator==(const LaneLink&) const = default;
    [[nodiscard]] bool isLinked() const { return !id.empty(); }
    /// Throws a UserError unless the ID, which names a directory, and the name are valid.
    void requireValid() const;
};
using LaneLinks = std::array<LaneLink, laneCount>;

/// A lane's shared settings as text, by parameter key without the lane's prefix. The field `pins` has its
/// pins.
using LaneFields = std::map<std::string, std::string>;

LaneFields readLaneFields(const Patch& patch, int lane);
/// Returns the fields of `to` that differ in `from`.
LaneFields findChangedFields(const Patch& from, const Patch& to, int lane);
/// Skips any field that is invalid for this product, such as the effect's Hit trigger in the instrument.
void applyLaneFields(Patch& patch, int lane, const LaneFields& fields);

} // namespace octadrift
