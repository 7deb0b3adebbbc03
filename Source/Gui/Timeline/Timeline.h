#pragma once

#include "Gui/Timeline/TimeAxis.h"
#include "Gui/View.h"
#include "Gui/Views/Plot.h"

namespace octadrift {

/// The base class of views over song time: a ruler above a plot, with a value scale on the left. Ruler drags,
/// the wheel and keys scroll and zoom. A subclass draws the plot, and a Tool edits it.
class Timeline : public View {
public:
    /// Handles mouse and key input in the plot. Positions are relative to the plot area. The base class
    /// ignores it.
    class Tool {
    public:
        virtual ~Tool() = default;
        virtual void handleMouseDown(juce::Point<float> /*position*/, juce::ModifierKeys /*modifiers*/) {}
        virtual void handleMouseDrag(juce::Point<float> /*from*/, juce::Point<float> /*to*/,
                                     juce::ModifierKeys /*modifiers*/) {}
        virtual void handleMouseUp() {}
        virtual void handleDoubleClick(juce::Point<float> /*position*/) {}
        virtual void handleHover(std::optional<juce::Point<float>> /*position*/) {}
        virtual bool keyPressed(const juce::KeyPress& /*key*/) { return false; }
        virtual void paint(juce::Graphics& /*g*/) {}
        [[nodiscard]] virtual juce::String getHint() const { return {}; }
    };

    static constexpr int rulerHeight = 22;
    static constexpr int scaleWidth = 62;

    explicit Timeline(EditorSession& owner);

    [[nodiscard]] virtual TimeAxis& getAxis() = 0;
    /// The axis whose beats an export covers.
    [[nodiscard]] virtual TimeAxis& getExportAxis() { return getAxis(); }
    [[nodiscard]] double getPlayHeadBeat() const { return playHeadBeat; }
    [[nodiscard]] juce::Rectangle<int> getPlotArea() const {
        return getLocalBounds().withTrimmedTop(rulerHeight).withTrimmedLeft(scaleWidth);
    }
    /// Converts `beat` and `height`, from -1 to 1, to a point relative to the plot area.
    [[nodiscard]] juce::Point<float> toPlotPoint(double beat, float height) {
        return {getAxis().beatToX(beat), plot.valueToY(height)};
    }
    [[nodiscard]] float yToHeight(float y) const { return plot.yToValue(y); }
    /// Returns the loop range in beats if there is one, else the visible range rounded to bar lines.
    [[nodiscard]] juce::Range<double> getExportRange();
    [[nodiscard]] virtual juce::Range<double> getLoopRange() const = 0;

    void setTool(Tool& newTool);
    [[nodiscard]] Tool& getTool() const { return *activeTool; }

    void paint(juce::Graphics& g) override;
    juce::String getTooltip() override {
        return getMouseXYRelative().y < rulerHeight ? "Drag sideways to scroll, and up or down to zoom." : "";
    }
    std::unique_ptr<juce::AccessibilityHandler> createAccessibilityHandler() override;
    void resized() override { plot.setArea(getPlotArea()); }
    void visibilityChanged() override { lastMouseMoveMs.reset(); }
    void mouseMove(const juce::MouseEvent& event) override;
    void mouseExit(const juce::MouseEvent& event) override;
    void mouseDown(const juce::MouseEvent& event) override;
    void mouseDrag(const juce::MouseEvent& event) override;
    void mouseUp(const juce::MouseEvent& event) override;
    void mouseDoubleClick(const juce::MouseEvent& event) override;
    void mouseWheelMove(const juce::MouseEvent& event, const juce::MouseWheelDetails& wheel) override;
    bool keyPressed(const juce::KeyPress& key) override;

protected:
    /// Scrolls the axis with `playHead`, and repaints if anything has moved by a quarter pixel. `liveBeat`
    /// keeps advancing while the transport is stopped.
    void syncWithTransport(double playHead, double liveBeat, const BarGrid& bars);
    /// Returns `pointCount` values of `lane` across the view, or of one `octave`. `position` is the time of
    /// the snapshot on the axis. Values that the plot's selected columns do not need are 0.
    [[nodiscard]] std::vector<float> sampleLane(const Preview& preview, int lane,
                                                const TransportPosition& position, int pointCount,
                                                int octave = -1);
    void drawLevels();
    void drawLoop(juce::Colour colour);

    [[nodiscard]] virtual juce::String formatRulerLabel(double beat) {
        return getAxis().formatPosition(beat);
    }
    /// True if what `drawPlot` drew for the previous frame still holds, except near the play head. The image
    /// then scrolls, and only new columns are drawn. Called once for each paint.
    [[nodiscard]] virtual bool consumePlotValidity() = 0;
    /// May be called several times for one paint, each time with other columns of `plot` selected.
    virtual void drawPlot() = 0;
    /// Draws on top of the plot, with the origin at the plot area. The value scale is at negative x.
    virtual void drawOverlay(juce::Graphics& g) = 0;

    Plot plot;

private:
    [[nodiscard]] juce::Point<float> toPlotPosition(juce::Point<float> position) const {
        return position - getPlotArea().getPosition().toFloat();
    }
    /// Calls `visit` with the beat and the opacity of each grid line, and whether it has a label.
    void forEachGridLine(const std::function<void(double beat, float alpha, bool hasLabel)>& visit);
    void drawRuler(juce::Graphics& g);
    /// Scrolls the image if it can be reused. Returns the columns that must be drawn.
    [[nodiscard]] std::vector<juce::Range<int>> scrollPlot(bool hasImage);
    /// True if the view must not scroll to `playHead`, because the user may be aiming at something in it.
    [[nodiscard]] bool isHeldByMouse(double playHead);

    Tool* activeTool = nullptr;
    std::optional<TimeAxis> rulerDragStartAxis; ///< Set during a ruler drag.
    bool isMouseHeld = false;
    std::optional<juce::uint32> lastMouseMoveMs; ///< Set while the pointer is over the view.
    double playHeadBeat = 0.0;
    TimeAxis paintedAxis{0.0};
    double paintedPlayHeadBeat = 0.0;
    std::array<std::int64_t, 3> quarterPixels{};
    std::pair<double, BarGrid> displayedGrid;
};

} // namespace octadrift
