#include "Engine/Particles/ParticleSchedule.h"

#include "Engine/Notes/NoteEvent.h"
#include "Model/Scale.h"
#include "Noise/Field.h"

namespace octadrift {

float ParticleSchedule::getGust(const ParticleSettings& settings, std::int64_t slice) {
    if (settings.cluster == 0.0F)
        return 1.0F;
    const std::int64_t batchIndex = floorDivide(slice, gustBatchSize);
    if (gustBatchIndex != batchIndex) {
        gustBatchIndex = batchIndex;
        const double cellsPerSlice = settings.gustRate / slicesPerSecond;
        const Field field(settings.gustNoise, OctaveFade::fromSpeeds(0.25, 0.5, cellsPerSlice));
        field.read(Line{Position::fromCells(static_cast<double>(batchIndex * gustBatchSize) * cellsPerSlice),
                        cellsPerSlice},
                   gusts.data(), gustBatchSize);
    }
    // Log-normal, with a standard deviation of up to 2 nepers.
    const float deviation = 2.0F * settings.cluster;
    return std::exp(deviation * (gusts[slice - batchIndex * gustBatchSize] - 0.5F * deviation));
}

ParticleEvent ParticleSchedule::makeEvent(const ParticleSettings& settings, const Patch& patch,
                                          double seconds, std::uint32_t key) {
    const auto getUniform = [key](int index) {
        return static_cast<float>(hash::toUnitInterval(hash::deriveKey(key, index)));
    };
    const float ratio = std::exp2(settings.scatterOctaves * (getUniform(0) - 0.5F));
    float frequencyHz = settings.centreHz * ratio;
    if (settings.snapsToScale)
        if (const std::optional<float> pitch = snapToScale(patch, toPitch(frequencyHz)))
            frequencyHz = static_cast<float>(toFrequencyHz(*pitch));
    return {.seconds = seconds,
            .frequencyHz = frequencyHz,
            .levelDb = -settings.dynamicsDb * std::sqrt(getUniform(1)),
            .decaySeconds = std::min(settings.decaySeconds / std::sqrt(ratio), maxParticleDecaySeconds),
            .pan = settings.spread * (2.0F * getUniform(2) - 1.0F),
            .noiseKey = hash::deriveKey(key, 3)};
}

} // namespace octadrift
