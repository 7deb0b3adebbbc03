#pragma once

#include "Dsp/SignalMath.h"
#include "Engine/Rack/SmoothedValue.h"

#include <numbers>

namespace octadrift {

/// A smoothed equal-power mix of a dry and a wet signal.
class DryWetMix {
public:
    void jumpToDry() {
        dryGain.jumpTo(1.0F);
        wetGain.jumpTo(0.0F);
    }
    void advanceTowards(float wetFraction, const ControlBlock& controlBlock, bool skipSmoothing) {
        if (wetFraction != targetFraction) {
            // Both gains use sin, so that they are exact at 0 and 1.
            constexpr float halfPi = 0.5F * std::numbers::pi_v<float>;
            targetFraction = wetFraction;
            targetDryGain = std::sin(halfPi * (1.0F - wetFraction));
            targetWetGain = std::sin(halfPi * wetFraction);
        }
        dryGain.advanceTowards(targetDryGain, controlBlock, skipSmoothing);
        wetGain.advanceTowards(targetWetGain, controlBlock, skipSmoothing);
    }
    /// Keeps the gains constant in the next control block.
    void freeze() {
        dryGain.jumpTo(dryGain.getValue());
        wetGain.jumpTo(wetGain.getValue());
    }

    /// Replaces `dry` with the mix.
    void apply(float* dry, const float* wet, int offset, int count) const {
        multiply(dry, dryGain.getView(offset), count);
        addProduct(dry, wet, wetGain.getView(offset), unity, count);
    }
    [[nodiscard]] SignalView getDryGain(int offset) const { return dryGain.getView(offset); }
    [[nodiscard]] bool isWet() const { return dryGain.isConstantAt(0.0F) && wetGain.isConstantAt(1.0F); }
    [[nodiscard]] bool isDry() const { return dryGain.isConstantAt(1.0F) && wetGain.isConstantAt(0.0F); }

private:
    float targetFraction = 0.0F, targetDryGain = 1.0F, targetWetGain = 0.0F;
    SmoothedValue dryGain, wetGain;
};

} // namespace octadrift
