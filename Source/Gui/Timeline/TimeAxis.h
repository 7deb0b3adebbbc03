#pragma once

#include "Engine/Time/BarGrid.h"
#include "Gui/BarPosition.h"
#include "Platform/JuceVersions.h"

namespace octadrift {

/// The visible beat range of a timeline, its mapping to pixels, and its grid.
class TimeAxis {
public:
    static constexpr double minBeatsInView = 1.0;
    static constexpr double maxBeatsInView = 8192.0;

    explicit TimeAxis(double beats) : beatsInView(beats) {}
    bool operator==(const TimeAxis&) const = default;

    [[nodiscard]] float beatToX(double beat) const {
        return static_cast<float>(std::clamp((beat - firstBeat) / beatsInView, -100.0, 100.0) * width);
    }
    [[nodiscard]] double xToBeat(float x) const { return firstBeat + beatsInView * x / width; }
    [[nodiscard]] double getLastBeat() const { return firstBeat + beatsInView; }

    /// Scrolls to keep `playHeadBeat` in view, if `isFollowing`. If `columnCount` is positive, the view moves
    /// in steps of that fraction of its width.
    void followPlayHead(double playHeadBeat, int columnCount = 0);
    /// `scroll`, and `zoom` with an `anchorX`, clear `isFollowing`.
    void scroll(double beats);
    void zoom(double factor, std::optional<float> anchorX = {});

    /// Zooms out, so that a view from the song's start contains `lastBeat`, if that takes at most 64 bars.
    void zoomToInclude(double lastBeat);

    /// Returns the number of bars between two labels on the ruler.
    [[nodiscard]] int getBarsPerLabel() const;
    /// Returns the grid spacing in beats, or nothing if the grid has only bar lines.
    [[nodiscard]] std::optional<double> getSubdivisionBeats() const;
    /// Returns the grid line nearest to `beat`.
    [[nodiscard]] double snapToGrid(double beat) const;
    /// Returns the beats of a drag, which are whole bars, or beats in a short view, or sixteenths if
    /// `isFinest`.
    [[nodiscard]] juce::Range<double> selectRange(float fromX, float toX, bool isFinest) const;
    [[nodiscard]] double findNearestBarLine(double beat, int barStride = 1) const;
    [[nodiscard]] juce::String formatPosition(double beat) const { return formatBarPosition(bars, beat); }

    double firstBeat = 0.0;
    double beatsInView;
    bool isFollowing = true;
    int width = 1;
    BarGrid bars;
};

} // namespace octadrift
