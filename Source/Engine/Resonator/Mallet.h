#pragma once

#include "Dsp/Signal.h"

#include <cmath>
#include <numbers>

namespace octadrift {

/// A raised-cosine pulse that excites a resonator.
class Mallet {
public:
    /// `area` is the sum of the pulse's samples, and `delaySamples` counts from the next call of `addTo`.
    void strike(float area, double durationSamples, int delaySamples) {
        length = std::max(static_cast<int>(std::lround(durationSamples)), 2);
        height = area / static_cast<float>(length);
        position = -delaySamples;
    }

    /// Adds the next `count` samples of the pulse to `audio`.
    void addTo(StereoSpan audio, int count) {
        if (position >= length)
            return;
        for (int i = std::max(-position, 0); i < std::min(count, length - position); ++i) {
            const float phase = (static_cast<float>(position + i) + 0.5F) / static_cast<float>(length);
            const float sample = height * (1.0F - std::cos(2.0F * std::numbers::pi_v<float> * phase));
            for (int channel = 0; channel < getChannelCount(audio); ++channel)
                audio[channel][i] += sample;
        }
        position += count;
    }

private:
    int position = 0, length = 0;
    float height = 0.0F;
};

} // namespace octadrift
