#include "Engine/Particles/ParticleForecast.h"

#include "Dsp/SignalMath.h"
#include "Engine/Notes/NoteEvent.h"
#include "Engine/Particles/ParticleSource.h"

namespace octadrift {

ParticleSettings readParticleSettings(const Preview& preview, const SourceValues& sources) {
    const Patch& patch = preview.getRouting().getPatch();
    const ModulatedValues values(preview.getRouting(), sources);
    if (!getInfo(patch.product).isInstrument)
        return ParticleSettings::forEffect(values, sources[toIndex(Source::follower)]);
    return ParticleSettings::forNote(values, preview.getSnapshot().note.note,
                                     preview.getLatestNotePitch(values));
}

ParticleForecast forecastParticles(const Preview& preview, double startSeconds, double durationSeconds,
                                   int segmentCount) {
    constexpr double maxEventCount = 2000.0;
    const double segmentSeconds = durationSeconds / segmentCount;
    const std::vector<SourceValues> sources = preview.forecastSources(
        Section::particles, startSeconds + 0.5 * segmentSeconds - preview.getSnapshot().song.seconds,
        segmentSeconds, segmentCount);
    std::vector<ParticleSettings> segments;
    segments.reserve(sources.size());
    double expectedCount = 0.0;
    for (const SourceValues& segmentSources : sources)
        expectedCount +=
            segments.emplace_back(readParticleSettings(preview, segmentSources)).density * segmentSeconds;

    // A power of two, so that the list does not change with each step of a scroll.
    ParticleForecast forecast{
        {},
        static_cast<float>(std::exp2(-std::ceil(std::log2(std::max(expectedCount / maxEventCount, 1.0)))))};
    const Routing& routing = preview.getRouting();
    ParticleSchedule schedule;
    for (int segment = 0; segment < segmentCount; ++segment) {
        ParticleSettings& settings = segments[segment];
        settings.density *= forecast.listedFraction;
        const float levelDb = ParticleSource::isEnabled(routing)
                                  ? routing.getModulatedValue(Param::particlesLevel, sources[segment])
                                  : 0.0F;
        if (levelDb <= silentDecibels)
            continue;
        schedule.forEachEvent(settings, startSeconds + segment * segmentSeconds,
                              startSeconds + (segment + 1) * segmentSeconds,
                              [&](double seconds, std::uint32_t key) {
                                  forecast.events.push_back(ParticleSchedule::makeEvent(
                                      settings, routing.getPatch(), seconds, key));
                                  forecast.events.back().levelDb += levelDb;
                              });
    }
    return forecast;
}

} // namespace octadrift
