#pragma once

#include "Engine/Modulation/Routing.h"

namespace octadrift {

/// The duration of an event's attack.
inline constexpr float particleAttackSeconds = 0.0009F;
/// An event ends once it is this far under the loudest one.
inline constexpr float particleRangeDb = 84.0F;
/// No event has a longer time to -60 dB, so all have ended within the 3 s in which the output must converge.
inline constexpr float maxParticleDecaySeconds = 2.0F;
inline constexpr float maxParticleSeconds =
    maxParticleDecaySeconds * particleRangeDb / 60.0F + particleAttackSeconds;

/// Every input of the particles except time and Level. An event keeps the values from its start.
struct ParticleSettings {
    NoiseSettings gustNoise;
    std::uint32_t streamKey = 0; ///< From the seed and the note.
    float density = 0.0F;        ///< Events per second, before the gusts.
    float cluster = 0.0F, gustRate = 1.0F;
    float centreHz = 1000.0F, scatterOctaves = 0.0F;
    float decaySeconds = 0.0F;
    float tone = 0.0F, chirpOctaves = 0.0F;
    float dynamicsDb = 0.0F;
    float spread = 0.0F;
    bool snapsToScale = false;

    /// For the instrument's note with `keyNumber`, whose `pitch` is a fractional note number.
    static ParticleSettings forNote(const ModulatedValues& values, int keyNumber, float pitch);
    /// The effect's events are those of the instrument's middle C.
    static ParticleSettings forEffect(const ModulatedValues& values, float follower);

    bool operator==(const ParticleSettings&) const = default;

    /// The density at which the events that overlap nearly fill a ParticleBank. A higher one has no effect.
    [[nodiscard]] float computeMaxDensity() const;
    /// An event's bandwidth, as a fraction of its frequency.
    [[nodiscard]] float computeRelativeBandwidth() const;
    /// The peak gain of the loudest event at a Level of 0 dB.
    [[nodiscard]] float computePeakGain() const;
};

} // namespace octadrift
