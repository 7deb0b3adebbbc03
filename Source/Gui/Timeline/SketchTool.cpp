#include "Gui/Timeline/SketchTool.h"

#include "Noise/Blend.h"

namespace octadrift {

void SketchTool::handleMouseDrag(juce::Point<float> from, juce::Point<float> to,
                                 juce::ModifierKeys /*modifiers*/) {
    if (stroke.empty()) {
        session.sketch.clear();
        addPoint(from);
    }
    addPoint(to);
}

void SketchTool::handleMouseUp() {
    constexpr int pointCount = 64;
    const std::map<double, float> finishedStroke = std::exchange(stroke, {});
    if (finishedStroke.size() < 2)
        return;
    std::vector<SketchPoint> points;
    for (int index = 0; index < pointCount; ++index) {
        const double beat = mixLinear(finishedStroke.begin()->first, finishedStroke.rbegin()->first,
                                      index / (pointCount - 1.0));
        const auto next =
            finishedStroke.upper_bound(std::min(beat, std::prev(finishedStroke.end(), 2)->first));
        const auto previous = std::prev(next);
        const auto fraction = static_cast<float>((beat - previous->first) / (next->first - previous->first));
        points.push_back({beat, mixLinear(previous->second, next->second, fraction)});
    }
    session.sketch.setPoints(session.selection.getGenerator(), points);
    session.refresh();
}

void SketchTool::paint(juce::Graphics& g) {
    juce::Path path;
    bool hasStarted = false;
    const auto lineTo = [&](double beat, float value) {
        const juce::Point<float> point = timeline.toPlotPoint(beat, getScale().valueToHeight(value));
        if (hasStarted)
            path.lineTo(point);
        else
            path.startNewSubPath(point);
        hasStarted = true;
    };
    for (const auto& [beat, value] : stroke)
        lineTo(beat, value);
    for (const auto& [beat, value] : session.sketch.points)
        lineTo(beat, value);
    g.reduceClipRegion(timeline.getPlotArea().withZeroOrigin());
    g.setColour(colours::text.withAlpha(0.35F));
    g.strokePath(path, {7.0F, juce::PathStrokeType::curved, juce::PathStrokeType::rounded});
}

juce::String SketchTool::getHint() const {
    if (session.sketch.isSearching())
        return "Searching 100,000 seeds...";
    return session.sketch.matches.empty() ? "Draw a shape across any bars, to find the nearest seeds."
                                          : "The nearest seeds are below, best first. Click one to use it.";
}

LaneScale SketchTool::getScale() const {
    return {session.getPatch(), toLaneIndex(session.selection.getGenerator())};
}

void SketchTool::addPoint(juce::Point<float> position) {
    const double beat = timeline.getAxis().xToBeat(
        std::clamp(position.x, 0.0F, static_cast<float>(timeline.getAxis().width)));
    if (!stroke.empty() && beat != lastBeat)
        stroke.erase(stroke.upper_bound(std::min(beat, lastBeat)),
                     stroke.lower_bound(std::max(beat, lastBeat)));
    lastBeat = beat;
    stroke[beat] = getScale().heightToValue(timeline.yToHeight(position.y));
}

} // namespace octadrift
