#pragma once

#include "Engine/Rack/SpectralField.h"
#include "Gui/Views/DraggablePlot.h"

namespace octadrift {

/// Plots the left channel of the spectral filter's gain as brightness, over time and frequency. What is
/// coming is to the right of the play head.
class SpectralMapView final : public DraggablePlot {
public:
    static constexpr int columnCount = 120, playHeadColumn = 24;

    explicit SpectralMapView(EditorSession& owner) : DraggablePlot(owner) {
        setTitle("Spectral map");
        enableDrag("Drag up for Shift, and sideways for Depth.");
    }

    void update() override;
    void paint(juce::Graphics& g) override;
    /// The gains in dB at the bands' frequencies, for each column.
    [[nodiscard]] const std::vector<PartialValues>& getColumns() const { return columns; }

private:
    void applyDrag(ParameterValues& values, juce::Point<float> from, juce::Point<float> to) const override;
    void drawImage();

    const FilterBank bank{48000.0};
    std::tuple<Patch, std::vector<float>, std::int64_t> viewState;
    double secondsPerColumn = 1.0;
    std::vector<PartialValues> columns;
    juce::Image image{juce::Image::RGB, columnCount, FilterBank::bandCount, true};
};

} // namespace octadrift
