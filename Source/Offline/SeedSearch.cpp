#include "Offline/SeedSearch.h"

#include "Noise/Hash.h"
#include "Platform/Parallel.h"

#include <queue>

namespace octadrift {
namespace {

constexpr std::size_t maxSearchSegmentLength = 64;

} // namespace

SeedSearch::SeedSearch(const Preview& preview, int lane, std::vector<SketchPoint> points)
    : pointCount(points.size()) {
    std::ranges::sort(points, {}, &SketchPoint::beat);
    const LaneForecast forecast = preview.getForecast();
    const TransportPosition current = preview.getPinTime(lane);
    for (std::size_t first = 0; first < points.size();) {
        const double stepBeats =
            first + 1 < points.size() ? points[first + 1].beat - points[first].beat : 0.0;
        std::size_t count = 1;
        while (forecast.graph.modulators[lane].none() && count < maxSearchSegmentLength &&
               first + count < points.size() &&
               std::abs(points[first + count].beat - points[first].beat -
                        stepBeats * static_cast<double>(count)) < 1e-9)
            ++count;

        const auto getSecondsUntil = [&current](double beat) {
            return (beat - current.beats) / current.beatsPerSecond;
        };
        const SourceValues sources = forecast.computeSources(lane, getSecondsUntil(points[first].beat));
        const LanePoint origin = forecast.getPoint(lane, sources, {});
        Segment& segment = segments.emplace_back(
            Segment{{forecast.getSettings(lane, sources, {})},
                    origin.advancedBy(getSecondsUntil(points[first].beat - (count > 1 ? stepBeats : 0.0))),
                    origin.advancedBy(getSecondsUntil(points[first + count - 1].beat)),
                    {}});
        segment.curve.settings.corridor = {};
        for (; count > 0; --count)
            segment.targetValues.push_back(points[first++].value);
        if (segment.curve.settings.mode == LaneMode::note)
            note = forecast.clocks.note.note;
    }
}

Patch SeedSearch::extractDependencies(const Patch& patch, int lane) {
    LaneSet lanes = LaneGraph::build(patch.values, patch.routes).modulators[lane];
    Patch dependencies;
    for (int modulator = 0; modulator < laneCount; ++modulator)
        if (lanes[modulator])
            dependencies.pins.setLanePins(modulator, patch.pins.copyLanePins(modulator));
    lanes.set(lane);

    const auto isDependency = [&](Param id) {
        const Source owner = getAffectedSource(id);
        return isLane(owner) && lanes[toIndex(owner)] && getParameterSpec(id).page != Page::send &&
               id != getNoiseParam(getLaneGenerator(toIndex(owner)), NoiseKey::spread);
    };
    for (const ParameterSpec& spec : patch.getTable().getSpecs())
        if (isDependency(spec.id) || spec.id == Param::tempo)
            dependencies.values[spec.id] = patch.values[spec.id];
    for (int slot = 0; slot < routeCount; ++slot) {
        const Route route = patch.routes[slot];
        if (!route.isConnected() || patch.getRouteAmount(slot) == 0.0F || !isDependency(route.target))
            continue;
        dependencies.routes[slot] = route;
        dependencies.values[getAmountParam(slot)] = patch.getRouteAmount(slot);
        if (isMacro(route.source)) {
            const Param macro = getMacroParam(toIndex(route.source) - toIndex(Source::macro1));
            dependencies.values[macro] = patch.values[macro];
        }
    }
    // The search replaces the seed, and ignores the lane's own pins and trigger.
    dependencies.values[getNoiseParam(getLaneGenerator(lane), NoiseKey::seed)] = 0.0F;
    for (const LaneKey key :
         {LaneKey::pinLoop, LaneKey::pinRate, LaneKey::pinSync, LaneKey::trigger, LaneKey::hold})
        dependencies.values[getLaneParam(lane, key)] = 0.0F;
    return dependencies;
}

void SeedSearch::read(const Segment& segment, std::uint32_t seed, float* out) const {
    LaneCurve curve = segment.curve;
    curve.settings.noise.seed = note ? hash::deriveKey(seed, *note) : seed;
    curve.read(segment.previous, segment.last, 0, out, static_cast<int>(segment.targetValues.size()));
}

std::vector<float> SeedSearch::computeValues(std::uint32_t seed) const {
    std::vector<float> values(pointCount + vectorPadding);
    float* out = values.data();
    for (const Segment& segment : segments) {
        read(segment, seed, out);
        out += segment.targetValues.size();
    }
    values.resize(pointCount);
    return values;
}

double SeedSearch::computeSquaredError(std::uint32_t seed, double limit) const {
    double sum = 0.0;
    std::array<float, maxSearchSegmentLength + vectorPadding> values;
    for (const Segment& segment : segments) {
        if (sum > limit)
            break;
        read(segment, seed, values.data());
        for (std::size_t i = 0; i < segment.targetValues.size(); ++i)
            sum += (values[i] - segment.targetValues[i]) * (values[i] - segment.targetValues[i]);
    }
    return sum;
}

std::vector<SeedMatch> SeedSearch::run(std::size_t matchCount, const std::atomic<bool>* shouldStop) const {
    prepareStatistics();
    const auto isStopped = [shouldStop] { return shouldStop != nullptr && *shouldStop; };
    // Each partition has every `partitionCount`th seed, and its own heap with the worst match at the top.
    const int partitionCount = getHardwareThreadCount();
    std::vector<std::priority_queue<SeedMatch>> bestByPartition(partitionCount);
    const auto searchPartition = [&](int partition, const ProgressCallback& /*progress*/) {
        std::priority_queue<SeedMatch>& best = bestByPartition[partition];
        for (std::uint32_t seed = partition; seed < seedCount; seed += partitionCount) {
            if (isStopped())
                return;
            const double limit = best.size() < matchCount ? HUGE_VAL : best.top().error;
            if (const double error = computeSquaredError(seed, limit); error < limit)
                best.push({error, seed});
            if (best.size() > matchCount)
                best.pop();
        }
    };
    runInParallel(partitionCount, partitionCount, searchPartition, [](double) {});

    std::vector<SeedMatch> matches;
    for (std::priority_queue<SeedMatch>& best : bestByPartition)
        for (; !best.empty(); best.pop())
            matches.push_back(
                {std::sqrt(best.top().error / static_cast<double>(pointCount)), best.top().seed});
    std::sort(matches.begin(), matches.end());
    matches.resize(isStopped() ? 0 : std::min(matchCount, matches.size()));
    return matches;
}

} // namespace octadrift
