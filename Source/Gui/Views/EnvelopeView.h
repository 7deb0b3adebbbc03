#pragma once

#include "Gui/Views/DraggablePlot.h"
#include "Gui/Views/Plot.h"

namespace octadrift {

/// Plots an ADSR envelope with a drag handle at the end of attack, decay and release. A stage's width is
/// proportional to its normalised value.
class EnvelopeView final : public DraggablePlot {
public:
    /// `firstParam` is the attack parameter. Decay, sustain and release must be the next three IDs.
    EnvelopeView(EditorSession& owner, Param firstParam);

    void resized() override { plot.setArea(getLocalBounds().reduced(0, 6)); }

    void update() override;
    void paint(juce::Graphics& g) override;

private:
    using NormalisedValues = std::array<float, 4>;
    /// The offsets of attack, decay and release from `attackParam`.
    static constexpr std::array timeKnobs{0, 1, 3};

    void applyDrag(ParameterValues& values, juce::Point<float> from, juce::Point<float> to) const override;
    [[nodiscard]] float getMaxStageWidth() const { return 0.28F * static_cast<float>(getWidth()); }
    [[nodiscard]] float getReleaseStartX() const { return 0.68F * static_cast<float>(getWidth()); }
    [[nodiscard]] juce::Point<float> getHandlePosition(int knob, const NormalisedValues& stages) const;
    [[nodiscard]] NormalisedValues readStages(const ParameterValues& values) const;

    Param attackParam;
    NormalisedValues normalisedValues{};
    Plot plot;
};

} // namespace octadrift
