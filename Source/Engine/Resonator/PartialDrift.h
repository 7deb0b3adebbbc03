#pragma once

#include "Dsp/ModeBank.h"
#include "Engine/Rack/Drift.h"

namespace octadrift {

/// The noise behind the resonator's Drift: a curve for the pitch and the level of each partial, left and
/// right. All voices read one instance, each from an offset of its own.
class PartialDrift {
public:
    void clear() { isValid = false; }
    /// Call once per control block. Does nothing while the resonator or its Drift is off.
    void advance(const Routing& routing, const SourceValues& sources, const ControlBlock& controlBlock);

    /// Each returns `maxPartialCount` values within ±1.
    [[nodiscard]] const float* getPitchCurves(int channel, int keyNumber) const {
        return getCurves(2 * channel, keyNumber);
    }
    [[nodiscard]] const float* getLevelCurves(int channel, int keyNumber) const {
        return getCurves(2 * channel + 1, keyNumber);
    }

private:
    static constexpr int keyOffsetCount = 16;
    static constexpr int curveCount = 4 * maxPartialCount + keyOffsetCount;
    static_assert(curveCount <= DriftNoise::maxCount);

    [[nodiscard]] const float* getCurves(int set, int keyNumber) const {
        return &curves[set * maxPartialCount + keyNumber % keyOffsetCount];
    }

    DriftNoise noise{5};
    std::array<float, curveCount + vectorPadding> targets{}, curves{};
    bool isValid = false;
};

} // namespace octadrift
