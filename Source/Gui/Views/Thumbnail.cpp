#include "Gui/Views/Thumbnail.h"

#include "Dsp/SignalMath.h"
#include "Engine/Notes/NoteEvent.h"
#include "Gui/Timeline/LaneScale.h"

namespace octadrift {
namespace {

constexpr int thumbnailPointCount = 128;

} // namespace

float computeCycleDisplayGain(const CycleSamples& cycle) {
    return std::min(0.9F / computePeak(cycle.data(), cycleSize), 0.55F);
}

bool Thumbnail::updateFromSession(EditorSession& session, Generator generator,
                                  std::optional<std::uint32_t> seed) {
    Preview& preview = session.getPreview();
    if (generator == Generator::particles)
        return updateParticles(preview, seed);
    if (hasCycle(generator)) {
        OscillatorSettings settings = preview.getOscillatorSettings(generator);
        if (seed) {
            settings = OscillatorSettings::fromValues(session.getPatch().values, generator);
            settings.shape.noise.seed = *seed;
        }
        const std::pair requested(settings.shape, settings.body);
        if (displayedCycle == requested)
            return false;
        displayedCycle = requested;
        CycleSamples cycle;
        renderPreviewCycle(settings, 0.0, session.getCycleCache(), cycle);
        const float gain = computeCycleDisplayGain(cycle);
        values.resize(thumbnailPointCount);
        for (int i = 0; i < thumbnailPointCount; ++i)
            values[i] = gain * cycle[i * cycleSize / thumbnailPointCount];
        return true;
    }

    const int lane = toLaneIndex(generator);
    const TransportPosition& position = preview.getLaneTime(lane);
    LaneCurve curve = preview.getCurve(lane);
    if (seed) {
        ParameterValues seededValues = session.getPatch().values;
        seededValues[getNoiseParam(generator, NoiseKey::seed)] = static_cast<float>(*seed);
        seededValues[getLaneParam(lane, LaneKey::depth)] = 1.0F;
        curve = {LaneSettings::fromValues(seededValues, lane, position, session.getSnapshot().note.note)};
    }
    // Scrolling a fast lane would flicker, so it advances by pages of at least 1 s, as seed previews do.
    const TransportPosition corridorTime = preview.getCorridorTime(lane);
    const double pageSeconds =
        curve.settings.pinClock.isRunning()
            ? 4.0 * curve.settings.corridor.getLoopLength() / corridorTime.beatsPerSecond
            : (seed ? 4.0 : 8.0) / curve.settings.getCellsPerSecond();
    const double stepSeconds = pageSeconds / thumbnailPointCount;
    const double pointsPerPage =
        seed || stepSeconds < 0.004
            ? std::ceil(1.0 / (stepSeconds * thumbnailPointCount)) * thumbnailPointCount
            : 1.0;
    const std::int64_t pageIndex = floorToInt(position.seconds / (stepSeconds * pointsPerPage));
    const bool isUnchanged = displayedLane == curve.settings && displayedPage == pageIndex &&
                             std::ranges::equal(displayedPins, session.getPatch().pins[lane]);
    if (isUnchanged)
        return false;
    displayedLane = curve.settings;
    displayedPage = pageIndex;
    displayedPins = session.getPatch().pins.copyLanePins(lane);

    const LanePoint start = preview.getPoint(lane).advancedBy(
        static_cast<double>(pageIndex) * stepSeconds * pointsPerPage - position.seconds);
    values.resize(thumbnailPointCount + vectorPadding);
    curve.read(start, start.advancedBy(stepSeconds * thumbnailPointCount), 0, values.data(),
               thumbnailPointCount);
    values.resize(thumbnailPointCount);
    return true;
}

bool Thumbnail::updateParticles(const Preview& preview, std::optional<std::uint32_t> seed) {
    ParameterValues seededValues = preview.getRouting().getPatch().values;
    if (seed)
        seededValues[getNoiseParam(Generator::particles, NoiseKey::seed)] = static_cast<float>(*seed);
    ParticleSettings settings =
        ParticleSettings::forNote(seededValues, preview.getSnapshot().note.note, middleC);
    // A page has a few events, at most those of the lowest ranks.
    constexpr float maxEventCount = 24.0F;
    const double pageSeconds = std::clamp(0.5 * maxEventCount / settings.density, 2.0, 16.0);
    settings.density = std::min(settings.density, maxEventCount / static_cast<float>(pageSeconds));
    const std::int64_t pageIndex = floorToInt(preview.getSnapshot().song.seconds / pageSeconds);
    if (displayedParticles == settings && displayedPage == pageIndex)
        return false;
    displayedParticles = settings;
    displayedPage = pageIndex;

    values.assign(thumbnailPointCount, -1.0F);
    const double startSeconds = static_cast<double>(pageIndex) * pageSeconds;
    ParticleSchedule().forEachEvent(
        settings, startSeconds, startSeconds + pageSeconds, [&](double seconds, std::uint32_t key) {
            const float levelDb =
                ParticleSchedule::makeEvent(settings, preview.getRouting().getPatch(), seconds, key).levelDb;
            float& value = values[static_cast<std::size_t>((seconds - startSeconds) / pageSeconds *
                                                           (thumbnailPointCount - 1))];
            value = std::max(value, 1.0F + levelDb / 18.0F);
        });
    return true;
}

bool Thumbnail::updateDirection(const Patch& patch, Generator generator) {
    const float previous = direction;
    direction = isLane(generator) ? LaneScale(patch, toLaneIndex(generator)).getDirection() : 1.0F;
    return direction != previous;
}

void Thumbnail::draw(juce::Graphics& g, juce::Rectangle<int> area, juce::Colour colour) {
    plot.begin(g, area, juce::Colours::transparentBlack);
    std::vector<float> heights = values;
    for (float& height : heights)
        height *= direction;
    plot.drawCurve(heights, colour, 1.2F);
    plot.drawTo(g);
}

} // namespace octadrift
