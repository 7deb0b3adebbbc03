#pragma once

#include "Dsp/Signal.h"

namespace octadrift {

inline constexpr int maxPartialCount = 64;

struct alignas(64) PartialValues : std::array<float, maxPartialCount> {};

/// The partials of a ringing object, in ascending order. A ratio is to the note's frequency.
struct PartialSet {
    PartialValues log2Ratios{}, levels{};
};

/// How a PartialSet is played.
struct ModeTuning {
    float sampleRate;
    float frequencyHz;
    float decaySeconds;    ///< The note's time to -60 dB.
    float dampingExponent; ///< Above the note, a partial's decay rate is proportional to this power of its
                           ///< ratio.
    float stretchExponent; ///< Each ratio is raised to this power.
    float strikePosition;  ///< As a fraction of the object's length, above 0.
    /// Offsets in octaves and in doublings of gain: each amount times `maxPartialCount` values, or null.
    float pitchDriftAmount = 0.0F, levelDriftAmount = 0.0F;
    const float *pitchDrift = nullptr, *levelDrift = nullptr;
};

/// The filter coefficients of each partial. White noise keeps about its power through them.
struct ModeCoefficients {
    PartialValues couplings;  ///< The distance from the pole to 1, which is near its angle.
    PartialValues retentions; ///< The square of the pole's radius.
    PartialValues outputGains;
    /// The same for every partial. It is also the RMS at the start of the response to a unit impulse.
    float inputGain;
    int count; ///< The partials from this index on are inaudible.

    /// The pole's angle in cycles per sample.
    [[nodiscard]] double getCyclesPerSample(int index) const;
};

void computeModeCoefficients(const PartialSet& partials, const ModeTuning& tuning, ModeCoefficients& out);

/// One channel of parallel two-pole filters, one in each vector lane. Each is a pair of coupled integrators,
/// which takes four operations per sample, stays precise at low frequencies, and keeps its level in a glide.
class ModeBank {
public:
    void clear() { state = {}; }
    /// Moves to `target` over a control block of `sampleCount` samples. A cleared bank jumps to it.
    void setTarget(const ModeCoefficients& target, int sampleCount);
    /// As `setTarget`, for a bank whose filters stay as they are.
    void setOutputGains(const PartialValues& gains, int sampleCount);
    /// Keeps the coefficients constant in the next control block.
    void hold() {
        state.rampLength = 0;
        state.rampsFilters = false;
    }
    /// Multiplies the stored signal by `gain`.
    void scale(float gain);
    /// Replaces `count` samples with the bank's output, starting `offset` samples into the control block.
    void process(float* samples, int offset, int count);

    struct State {
        PartialValues velocities{}, displacements{};
        ModeCoefficients target{};
        PartialValues couplingSteps{}, retentionSteps{}, outputGainSteps{}; ///< Per sample, during a ramp.
        float inputGainStep = 0.0F;
        int rampLength = 0;
        bool rampsFilters = false; ///< Otherwise only the output gains ramp.
        int activeCount = 0;
    };

private:
    State state;
};

} // namespace octadrift
