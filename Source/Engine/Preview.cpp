#include "Engine/Preview.h"

#include "Engine/Effect/Wobble.h"
#include "Engine/Notes/NoteEvent.h"
#include "Engine/Oscillator/Tone.h"
#include "Model/LaneQueries.h"
#include "Noise/Blend.h"

namespace octadrift {

Preview::Preview(const Patch& patch, const Snapshot& snapshot)
    : routing(patch), graph(LaneGraph::build(patch.values, patch.routes)), currentSnapshot(snapshot),
      sourceValues(snapshot.sources) {
    for (int macro = 0; macro < macroCount; ++macro)
        sourceValues[toIndex(getMacroSource(macro))] = patch.values[getMacroParam(macro)];
    for (const int index : graph.order)
        sourceValues[index] = getForecast().computeValueFromSources(index, sourceValues, 0.0);
    // Preview a lane that is waiting for its first trigger as if it were triggered at the snapshot's time.
    for (int index = 0; index < laneCount; ++index) {
        std::optional<Trigger>& trigger = currentSnapshot.lanes[index].trigger;
        if (!patch.values.as<bool>(getLaneParam(index, LaneKey::trigger)))
            trigger.reset();
        else if (!trigger)
            trigger = {currentSnapshot.free.beats, getForecast().computeNoise(index, 0.0),
                       currentSnapshot.free.seconds};
    }
}

LanePoint Preview::getPoint(int index) const {
    return getForecast().getPoint(index, sourceValues, currentSnapshot.lanes[index].trigger);
}

TransportPosition Preview::getPinTime(int index) const {
    const LanePoint point = getPoint(index);
    return {point.time.seconds, point.pinBeat, point.time.beatsPerSecond};
}

TransportPosition Preview::getCorridorTime(int index) const {
    const LaneCurve curve = getCurve(index);
    if (!curve.settings.pinClock.isRunning())
        return getPinTime(index);
    const Corridor& corridor = curve.settings.corridor;
    TransportPosition position = curve.getCorridorPosition(getPoint(index));
    position.beats =
        corridor.getLoopStart() +
        Position::fromCells(position.beats / corridor.getLoopLength()).fraction * corridor.getLoopLength();
    return position;
}

double Preview::getPlayHeadBeat(int index) const {
    return currentSnapshot.stoppedPosition && !countsPinsFromEvent(routing.getPatch(), index)
               ? currentSnapshot.stoppedPosition->beats
               : getPinTime(index).beats;
}

std::pair<float, float> Preview::computeWobbleCents() const {
    const int index = routing.getValues().as<int>(Param::wobbleLane) - 1;
    const LaneCurve delayCurve{
        Wobble::makeDelaySettings(getCurve(index).settings, routing, sourceValues, getLaneTime(index))};
    const SlopeTarget target = delayCurve.settings.slope.value_or(SlopeTarget{});
    return {target.perSecond / Wobble::slopePerCent,
            delayCurve.getAchievableSlope(target) / Wobble::slopePerCent};
}

std::vector<float> Preview::readLane(int index, double startSeconds, double stepSeconds, int count,
                                     int octave) const {
    // A single octave is drawn faintly, so updating its modulated settings every 10 points is enough.
    const int modulatedBatchSize = octave < 0 ? 1 : 10;
    const int batchSize = graph.modulators[index].none() ? count : modulatedBatchSize;
    std::vector<float> values(count + batchSize + vectorPadding);
    const LaneForecast laneForecast = getForecast();
    for (int batchStart = 0; batchStart < count; batchStart += batchSize) {
        const double lastSeconds = startSeconds + (batchStart + batchSize - 1) * stepSeconds;
        laneForecast.read(
            index, laneForecast.computeSources(index, lastSeconds - 0.5 * (batchSize - 1) * stepSeconds),
            lastSeconds - batchSize * stepSeconds, lastSeconds, values.data() + batchStart, batchSize,
            octave);
    }
    values.resize(count);
    return values;
}

std::vector<SourceValues> Preview::forecastSources(Section section, double startSeconds, double stepSeconds,
                                                   int count) const {
    std::vector<SourceValues> sources(count, sourceValues);
    for (int lane = 0; lane < laneCount; ++lane) {
        const auto readsLane = [&](const Routing::ActiveRoute& route) {
            return route.source == getLaneSource(lane) && getParameterSpec(route.target).section == section;
        };
        if (std::ranges::none_of(routing.getActiveRoutes(), readsLane))
            continue;
        const std::vector<float> values = readLane(lane, startSeconds, stepSeconds, count);
        for (int index = 0; index < count; ++index)
            sources[index][lane] = values[index];
    }
    return sources;
}

std::vector<float> Preview::listLiveSourceValues() const {
    std::vector<float> values;
    for (const Route& route : routing.getPatch().routes)
        if (route.isConnected() && !isLane(route.source))
            values.push_back(getValue(route.source));
    return values;
}

float Preview::getLatestNotePitch(const ModulatedValues& values) const {
    return routing.getPatch().getKeyPitch(currentSnapshot.note.note).value_or(middleC) + values[Param::pitch];
}

OscillatorSettings Preview::getOscillatorSettings(Generator generator) const {
    OscillatorSettings settings = OscillatorSettings::fromValues({routing, sourceValues}, generator);
    if (generator != Generator::bed)
        settings.shape.noise.row += currentSnapshot.evolveRows[static_cast<std::size_t>(generator)];
    return settings;
}

void renderPreviewCycle(const OscillatorSettings& settings, double cyclesAhead, CycleCache& cache,
                        CycleSamples& out) {
    OscillatorSettings middleCSettings = settings;
    middleCSettings.frequency = 261.63;
    const double seconds = cyclesAhead / middleCSettings.frequency;
    // Limit the Fray depth to the deviation that the harmonics can accumulate in `seconds`.
    const auto frayProgress = static_cast<float>(middleCSettings.getFrayRate() * seconds);
    ToneState state{settings.shape,
                    maxHarmonic,
                    settings.getBodyAlignment(),
                    std::min(settings.getFrayDepth(), 1.5F * frayProgress),
                    0.0,
                    static_cast<std::uint32_t>(cyclesAhead)};
    state.shape.noise.row += settings.evolve * seconds;

    Spectrum spectrum;
    float sineCorrelation = 0.0F;
    CycleCache::EntryHints bookmarks;
    const float gain = state.computeSpectrum(0, cache, bookmarks, spectrum, sineCorrelation);
    const PowerBlend body = PowerBlend::fromAmount(settings.body);
    spectrum.scale(gain * body.from);
    spectrum.im[1] -= std::numbers::sqrt2_v<float> * body.to;
    spectrum.scale(1.0F / std::sqrt(spectrum.computePower(maxHarmonic)));
    spectrum.synthesise(out);
}

} // namespace octadrift
