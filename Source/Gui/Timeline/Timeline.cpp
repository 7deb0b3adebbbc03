#include "Gui/Timeline/Timeline.h"
#include "Gui/Accessibility.h"

namespace octadrift {

Timeline::Timeline(EditorSession& owner) : View(owner) {
    setHelpText("Plus and minus zoom. Page Up and Page Down scroll. Home scrolls with the song.");
    setWantsKeyboardFocus(true);
    setOpaque(true);
    plot.margin = 7.0F;
}

void Timeline::setTool(Tool& newTool) {
    activeTool = &newTool;
    repaint();
}

juce::Range<double> Timeline::getExportRange() {
    if (!getLoopRange().isEmpty())
        return getLoopRange();
    const TimeAxis& axis = getExportAxis();
    const double start = axis.findNearestBarLine(axis.firstBeat);
    return {start, std::max(axis.findNearestBarLine(start + axis.beatsInView),
                            axis.bars.findBarAt(start).getEndBeat())};
}

bool Timeline::isHeldByMouse(double playHead) {
    if (isMouseHeld || !lastMouseMoveMs)
        return isMouseHeld;
    // Under a pointer that was left there, the view jumps when the play head leaves it.
    constexpr juce::uint32 idleTimeoutMs = 2000;
    const juce::uint32 idleMs = juce::Time::getMillisecondCounter() - *lastMouseMoveMs;
    const bool isInView = playHead >= getAxis().firstBeat && playHead <= getAxis().getLastBeat();
    return isInView || idleMs < idleTimeoutMs;
}

void Timeline::syncWithTransport(double playHead, double liveBeat, const BarGrid& bars) {
    TimeAxis& timeAxis = getAxis();
    timeAxis.width = getPlotArea().getWidth();
    timeAxis.bars = bars;
    playHeadBeat = playHead;
    if (!isHeldByMouse(playHead))
        timeAxis.followPlayHead(playHead, plot.getColumnCount());
    const auto toQuarterPixels = [&timeAxis](double beat) {
        const double clampedBeat = std::clamp(beat, timeAxis.firstBeat - timeAxis.beatsInView / 50.0,
                                              timeAxis.getLastBeat() + timeAxis.beatsInView / 50.0);
        return floorToInt(4.0 * clampedBeat / timeAxis.beatsInView * timeAxis.width);
    };
    updateViewState(quarterPixels, {toQuarterPixels(timeAxis.firstBeat), toQuarterPixels(playHead),
                                    toQuarterPixels(liveBeat)});
    updateViewState(displayedGrid, {timeAxis.beatsInView, bars});
}

void Timeline::forEachGridLine(const std::function<void(double beat, float alpha, bool hasLabel)>& visit) {
    const TimeAxis& timeAxis = getAxis();
    const int stride = timeAxis.getBarsPerLabel();
    const double step = timeAxis.getSubdivisionBeats().value_or(HUGE_VAL);
    for (Bar bar = timeAxis.bars.getBar(
             static_cast<int>(floorDivide(timeAxis.bars.findBarAt(timeAxis.firstBeat).index, stride)) *
             stride);
         bar.startBeat < timeAxis.getLastBeat(); bar = timeAxis.bars.getBar(bar.index + stride)) {
        visit(bar.startBeat, 0.9F, true);
        if (stride > 1)
            visit(timeAxis.bars.getBar(bar.index + stride / 2).startBeat, 0.3F, false);
        for (int subdivision = 1; subdivision * step < bar.lengthBeats; ++subdivision)
            visit(bar.startBeat + subdivision * step, 0.3F, step < 0.5 && subdivision % 4 == 0);
    }
}

void Timeline::drawRuler(juce::Graphics& g) {
    const TimeAxis& timeAxis = getAxis();
    g.setColour(colours::controlBackground.interpolatedWith(colours::panel, 0.5F));
    g.fillRect(scaleWidth, 0, timeAxis.width, rulerHeight - 2);
    forEachGridLine([&](double beat, float /*alpha*/, bool hasLabel) {
        const int x = juce::roundToInt(timeAxis.beatToX(beat));
        if (!hasLabel || x < 0)
            return;
        if (const juce::String label = formatRulerLabel(beat);
            x + 4 + measureTextWidth(label, 11.0F) <= timeAxis.width)
            drawTextLine(g, label, {scaleWidth + x + 4, 0, 70, rulerHeight - 2}, 11.0F, colours::secondary,
                         juce::Justification::centredLeft);
    });
}

std::vector<juce::Range<int>> Timeline::scrollPlot(bool hasImage) {
    const TimeAxis& axis = getAxis();
    const TimeAxis previousAxis = std::exchange(paintedAxis, axis);
    const double previousPlayHeadBeat = std::exchange(paintedPlayHeadBeat, playHeadBeat);
    const int columnCount = plot.getColumnCount();
    const double columnsPerBeat = columnCount / axis.beatsInView;
    const double shift = (axis.firstBeat - previousAxis.firstBeat) * columnsPerBeat;
    const bool hasSameScale = axis.beatsInView == previousAxis.beatsInView && axis.bars == previousAxis.bars;
    const bool isIntegerShift =
        shift > -0.5 && shift < columnCount && std::abs(shift - std::round(shift)) < 1e-3;
    if (const bool isValid = consumePlotValidity(); !(isValid && hasImage && hasSameScale && isIntegerShift))
        return {{0, columnCount}};

    plot.shiftLeft(juce::roundToInt(shift));
    const auto toColumn = [&](double beat) {
        return static_cast<int>(
            std::clamp<double>((beat - axis.firstBeat) * columnsPerBeat, 0.0, columnCount));
    };
    // The margins cover the strokes that were cut off, and the levels that have been recorded since.
    constexpr int marginColumns = 12;
    constexpr double marginBeats = 1.0 / LevelMap::cellsPerBeat;
    const auto [earlierBeat, laterBeat] = std::minmax(previousPlayHeadBeat, playHeadBeat);
    return {juce::Range(toColumn(earlierBeat - marginBeats), toColumn(laterBeat + marginBeats))
                .expanded(marginColumns),
            {columnCount - juce::roundToInt(shift) - marginColumns, columnCount}};
}

std::vector<float> Timeline::sampleLane(const Preview& preview, int lane, const TransportPosition& position,
                                        int pointCount, int octave) {
    const double stepSeconds = getAxis().beatsInView / position.beatsPerSecond / (pointCount - 1);
    const juce::Range<int> indices = plot.getSelectedIndices(pointCount);
    const double startSeconds =
        (getAxis().firstBeat - position.beats) / position.beatsPerSecond + indices.getStart() * stepSeconds;
    std::vector<float> values(pointCount);
    std::ranges::copy(preview.readLane(lane, startSeconds, stepSeconds, indices.getLength(), octave),
                      values.begin() + indices.getStart());
    return values;
}

void Timeline::drawLevels() {
    const TimeAxis& timeAxis = getAxis();
    std::vector<float> heights(timeAxis.width / 3);
    const double step = timeAxis.beatsInView / static_cast<double>(heights.size() - 1);
    const juce::Range<int> indices = plot.getSelectedIndices(static_cast<int>(heights.size()));
    for (int index = indices.getStart(); index < indices.getEnd(); ++index) {
        const double beat = timeAxis.firstBeat + (index - 0.5) * step;
        heights[index] = 2.0F * session.getEditorLink().levels.getMaxLevel(beat, beat + step) - 1.0F;
    }
    plot.fillBelow(heights, colours::secondary.withAlpha(0.07F));
}

void Timeline::drawLoop(juce::Colour colour) {
    const TimeAxis& timeAxis = getAxis();
    const juce::Range<double> loop = getLoopRange();
    if (loop.isEmpty())
        return;
    plot.fillBand(timeAxis.beatToX(loop.getStart()), timeAxis.beatToX(loop.getEnd()), colour.withAlpha(0.1F));
    if (loop.getLength() < timeAxis.beatsInView / 64.0)
        return;
    for (std::int64_t iteration =
             std::max<std::int64_t>(floorToInt((timeAxis.firstBeat - loop.getStart()) / loop.getLength()), 0);
         ; ++iteration) {
        const float x = timeAxis.beatToX(loop.getStart() + static_cast<double>(iteration) * loop.getLength());
        if (x > static_cast<float>(timeAxis.width))
            return;
        plot.fillBand(x, x + 1.0F, colour.withAlpha(0.35F));
    }
}

std::unique_ptr<juce::AccessibilityHandler> Timeline::createAccessibilityHandler() {
    const auto describeRange = [this] {
        const TimeAxis& axis = getAxis();
        return "Bars " + juce::String(axis.bars.findBarAt(axis.firstBeat).index + 1) + " to " +
               juce::String(axis.bars.findBarAt(axis.getLastBeat()).index + 1);
    };
    return makeAccessibilityHandler(*this, {.role = juce::AccessibilityRole::group,
                                            .getValue = describeRange,
                                            .press = [this] { grabKeyboardFocus(); }});
}

void Timeline::paint(juce::Graphics& g) {
    g.setColour(colours::panel);
    g.fillRect(0, 0, scaleWidth + 1, getHeight());
    const bool hasImage = plot.resume(g, getPlotArea(), colours::panel);
    drawRuler(g);
    const TimeAxis& axis = getAxis();
    for (const juce::Range<int> columns : scrollPlot(hasImage)) {
        plot.selectColumns(columns, colours::panel);
        forEachGridLine([&](double beat, float alpha, bool /*hasLabel*/) {
            plot.fillBand(axis.beatToX(beat), axis.beatToX(beat) + 1.0F, colours::track.withAlpha(alpha));
        });
        drawPlot();
        plot.fillBand(axis.beatToX(playHeadBeat) - 0.6F, axis.beatToX(playHeadBeat) + 0.6F, colours::text);
    }
    plot.drawTo(g);
    {
        const juce::Graphics::ScopedSaveState saved(g);
        g.setOrigin(getPlotArea().getPosition());
        drawOverlay(g);
        activeTool->paint(g);
    }
    drawFocusOutline(g, *this);
}

void Timeline::mouseMove(const juce::MouseEvent& event) {
    lastMouseMoveMs = juce::Time::getMillisecondCounter();
    activeTool->handleHover(toPlotPosition(event.position));
}

void Timeline::mouseExit(const juce::MouseEvent& /*event*/) {
    lastMouseMoveMs.reset();
    activeTool->handleHover({});
}

void Timeline::mouseDown(const juce::MouseEvent& event) {
    isMouseHeld = true;
    rulerDragStartAxis = event.y < rulerHeight ? std::optional(getAxis()) : std::nullopt;
    if (!rulerDragStartAxis)
        activeTool->handleMouseDown(toPlotPosition(event.position), event.mods);
    repaint();
}

void Timeline::mouseDrag(const juce::MouseEvent& event) {
    if (!event.mouseWasDraggedSinceMouseDown())
        return;
    const juce::Point<float> from = toPlotPosition(event.mouseDownPosition);
    const juce::Point<float> to = toPlotPosition(event.position);
    if (const std::optional<TimeAxis> start = rulerDragStartAxis) {
        // A horizontal drag scrolls, and a downward drag zooms in.
        getAxis() = *start;
        getAxis().zoom(std::exp2((from.y - to.y) / 60.0), from.x);
        getAxis().scroll(getAxis().xToBeat(from.x) - getAxis().xToBeat(to.x));
    } else {
        activeTool->handleMouseDrag(from, to, event.mods);
    }
    repaint();
}

void Timeline::mouseUp(const juce::MouseEvent& /*event*/) {
    isMouseHeld = false;
    if (!rulerDragStartAxis)
        activeTool->handleMouseUp();
    rulerDragStartAxis.reset();
    repaint();
}

void Timeline::mouseDoubleClick(const juce::MouseEvent& event) {
    if (event.y >= rulerHeight)
        activeTool->handleDoubleClick(toPlotPosition(event.position));
}

void Timeline::mouseWheelMove(const juce::MouseEvent& event, const juce::MouseWheelDetails& wheel) {
    TimeAxis& timeAxis = getAxis();
    if (event.mods.isShiftDown() || std::abs(wheel.deltaX) > std::abs(wheel.deltaY)) {
        timeAxis.scroll(-0.5 * (wheel.deltaX + wheel.deltaY) * timeAxis.beatsInView);
    } else {
        const bool wasFollowing = timeAxis.isFollowing;
        timeAxis.zoom(std::exp2(-1.5 * wheel.deltaY), toPlotPosition(event.position).x);
        timeAxis.isFollowing = wasFollowing;
    }
    session.refresh();
}

bool Timeline::keyPressed(const juce::KeyPress& key) {
    const juce::juce_wchar character = key.getTextCharacter();
    if (character == '+' || character == '=' || character == '-')
        getAxis().zoom(character == '-' ? 2.0 : 0.5);
    else if (key == juce::KeyPress::pageUpKey || key == juce::KeyPress::pageDownKey)
        getAxis().scroll((key == juce::KeyPress::pageUpKey ? -0.5 : 0.5) * getAxis().beatsInView);
    else if (key == juce::KeyPress::homeKey)
        getAxis().isFollowing = true;
    else if (!activeTool->keyPressed(key))
        return false;
    session.refresh();
    repaint();
    return true;
}

} // namespace octadrift
