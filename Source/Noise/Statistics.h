#pragma once

#include "Noise/Octave.h"

namespace octadrift {

/// The 95th percentile of a Gaussian variable's absolute value, divided by its RMS.
inline constexpr float gaussianPercentileRatio = 1.96F;

/// The statistics of one octave, measured over many cells.
struct OctaveStatistics {
    float mean = 0.0F;
    float deviation = 1.0F;
    float slope = 1.0F; ///< RMS, per cell.
    /// The slope's 95th percentile, divided by its RMS.
    float percentileRatio = gaussianPercentileRatio;
};

/// The probabilities at which a distribution is tabulated. They are symmetric about one half.
inline constexpr std::array quantileProbabilities{0.0005F, 0.005F, 0.02F, 0.06F, 0.15F,  0.3F,   0.5F,
                                                  0.7F,    0.85F,  0.94F, 0.98F, 0.995F, 0.9995F};

/// The distribution of a variable with a mean of 0 and a standard deviation of 1.
struct Distribution {
    std::array<float, quantileProbabilities.size()> quantiles{};

    /// The value that the variable is under with this `probability`.
    [[nodiscard]] float getQuantile(float probability) const;
    /// The distribution of a sum of independent copies, whose weights' squares sum to 1. Its skew falls with
    /// the sum of their cubes, and its kurtosis with that of their fourth powers.
    [[nodiscard]] Distribution computeSum(float cubeSum, float fourthPowerSum) const;
};

/// Measures every kind, curve and fractal, once per process. Allocates, so call it before audio starts.
void prepareStatistics();

/// `fourthPowerSum` is the sum of the fourth powers of the octave's layer weights: 1 for a single layer.
OctaveStatistics getOctaveStatistics(const Octave& octave, float fourthPowerSum);
Distribution getOctaveDistribution(const Octave& octave, float fourthPowerSum);

} // namespace octadrift
