#pragma once

#include "Engine/ImpulseProbe.h"
#include "Gui/Views/DraggablePlot.h"
#include "Gui/Views/Plot.h"

namespace octadrift {

/// The spectrum of the plug-in's output, from 20 Hz to 20 kHz.
class SpectrumView final : public DraggablePlot {
public:
    /// If `page` is given, the frequency response of that page's processing is drawn over the spectrum.
    explicit SpectrumView(EditorSession& owner, std::optional<Page> page = {});

    void update() override;
    void paint(juce::Graphics& g) override;

private:
    void applyDrag(ParameterValues& values, juce::Point<float> from, juce::Point<float> to) const override;
    [[nodiscard]] int getPlotWidth() const { return getWidth() - 40; }
    void updateResponse(Page page);

    std::vector<float> levels, response; ///< Plot values, from -1 (minimum dB) to 1.
    std::optional<Page> responsePage;
    std::vector<float> handleFractions; ///< The frequencies that can be dragged, on the axis.
    ImpulseProbe probe;
    CycleSamples window{};
    Plot plot;
};

} // namespace octadrift
