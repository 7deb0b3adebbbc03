#pragma once

#include "Noise/Statistics.h"

namespace octadrift {

/// Makes a lane rest for a fraction of the time, by removing all but its peaks.
class Sparsity {
public:
    /// `distribution` is that of the lane's noise before its drive. `restFraction` must be above 0.
    Sparsity(const Distribution& distribution, float restFraction, bool isUnipolar);

    /// Maps `count` values from -1 to 1. The rest is at -1 for a unipolar lane, and otherwise at 0.
    void apply(float* values, int count) const;

private:
    /// The peaks in one direction.
    struct Side {
        float threshold = 0.0F;
        float inverseSpan = 0.0F; ///< 1 over the signed distance from `threshold` to a peak of full height.
    };

    [[nodiscard]] float computeHeight(const Side& side, float value) const;

    Side upper, lower;
    float restValue;
    /// Rises from 0 to 1 over the first part of the knob, so that the lane leaves its plain curve smoothly.
    float amount;
};

} // namespace octadrift
