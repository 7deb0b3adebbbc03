#include "Engine/Modulation/LaneForecast.h"
#include "Model/LaneQueries.h"

namespace octadrift {

SourceValues LaneForecast::computeSources(int lane, double seconds) const {
    SourceValues sources = liveSources;
    for (const int modulator : graph.order)
        if (graph.modulators[lane][modulator])
            sources[modulator] = computeValueFromSources(modulator, sources, seconds);
    return sources;
}

LaneSettings LaneForecast::getSettings(int lane, const SourceValues& sources,
                                       const std::optional<Trigger>& trigger) const {
    LaneSettings settings =
        LaneSettings::fromValues({routing, sources}, lane, getTime(lane), clocks.note.note);
    settings.applyPinsAndHold(routing.getPatch(), lane, trigger);
    return settings;
}

LanePoint LaneForecast::getPoint(int lane, const SourceValues& sources,
                                 const std::optional<Trigger>& trigger) const {
    const TransportPosition& time = getTime(lane);
    const double offset = routing.getModulatedValue(getLaneParam(lane, LaneKey::offset), sources);
    if (trigger)
        return {time, offset, clocks.free.beats - trigger->beats, clocks.free.seconds - trigger->seconds};
    if (getMode(lane) == LaneMode::note && hasPinRate(routing.getPatch(), lane))
        return {time, offset, clocks.free.beats - clocks.note.startBeats,
                clocks.free.seconds - clocks.note.startSeconds};
    return {time, offset, clocks.song.beats, clocks.song.seconds};
}

void LaneForecast::read(int lane, const SourceValues& sources, double fromSeconds, double toSeconds,
                        float* out, int count, int octave) const {
    const LanePoint point = getPoint(lane, sources, getState(lane).trigger);
    getCurve(lane, sources)
        .read(point.advancedBy(fromSeconds), point.advancedBy(toSeconds), 0, out, count, octave);
}

std::array<float, 2> LaneForecast::computeNoise(int lane, double seconds) const {
    const SourceValues sources = computeSources(lane, seconds);
    const LanePoint point = getPoint(lane, sources, {}).advancedBy(seconds);
    std::array<float, 2 + vectorPadding> noise{};
    for (int channel = 0; channel < 2; ++channel)
        getCurve(lane, sources).readNoise(point, point, channel, &noise[channel], 1);
    return {noise[0], noise[1]};
}

float LaneForecast::computeValueFromSources(int lane, const SourceValues& sources, double seconds) const {
    std::array<float, 1 + vectorPadding> value{};
    read(lane, sources, seconds, seconds, value.data(), 1);
    return value[0];
}

} // namespace octadrift
