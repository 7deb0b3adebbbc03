#include "Gui/Timeline/LaneView.h"
#include "Model/ValueText.h"

namespace octadrift {

LaneView::LaneView(EditorSession& owner, TimeAxis& sharedAxis) : Timeline(owner), songAxis(sharedAxis) {
    setComponentID("lane view");
    setTitle("Lane timeline");
    setHelpText("Insert adds a pin at the play head. Left and Right select a pin, and Up and Down move it. " +
                getHelpText());
    setTool(pinTool);
}

juce::Range<double> LaneView::getLoopRange() const {
    return juce::Range<double>::withStartAndLength(
        viewState.settings.loopStartBeats,
        isTriggered() || showsOnePass() ? 0.0 : viewState.settings.loopBeats);
}

void LaneView::update() {
    const Preview& preview = session.getPreview();
    // A triggered lane is always drawn from its start, regardless of the time since the trigger.
    triggerAxis.isFollowing = false;
    if (showsOnePass()) {
        const Corridor corridor = preview.getCurve(getLane()).settings.corridor;
        // The margins keep the pins at both ends within reach.
        passAxis.isFollowing = false;
        passAxis.firstBeat = corridor.getLoopStart() - 0.03 * corridor.getLoopLength();
        passAxis.beatsInView = 1.06 * corridor.getLoopLength();
        songAxis.followPlayHead(
            session.getSnapshot().stoppedPosition.value_or(session.getSnapshot().song).beats);
        syncWithTransport(getAxisTime(preview).beats, getAxisTime(preview).beats, BarGrid());
    } else {
        syncWithTransport(preview.getPlayHeadBeat(getLane()), getAxisTime(preview).beats,
                          isTriggered() ? BarGrid() : session.getSnapshot().bars);
    }
    pinTool.update();
    pinTool.updateElements();
    LaneSettings settings = preview.getCurve(getLane()).settings;
    settings.corridor = {};
    updateViewState(viewState, {getLane(), session.getPatch(), settings, session.sketch.hoveredSeed,
                                session.sketch.points.size()});
}

std::vector<float> LaneView::sampleHeights(const Preview& preview, int pointCount, int octave) {
    std::vector<float> heights = sampleLane(preview, getLane(), getAxisTime(preview), pointCount, octave);
    const LaneScale scale(session.getPatch(), getLane());
    for (float& height : heights)
        height = scale.valueToHeight(height);
    return heights;
}

std::vector<float> LaneView::clipToTarget(std::vector<float> heights) const {
    const auto [minHeight, maxHeight] = LaneScale(session.getPatch(), getLane()).getUnclippedRange();
    for (float& height : heights)
        height = std::clamp(height, minHeight, maxHeight);
    return heights;
}

void LaneView::drawCorridor() {
    const Corridor corridor = session.getPreview().getCurve(getLane()).settings.corridor;
    const int pointCount = getAxis().width;
    std::vector<float> low(pointCount), high(pointCount);
    const TransportPosition axisTime = getAxisTime(session.getPreview());
    const TransportPosition corridorTime = session.getPreview().getCorridorTime(getLane());
    const double corridorBeatsPerBeat = corridorTime.beatsPerSecond / axisTime.beatsPerSecond;
    const double stepBeats = corridorBeatsPerBeat * getAxis().beatsInView / (pointCount - 1);
    const juce::Range<int> indices = plot.getSelectedIndices(pointCount);
    corridor.read(corridorTime.beats + (getAxis().firstBeat - axisTime.beats) * corridorBeatsPerBeat +
                      indices.getStart() * stepBeats,
                  stepBeats, 0.0, &low[indices.getStart()], &high[indices.getStart()], indices.getLength());
    const LaneScale scale(session.getPatch(), getLane());
    for (std::vector<float>* edge : {&low, &high})
        for (float& height : *edge)
            height = scale.pinToHeight(height);
    if (scale.getDirection() < 0.0F)
        std::swap(low, high);
    const juce::Colour colour = colours::getColour(getLaneSource(getLane()));
    plot.fillBetween(low, high, colour.withAlpha(0.09F));
    plot.drawHairline(low, colour.withAlpha(0.5F));
    plot.drawHairline(high, colour.withAlpha(0.5F));
}

void LaneView::drawOctaves(double cellsInView, juce::Colour colour) {
    // Octaves with narrower cells would blur the summed curve.
    constexpr double minCellPixels = 6.0;
    const NoiseSettings& noise = viewState.settings.noise;
    const int width = getAxis().width;
    double cellCount = cellsInView;
    for (int octave = 0; static_cast<float>(octave) < noise.octaves; ++octave) {
        if (cellCount * minCellPixels >= width)
            return;
        const int pointCount = std::clamp(static_cast<int>(cellCount * 12.0), width / 4, width);
        plot.drawHairline(sampleHeights(session.getPreview(), pointCount, octave), colour);
        cellCount *= noise.getFrequencyRatio();
    }
}

juce::String LaneView::formatRulerLabel(double beat) {
    if (!showsOnePass())
        return Timeline::formatRulerLabel(beat);
    const Corridor corridor = session.getPreview().getCurve(getLane()).settings.corridor;
    return toJuce(
        formatQuantity(Unit::fraction, (beat - corridor.getLoopStart()) / corridor.getLoopLength()));
}

bool LaneView::consumePlotValidity() {
    ViewState state = viewState;
    state.settings = {};
    // A sparse lane can change between the points of the probe, so its modulated settings are compared too.
    if (viewState.settings.sparsity > 0.0F)
        state.settings = viewState.settings;
    const bool hasSameCurve =
        laneProbe.update(session.getPreview(), getLane(), getAxisTime(session.getPreview()), getAxis());
    const bool isValid = hasSameCurve && state == paintedState && &getTool() == paintedTool;
    paintedState = std::move(state);
    paintedTool = &getTool();
    return isValid;
}

void LaneView::drawPlot() {
    const Preview& preview = session.getPreview();
    const LaneSettings& settings = viewState.settings;
    const juce::Colour colour = colours::getColour(getLaneSource(getLane()));
    const int width = getAxis().width;
    const bool followsSong = !isTriggered() && !showsOnePass();
    if (followsSong)
        drawLevels();
    drawLoop(colour);

    const bool hasPins = !session.getPatch().pins[getLane()].empty();
    if (hasPins)
        drawCorridor();
    const double cellsInView =
        getAxis().beatsInView / getAxisTime(preview).beatsPerSecond * settings.getCellsPerSecond();
    if (!hasPins && settings.sparsity == 0.0F)
        drawOctaves(cellsInView, colour.withAlpha(0.22F));

    // A lane modulated by other lanes recomputes its settings for every point, so use fewer points.
    const std::vector<float> unclipped =
        sampleHeights(preview, preview.isModulatedByLanes(getLane()) ? 2 * width / 3 : width);
    const std::vector<float> sum = clipToTarget(unclipped);
    // The lane's other routes, pins and outputs still follow the unclipped curve.
    if (sum != unclipped)
        plot.drawHairline(unclipped, colour.withAlpha(0.35F));
    const float playHeadFraction =
        followsSong ? getAxis().beatToX(getPlayHeadBeat()) / static_cast<float>(width) : 0.0F;
    if (cellsInView * 8.0 > width) {
        plot.drawHairline(sum, colour.withAlpha(0.8F));
    } else {
        plot.drawCurve(sum, colour.interpolatedWith(colours::panel, 0.45F), 2.2F, 0.0F, playHeadFraction);
        plot.drawCurve(sum, colour, 2.2F, playHeadFraction, 1.0F);
    }

    if (viewState.previewSeed) {
        Patch seededPatch = session.getPatch();
        seededPatch.values[getNoiseParam(session.selection.getGenerator(), NoiseKey::seed)] =
            static_cast<float>(*viewState.previewSeed);
        if (viewState.sketchPointCount > 0)
            seededPatch.pins.setLanePins(getLane(), {});
        plot.drawCurve(clipToTarget(sampleHeights(Preview(seededPatch, session.getSnapshot()), width)),
                       colours::text, 1.5F);
    }
}

void LaneView::drawOverlay(juce::Graphics& g) {
    const LaneScale scale(session.getPatch(), getLane());
    for (const float height : {-1.0F, -0.5F, 0.0F, 0.5F, 1.0F})
        drawTextLine(g, toJuce(scale.formatLabel(height, session.slot)),
                     {-scaleWidth, juce::roundToInt(plot.valueToY(height)) - 7, scaleWidth - 8, 14}, 11.0F,
                     colours::secondary, juce::Justification::centredRight);
    // The dot marks the live value, which keeps advancing while the host's transport is stopped.
    const Preview& preview = session.getPreview();
    if (const juce::Point<float> livePoint =
            toPlotPoint(getAxisTime(preview).beats,
                        clipToTarget({scale.valueToHeight(preview.getValue(getLaneSource(getLane())))})[0]);
        livePoint.x >= 0.0F) {
        g.setColour(colours::text);
        g.fillEllipse(juce::Rectangle(9.0F, 9.0F).withCentre(livePoint));
    }
}

} // namespace octadrift
