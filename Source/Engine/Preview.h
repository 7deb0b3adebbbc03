#pragma once

#include "Engine/Modulation/LaneForecast.h"
#include "Engine/Oscillator/OscillatorSettings.h"
#include "Engine/Snapshot.h"

#include "Dsp/CycleCache.h"
#include <vector>

namespace octadrift {

/// Evaluates a patch around the time of a snapshot with the engine's own code, for the editor to draw. Not
/// for the audio thread.
class Preview {
public:
    Preview(const Patch& patch, const Snapshot& snapshot);

    /// Returns `count` values of lane `index`, `stepSeconds` apart, from `startSeconds` after the snapshot.
    /// If `octave` is 0 or more, returns only that octave's contribution.
    [[nodiscard]] std::vector<float> readLane(int index, double startSeconds, double stepSeconds, int count,
                                              int octave = -1) const;
    /// Returns the sources at `count` times, as `readLane` spaces them. Only the lanes that a route to
    /// `section` reads differ from their values at the snapshot.
    [[nodiscard]] std::vector<SourceValues> forecastSources(Section section, double startSeconds,
                                                            double stepSeconds, int count) const;
    /// The curve of lane `index` at the snapshot's time.
    [[nodiscard]] LaneCurve getCurve(int index) const { return getForecast().getCurve(index, sourceValues); }
    /// The time of the snapshot on the lane's own clock.
    [[nodiscard]] const TransportPosition& getLaneTime(int index) const {
        return getForecast().getTime(index);
    }
    /// As `getLaneTime`, with `beats` on the axis that the lane's pins and the timeline use.
    [[nodiscard]] TransportPosition getPinTime(int index) const;
    /// As `getPinTime`, but for pins with a rate, the position within their stored pass and its speed.
    [[nodiscard]] TransportPosition getCorridorTime(int index) const;
    [[nodiscard]] LanePoint getPoint(int index) const;
    /// The beat that a view of the lane tracks: the pin time, or the play head of a stopped host if the lane
    /// has no trigger.
    [[nodiscard]] double getPlayHeadBeat(int index) const;
    [[nodiscard]] bool isModulatedByLanes(int index) const { return graph.modulators[index].any(); }
    [[nodiscard]] bool isUsed(Generator generator) const {
        return isLane(generator) ? graph.used[toLaneIndex(generator)]
                                 : routing.getPatch().isSectionEnabled(toSection(generator));
    }

    /// The modulated value of a parameter at the snapshot's time.
    [[nodiscard]] float getValue(Param id) const { return routing.getModulatedValue(id, sourceValues); }
    [[nodiscard]] float getValue(Source source) const { return sourceValues[toIndex(source)]; }
    /// The values of the routed sources that are not lanes, which a forecast takes as constant.
    [[nodiscard]] std::vector<float> listLiveSourceValues() const;
    /// The pitch of the instrument's latest note as a MIDI note number, with the Pitch of `values`.
    [[nodiscard]] float getLatestNotePitch(const ModulatedValues& values) const;

    [[nodiscard]] OscillatorSettings getOscillatorSettings(Generator generator) const;
    /// The wobble depth in cents: first as requested by the patch, second as limited by the lane's speed.
    [[nodiscard]] std::pair<float, float> computeWobbleCents() const;

    [[nodiscard]] LaneForecast getForecast() const {
        return {routing, graph, currentSnapshot, sourceValues, currentSnapshot.lanes};
    }
    [[nodiscard]] const Routing& getRouting() const { return routing; }
    [[nodiscard]] const SourceValues& getSources() const { return sourceValues; }
    /// The snapshot, with a simulated trigger for each lane that is still waiting for one.
    [[nodiscard]] const Snapshot& getSnapshot() const { return currentSnapshot; }

private:
    Routing routing;
    LaneGraph graph;
    Snapshot currentSnapshot;
    SourceValues sourceValues;
};

/// Renders one cycle of an oscillator, including Body, normalised to a power of 1. `cyclesAhead` advances
/// Fray and Evolve by that many cycles of middle C.
void renderPreviewCycle(const OscillatorSettings& settings, double cyclesAhead, CycleCache& cache,
                        CycleSamples& out);

} // namespace octadrift
