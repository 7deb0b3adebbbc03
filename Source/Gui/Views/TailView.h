#pragma once

#include "Engine/ImpulseProbe.h"
#include "Gui/Views/DraggablePlot.h"
#include "Gui/Views/Plot.h"

namespace octadrift {

/// Plots the peak level of the delay's or reverb's impulse response in dB: the left channel above the axis,
/// and the right below.
class TailView final : public DraggablePlot {
public:
    TailView(EditorSession& owner, Page effectPage);

    void update() override;
    void paint(juce::Graphics& g) override;

private:
    static constexpr std::size_t columnCount = 160;

    void applyDrag(ParameterValues& values, juce::Point<float> from, juce::Point<float> to) const override;
    /// Starts a new impulse response and returns true, if the page's values or the tempo have changed.
    bool startResponseIfChanged();

    /// Once a first plot exists, renders only part of the response, to bound the time of one frame.
    void renderPendingColumns();

    Page page;
    ImpulseProbe probe;
    std::optional<std::pair<ParameterValues, double>> probedSettings;
    std::array<std::vector<float>, 2> heights, pendingHeights;
    double durationSeconds = 1.0, displayedSeconds = 1.0;
    Plot plot;
};

} // namespace octadrift
