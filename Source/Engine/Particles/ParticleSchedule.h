#pragma once

#include "Engine/Particles/ParticleSettings.h"
#include "Noise/Hash.h"
#include "Noise/Position.h"

namespace octadrift {

/// One event, independent of the sample rate.
struct ParticleEvent {
    double seconds;
    float frequencyHz;
    float levelDb; ///< Relative to the loudest event.
    float decaySeconds;
    float pan; ///< From -1 to 1.
    std::uint32_t noiseKey;
};

/// The particles' events as a function of the settings and the time. The engine renders them, and the editor
/// draws them.
///
/// Time is divided into slices. Each has its own endless sequence of candidates, whose ranks form a Poisson
/// process, and it plays those whose rank is under the density. So a higher density only adds events.
class ParticleSchedule {
public:
    /// Calls `visit` with the time and the key of each event from `startSeconds` to before `endSeconds`.
    template <typename Visitor>
    void forEachEvent(const ParticleSettings& settings, double startSeconds, double endSeconds,
                      Visitor visit) {
        const float maxDensity = settings.computeMaxDensity();
        for (std::int64_t slice = floorToInt(startSeconds * slicesPerSecond);
             static_cast<double>(slice) < endSeconds * slicesPerSecond; ++slice) {
            // A product of uniform values is e^-rank, with the rank in events per slice.
            const double minProduct = std::exp(
                -std::min(settings.density * getGust(settings, slice), maxDensity) / slicesPerSecond);
            std::uint32_t key = hash::deriveKey(settings.streamKey, slice);
            double product = hash::toUnitInterval(key);
            while (product > minProduct) {
                const std::uint32_t eventKey = hash::deriveKey(key, 0);
                const double seconds =
                    (static_cast<double>(slice) + hash::toUnitInterval(eventKey)) / slicesPerSecond;
                if (seconds >= startSeconds && seconds < endSeconds)
                    visit(seconds, eventKey);
                key = hash::deriveKey(key, 1);
                product *= hash::toUnitInterval(key);
            }
        }
    }

    /// `patch` has the scale and the tuning.
    static ParticleEvent makeEvent(const ParticleSettings& settings, const Patch& patch, double seconds,
                                   std::uint32_t key);

    void clear() { gustBatchIndex.reset(); }

private:
    static constexpr double slicesPerSecond = 1024.0;
    static constexpr int gustBatchSize = 16;

    /// Returns the factor on the density in `slice`, whose mean is 1. A batch of slices has the settings of
    /// the first call that reads it.
    float getGust(const ParticleSettings& settings, std::int64_t slice);

    std::optional<std::int64_t> gustBatchIndex;
    std::array<float, gustBatchSize + vectorPadding> gusts{};
};

} // namespace octadrift
