#pragma once

#include "Gui/View.h"
#include "Gui/Views/Plot.h"

namespace octadrift {

/// Plots one cycle of the selected oscillator, over its individual octaves and fainter previews of later
/// cycles.
class CycleView final : public View {
public:
    explicit CycleView(EditorSession& owner);

    void update() override;
    void paint(juce::Graphics& g) override;

private:
    void drawOctaves(float displayGain);

    OscillatorSettings settings;
    Plot plot;
};

} // namespace octadrift
