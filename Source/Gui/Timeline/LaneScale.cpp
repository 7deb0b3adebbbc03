#include "Gui/Timeline/LaneScale.h"

#include "Model/RouteAmount.h"

namespace octadrift {

LaneScale::LaneScale(const Patch& sourcePatch, int laneIndex)
    : patch(sourcePatch), lane(laneIndex), isUnipolar(!sourcePatch.isBipolar(getLaneSource(laneIndex))),
      depth(std::max(sourcePatch.values[getLaneParam(laneIndex, LaneKey::depth)], 0.05F)) {
    if (const std::optional<int> slot = findDisplayedSlot(); slot && patch.getRouteAmount(*slot) < 0.0F)
        direction = -1.0F;
}

std::optional<int> LaneScale::findDisplayedSlot() const {
    for (int slot = 0; slot < routeCount; ++slot)
        if (patch.routes[slot].source == getLaneSource(lane) && patch.getRouteAmount(slot) != 0.0F)
            return slot;
    return std::nullopt;
}

std::string LaneScale::formatLabel(float height, const SlotController& slotController) const {
    const std::optional<int> slot = findDisplayedSlot();
    if (!slot)
        return formatQuantity(Unit::fraction, heightToValue(height));
    const ParameterSpec& target = patch.getTable()[patch.routes[*slot].target];
    const float position =
        computeUnmodulatedPosition(patch, target.id) + patch.getRouteAmount(*slot) * heightToValue(height);
    return slotController.formatParameter(target.id, target.fromNormalised(position));
}

std::pair<float, float> LaneScale::getUnclippedRange() const {
    const std::optional<int> slot = findDisplayedSlot();
    if (!slot)
        return {-1.0F, 1.0F};
    const float centre = computeUnmodulatedPosition(patch, patch.routes[*slot].target);
    const auto computeHeight = [centre, amount = patch.getRouteAmount(*slot), this](float position) {
        return std::clamp(valueToHeight((position - centre) / amount), -1.0F, 1.0F);
    };
    return std::minmax({computeHeight(0.0F), computeHeight(1.0F)});
}

} // namespace octadrift
