#include "Engine/Particles/ParticleSettings.h"

#include "Dsp/EnvelopeFollower.h"
#include "Dsp/ParticleBank.h"
#include "Engine/Notes/NoteEvent.h"
#include "Noise/Hash.h"

namespace octadrift {

ParticleSettings ParticleSettings::forNote(const ModulatedValues& values, int keyNumber, float pitch) {
    const NoiseSettings noise = readNoiseSettings(values, Generator::particles);
    const float keytrackOctaves = values[Param::particlesKeytrack] * (pitch - middleC) / 12.0F;
    return {.gustNoise = noise.getLeftChannel(),
            .streamKey = hash::deriveKey(hash::mix(noise.seed), keyNumber),
            .density = values[Param::particlesDensity],
            .cluster = values[Param::particlesCluster],
            .gustRate = values[Param::particlesRate],
            .centreHz =
                values[Param::particlesPitch] * (keytrackOctaves == 0.0F ? 1.0F : std::exp2(keytrackOctaves)),
            .scatterOctaves = values[Param::particlesScatter],
            .decaySeconds = values[Param::particlesDecay],
            .tone = values[Param::particlesTone],
            .chirpOctaves = values[Param::particlesChirp],
            .dynamicsDb = values[Param::particlesDynamics],
            .spread = noise.spread,
            .snapsToScale = values.as<bool>(Param::particlesSnap)};
}

ParticleSettings ParticleSettings::forEffect(const ModulatedValues& values, float follower) {
    ParticleSettings settings = forNote(values, static_cast<int>(middleC), middleC);
    settings.density *= computeFollowGain(values[Param::particlesFollow], follower);
    return settings;
}

float ParticleSettings::computeMaxDensity() const {
    constexpr float maxMeanOverlap = 0.8F * ParticleBank::capacity;
    constexpr float maxEventsPerSecond = 10000.0F;
    // An event occupies its lane for whole control blocks.
    constexpr float overheadSeconds = 0.003F;
    const float meanLevelDb = -2.0F / 3.0F * dynamicsDb;
    return std::min(maxMeanOverlap /
                        (decaySeconds * (particleRangeDb + meanLevelDb) / 60.0F + overheadSeconds),
                    maxEventsPerSecond);
}

float ParticleSettings::computeRelativeBandwidth() const {
    return 2.0F * (1.0F - tone) * (1.0F - tone) * (1.0F - tone);
}

float ParticleSettings::computePeakGain() const {
    constexpr float loudestPeak = 0.25F; // -12 dBFS.
    constexpr float maxRms = 0.06F;      // Just under -24 dBFS.
    // A carrier whose phase wanders during the event has higher peaks than a sine of the same power.
    const float pulseSeconds = particlePulseDutyCycle * particleAttackSeconds;
    const float timeConstant = decaySeconds / std::log(1000.0F);
    const float phaseVariance =
        std::numbers::pi_v<float> * computeRelativeBandwidth() * centreHz * (timeConstant + pulseSeconds);
    const float peakGain = loudestPeak / (1.0F + phaseVariance / (1.0F + phaseVariance));

    // The means over the distributions of level and decay in ParticleSchedule::makeEvent.
    const float powerNepers = std::max(0.1F * std::numbers::ln10_v<float> * dynamicsDb, 0.1F);
    const float meanPower =
        2.0F * (1.0F - std::exp(-powerNepers) * (1.0F + powerNepers)) / (powerNepers * powerNepers);
    const float decayNepers = 0.25F * std::numbers::ln2_v<float> * scatterOctaves;
    const float meanTimeConstant = timeConstant * (1.0F + decayNepers * decayNepers / 6.0F);
    const float meanEnergy = 0.5F * meanPower * (0.5F * meanTimeConstant + pulseSeconds);
    return std::min(peakGain, maxRms / std::sqrt(meanEnergy * std::min(density, computeMaxDensity())));
}

} // namespace octadrift
