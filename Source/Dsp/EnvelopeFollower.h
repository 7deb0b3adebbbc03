#pragma once

#include "Dsp/SignalMath.h"
#include "Noise/Blend.h"

#include <cmath>

namespace octadrift {

/// A peak envelope follower, with a latency of one control block.
class EnvelopeFollower {
public:
    void clear() { peak = level = 0.0F; }

    void addSamples(const float* samples, int count) { peak = std::max(peak, computePeak(samples, count)); }

    /// Ends a control block that lasted `seconds`, and returns the level, from 0 to 1.
    float advance(float gain, float attackSeconds, float releaseSeconds, double seconds) {
        const float target = std::min(peak * gain, 1.0F);
        const float timeConstant = std::max(target > level ? attackSeconds : releaseSeconds, 1e-4F);
        level = target + (level - target) * std::exp(-static_cast<float>(seconds) / timeConstant);
        level = level < 1e-6F ? 0.0F : level;
        peak = 0.0F;
        return level;
    }

    [[nodiscard]] float getValue() const { return level; }
    /// The peak of the current control block so far.
    [[nodiscard]] float getControlBlockPeak() const { return peak; }

private:
    float peak = 0.0F;
    float level = 0.0F;
};

/// Returns the gain that ties a source to `follower`, or ducks it if `followAmount` is negative.
inline float computeFollowGain(float followAmount, float follower) {
    const float ducked = (1.0F - follower) * (1.0F - follower);
    return mixLinear(1.0F, followAmount < 0.0F ? ducked : follower, std::abs(followAmount));
}

} // namespace octadrift
