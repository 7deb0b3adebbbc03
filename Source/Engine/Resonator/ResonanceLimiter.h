#pragma once

#include "Dsp/Signal.h"
#include "Engine/Time/ControlBlock.h"

namespace octadrift {

/// Keeps a resonator's output near the level of its input. No linear filter can: one that rings for seconds
/// and passes noise at its level raises a tone on a partial by 20 dB or more.
///
/// An excess lowers the stored signal and the input gain together. Only the input gain recovers, so a decay
/// after the input has ended is the filter's own. That reacts a control block late, so a clipper also bounds
/// each sample.
class ResonanceLimiter {
public:
    /// Call at the start of each control block, with the note's time to -60 dB. Returns the gain to apply to
    /// the stored signal, which takes over from the previous block's output gain.
    float beginControlBlock(const ControlBlock& controlBlock, float decaySeconds);
    /// Permits the response to a strike that starts at this RMS.
    void allowStrike(float rms);

    /// Each measures `count` samples in place, from `offset` in the control block, and applies its gain.
    void processInput(StereoSpan audio, int offset, int count);
    void processOutput(StereoSpan audio, int offset, int count);

private:
    struct PowerMeter {
        float energy = 0.0F; ///< Of the current control block, as the mean of the channels.
        float smoothedPower = 0.0F;

        void addSamples(StereoSpan audio, int count);
        /// Ends a control block, whose samples were then multiplied by `gain`, and returns the level as a
        /// power.
        float advance(int sampleCount, float rate, float gain);
    };

    PowerMeter input, output;
    float allowedPower = 0.0F;
    float allowedPeak = 0.0F;
    float inputGain = 1.0F, outputGain = 1.0F; ///< At the end of the control block.
    Signal inputGains, outputGains;
    int previousSampleCount = 1;
};

} // namespace octadrift
