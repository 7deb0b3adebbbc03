#pragma once

#include "Engine/Resonator/Resonator.h"
#include "Gui/Views/DraggablePlot.h"

namespace octadrift {

/// Plots the resonator's partials over frequency. A line's height is its level after a strike, and its bright
/// part is what remains after a quarter of the note's decay.
class PartialsView final : public DraggablePlot {
public:
    struct Line {
        float frequencyHz;
        float levelDb, laterLevelDb; ///< Relative to the strike's RMS.
        bool operator==(const Line&) const = default;
    };

    explicit PartialsView(EditorSession& owner);

    void update() override;
    void paint(juce::Graphics& g) override;
    [[nodiscard]] const std::vector<Line>& getLines() const { return lines; }

private:
    void applyDrag(ParameterValues& values, juce::Point<float> from, juce::Point<float> to) const override;

    float fundamentalHz = 1.0F; ///< Constant during a drag.
    std::optional<ResonatorSettings> displayedSettings;
    std::vector<Line> lines;
};

} // namespace octadrift
