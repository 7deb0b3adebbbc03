#pragma once

#include "Model/Patch.h"

namespace octadrift {

/// True if the lane's pins repeat at Pin sync or Pin rate, as an LFO.
inline bool hasPinRate(const Patch& patch, int lane) {
    const auto isSet = [&](LaneKey key) { return patch.values[getLaneParam(lane, key)] > 0.0F; };
    return (isSet(LaneKey::pinSync) || isSet(LaneKey::pinRate)) && isSet(LaneKey::pinLoop) &&
           !patch.pins[lane].empty();
}

/// True if the lane's pins count from a trigger or from the start of a note, and not from the start of the
/// song.
inline bool countsPinsFromEvent(const Patch& patch, int lane) {
    return patch.values.as<bool>(getLaneParam(lane, LaneKey::trigger)) ||
           (patch.values.as<LaneMode>(getLaneParam(lane, LaneKey::mode)) == LaneMode::note &&
            hasPinRate(patch, lane));
}

/// True if the lane has a CC number, or sends a message that needs none.
inline bool sendsMidi(const ParameterValues& values, int lane) {
    return values.as<bool>(getLaneParam(lane, LaneKey::cc)) ||
           values.as<MessageKind>(getLaneParam(lane, LaneKey::message)) != MessageKind::cc;
}

/// True for the parameters of a lane that links and pastes carry: its noise, time and pins. The others say
/// how one track uses the lane.
inline bool isSharedLaneParam(const ParameterSpec& spec) {
    const Source owner = getInfo(spec.section).affectedSource;
    return isLane(owner) && spec.page != Page::send && spec.page != Page::link &&
           spec.id != getLaneParam(toIndex(owner), LaneKey::depth) &&
           spec.id != getLaneParam(toIndex(owner), LaneKey::polarity);
}

} // namespace octadrift
