#pragma once

#include <cmath>

namespace octadrift {

/// `pitch` is a fractional note number in equal temperament.
inline double toFrequencyHz(double pitch) {
    return 440.0 * std::exp2((pitch - 69.0) / 12.0);
}

inline float toPitch(float frequencyHz) {
    return 69.0F + 12.0F * std::log2(frequencyHz / 440.0F);
}

} // namespace octadrift
