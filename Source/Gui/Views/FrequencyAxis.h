#pragma once

#include <array>
#include <cmath>
#include <utility>

namespace octadrift {

/// The logarithmic axis of the plots, on which 20 Hz is 0 and 20 kHz is 1.
inline float frequencyToFraction(float frequencyHz) {
    return std::log10(frequencyHz / 20.0F) / 3.0F;
}

inline float fractionToFrequency(float fraction) {
    return 20.0F * std::pow(1000.0F, fraction);
}

/// The frequencies in Hz that have a grid line, with their labels.
inline constexpr std::array<std::pair<float, const char*>, 3> frequencyGridLines{
    {{100.0F, "100"}, {1000.0F, "1k"}, {10000.0F, "10k"}}};

} // namespace octadrift
