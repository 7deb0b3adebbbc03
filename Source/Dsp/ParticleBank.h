#pragma once

#include "Dsp/Signal.h"

#include <cstdint>

namespace octadrift {

/// One short event: a carrier between a sine and a band of noise, under an exponential decay. Times are in
/// samples.
struct Particle {
    float delay;  ///< From the start of the next control block.
    float length; ///< The event is removed after this time.
    float attack;
    float decayTimeConstant;
    float startCyclesPerSample;
    float glideOctaves, glideTime;
    float bandwidth; ///< In cycles per sample. 0 gives a sine.
    std::array<float, 2> peakGains;
    std::uint32_t noiseKey;
};

/// The fraction of the attack's duration that a rectangle with the pulse's height and area would last.
inline constexpr float particlePulseDutyCycle = 0.406F;

/// Renders up to `capacity` particles, one in each vector lane.
///
/// A carrier is a complex one-pole filter that starts at magnitude 1, and that white noise keeps at that
/// power. An envelope is a real one-pole filter that a smooth pulse excites, so its spectrum is narrow at any
/// decay.
class ParticleBank {
public:
    static constexpr int capacity = 64;

    /// If the bank is full, drops whichever particle ends first. That rule does not depend on the order in
    /// which they were added, so the bank's content converges after a jump.
    void add(const Particle& particle);
    /// Replaces `out` with one control block, and removes the particles that have ended.
    void render(StereoBuffer& out, int count);
    void clear() { lanes = {}; }
    [[nodiscard]] int size() const { return lanes.count; }

    /// The particles' state, as one array for each variable. Unused lanes are zero.
    struct alignas(64) Lanes {
        enum Variable : std::uint8_t {
            age,
            length,
            inverseAttack,
            envelope,
            envelopeRetention,
            pulseGain,
            carrierRe,
            carrierIm,
            radius,
            noiseGain,
            startCycles,
            glideOctaves,
            inverseGlideTime,
            leftGain,
            rightGain,
            variableCount
        };
        std::array<std::array<float, capacity>, variableCount> values{};
        std::array<std::uint32_t, capacity> noiseStates{};
        int count = 0;
    };

private:
    [[nodiscard]] float getRemainingTime(int index) const {
        return lanes.values[Lanes::length][index] - lanes.values[Lanes::age][index];
    }
    void remove(int index);

    Lanes lanes;
};

} // namespace octadrift
