#pragma once

#include "Engine/Resonator/Mallet.h"
#include "Engine/Resonator/PartialDrift.h"
#include "Engine/Resonator/ResonanceLimiter.h"

namespace octadrift {

/// The resonator's parameters in one control block, without Strike and Mix.
struct ResonatorSettings {
    ResonatorKind kind = ResonatorKind::off;
    std::uint32_t seed = 0;
    float pitch = 0.0F; ///< A fractional note number, with Tune.
    float decaySeconds = 0.0F;
    float damping = 0.0F, stretch = 0.0F, position = 0.0F, drift = 0.0F;

    /// What a `stretch` of 1 adds to the exponent of the partials' ratios.
    static constexpr float maxStretchExponent = 0.2F;

    /// `notePitch` is a fractional note number.
    static ResonatorSettings fromValues(const ModulatedValues& values, ResonatorKind kind, float notePitch);

    bool operator==(const ResonatorSettings&) const = default;
    /// Without Drift.
    [[nodiscard]] ModeTuning toTuning(double sampleRate) const;
};

/// A ringing object, for one voice or for the rack.
class Resonator {
public:
    void clear();
    /// `keyNumber` selects the curves of `drift`.
    void beginControlBlock(const ResonatorSettings& newSettings, const ControlBlock& controlBlock,
                           const PartialDrift& drift, int keyNumber);
    /// Prepares a control block in which no parameter changes.
    void freeze(const ControlBlock& controlBlock);
    /// Call after `beginControlBlock`. `amount` and `hardness` are from 0 to 1.
    void strike(float amount, float hardness, int delaySamples, double sampleRate);
    /// Replaces `count` samples with the wet signal, starting `offset` samples into the control block.
    /// `audio` may be mono until it is first stereo, and must be stereo if `isStereo()`.
    void process(StereoSpan audio, int offset, int count);

    [[nodiscard]] bool isStereo() const { return hasDrifted; }

private:
    /// Glides to the partials of a new kind or seed. Returns true while they are moving.
    bool advancePartials(const ResonatorSettings& newSettings, const ControlBlock& controlBlock);
    void advanceLimiter(const ControlBlock& controlBlock, float decaySeconds);
    /// Starts the right channel as a copy of the left, unless it is running.
    void enableRightChannel();

    ResonatorSettings settings; ///< The kind is `off` after `clear`.
    PartialSet partials, targetPartials;
    double glideSecondsLeft = 0.0;
    std::array<ModeBank, 2> banks;
    int channelCount = 1;
    bool hasDrifted = false;
    float impulseRms = 0.0F;
    ResonanceLimiter limiter;
    Mallet mallet;
};

} // namespace octadrift
