#pragma once

#include "Gui/Views/DraggablePlot.h"
#include "Gui/Views/Plot.h"

namespace octadrift {

/// Plots the drive's transfer curve for inputs up to -6 dBFS.
class DriveView final : public DraggablePlot {
public:
    explicit DriveView(EditorSession& owner) : DraggablePlot(owner) {
        setTitle("Drive curve");
        enableDrag("Drag up for Gain, and sideways for Bias.");
    }

    void update() override;
    void paint(juce::Graphics& g) override;

private:
    void applyDrag(ParameterValues& values, juce::Point<float> from, juce::Point<float> to) const override;

    std::vector<float> curve{0.0F, 0.0F};
    Plot plot;
};

} // namespace octadrift
