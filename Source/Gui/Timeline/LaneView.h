#pragma once

#include "Gui/Timeline/FlatTool.h"
#include "Gui/Timeline/LaneProbe.h"
#include "Gui/Timeline/LoopTool.h"
#include "Gui/Timeline/PinTool.h"
#include "Gui/Timeline/SketchTool.h"
#include "Model/LaneQueries.h"

namespace octadrift {

/// Plots the selected lane over song time, inside the corridor of its pins.
class LaneView final : public Timeline {
public:
    LaneView(EditorSession& owner, TimeAxis& sharedAxis);

    [[nodiscard]] TimeAxis& getAxis() override { return showsOnePass() ? passAxis : getExportAxis(); }
    /// A triggered lane has its own axis, which counts beats from the trigger.
    [[nodiscard]] TimeAxis& getExportAxis() override { return isTriggered() ? triggerAxis : songAxis; }
    /// True while the Pin tool edits pins that have a rate. The axis is then one pass of their loop.
    [[nodiscard]] bool showsOnePass() const {
        return &getTool() == &pinTool && hasPinRate(session.getPatch(), getLane());
    }
    [[nodiscard]] juce::Range<double> getLoopRange() const override;
    void update() override;

    PinTool pinTool{session, *this};
    FlatTool flatTool{session, *this};
    LoopTool loopTool{session, *this, [this] { return std::vector{getLane()}; }};
    SketchTool sketchTool{session, *this};

private:
    struct ViewState {
        int lane = -1;
        Patch patch;
        LaneSettings settings;
        std::optional<std::uint32_t> previewSeed;
        std::size_t sketchPointCount = 0;
        bool operator==(const ViewState&) const = default;
    };

    [[nodiscard]] int getLane() const { return std::max(toLaneIndex(session.selection.getGenerator()), 0); }
    [[nodiscard]] bool isTriggered() const { return countsPinsFromEvent(session.getPatch(), getLane()); }
    /// The time of the snapshot on the axis.
    [[nodiscard]] TransportPosition getAxisTime(const Preview& preview) const {
        return showsOnePass() ? preview.getCorridorTime(getLane()) : preview.getPinTime(getLane());
    }
    /// Returns `pointCount` heights of the lane in `preview`, across the visible beats. If `octave` is 0 or
    /// more, samples that octave only.
    [[nodiscard]] std::vector<float> sampleHeights(const Preview& preview, int pointCount, int octave = -1);
    [[nodiscard]] std::vector<float> clipToTarget(std::vector<float> heights) const;
    void drawCorridor();
    void drawOctaves(double cellsInView, juce::Colour colour);
    /// One pass is labelled in percent, because its stored beats are not those of the song.
    [[nodiscard]] juce::String formatRulerLabel(double beat) override;

    [[nodiscard]] bool consumePlotValidity() override;
    void drawPlot() override;
    void drawOverlay(juce::Graphics& g) override;

    TimeAxis& songAxis;
    TimeAxis triggerAxis{4.0}, passAxis{4.0};
    ViewState viewState;
    /// What the image was last drawn from. Its `settings` are usually left empty, because they change with
    /// every lane that modulates this one, while the curve stays. `laneProbe` shows whether the curve has
    /// changed.
    ViewState paintedState;
    const Tool* paintedTool = nullptr;
    LaneProbe laneProbe;
};

} // namespace octadrift
