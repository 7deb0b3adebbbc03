#pragma once

#include "Engine/Particles/ParticleSchedule.h"
#include "Engine/Preview.h"

namespace octadrift {

/// The particles' settings for `sources`. In the instrument they are those of the latest note.
ParticleSettings readParticleSettings(const Preview& preview, const SourceValues& sources);

struct ParticleForecast {
    /// Each `levelDb` includes Level, unless the particles are off.
    std::vector<ParticleEvent> events;
    /// Under 1 if there are too many events to list. Those listed are then the ones of a lower density.
    float listedFraction = 1.0F;
};

/// Lists the events of `durationSeconds` from the song position `startSeconds`, with the lanes read at
/// `segmentCount` times.
ParticleForecast forecastParticles(const Preview& preview, double startSeconds, double durationSeconds,
                                   int segmentCount);

} // namespace octadrift
