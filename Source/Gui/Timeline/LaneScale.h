#pragma once

#include "Gui/SlotController.h"
#include "Model/Patch.h"
#include "Model/ValueText.h"

namespace octadrift {

/// Converts between a lane's values and the heights on its timeline, which run from -1 to 1 for either
/// polarity.
class LaneScale {
public:
    LaneScale(const Patch& sourcePatch, int laneIndex);

    [[nodiscard]] float valueToHeight(float value) const { return getDirection() * toFullRange(value); }
    [[nodiscard]] float heightToValue(float height) const { return fromFullRange(getDirection() * height); }

    /// Pins apply before Depth, so their heights are scaled by `depth`.
    [[nodiscard]] float pinToHeight(float edge) const { return valueToHeight(fromFullRange(edge) * depth); }
    [[nodiscard]] float heightToPin(float height) const { return toFullRange(heightToValue(height) / depth); }

    /// -1 if the displayed route's amount is negative, and otherwise 1. So up always raises the target.
    [[nodiscard]] float getDirection() const { return direction; }

    /// Formats `height` in the unit of the target of the lane's first active route, including the macros on
    /// that target.
    [[nodiscard]] std::string formatLabel(float height, const SlotController& slotController) const;
    /// Returns the minimum and maximum height at which that route's target is within its range.
    [[nodiscard]] std::pair<float, float> getUnclippedRange() const;

private:
    [[nodiscard]] float toFullRange(float value) const { return isUnipolar ? 2.0F * value - 1.0F : value; }
    [[nodiscard]] float fromFullRange(float edge) const { return isUnipolar ? 0.5F * (edge + 1.0F) : edge; }
    [[nodiscard]] std::optional<int> findDisplayedSlot() const;

    const Patch& patch;
    int lane;
    bool isUnipolar;
    float depth;
    float direction = 1.0F;
};

} // namespace octadrift
