#pragma once

#include "Engine/Particles/ParticleForecast.h"
#include "Gui/Timeline/Timeline.h"

namespace octadrift {

/// Plots the particles' events over song time, with pitch upwards and level as brightness.
class ParticleView final : public Timeline {
public:
    ParticleView(EditorSession& owner, TimeAxis& sharedAxis);

    [[nodiscard]] TimeAxis& getAxis() override { return songAxis; }
    [[nodiscard]] juce::Range<double> getLoopRange() const override { return {}; }
    void update() override;
    [[nodiscard]] juce::String getHint() const;
    /// The events that were last drawn.
    [[nodiscard]] const std::vector<ParticleEvent>& getEvents() const { return forecast.events; }

private:
    [[nodiscard]] double beatToSeconds(double beat) const;
    [[nodiscard]] bool isViewTooLong() const;
    [[nodiscard]] bool consumePlotValidity() override { return true; }
    void drawPlot() override;
    void drawOverlay(juce::Graphics& g) override;

    TimeAxis& songAxis;
    Tool inertTool;
    ParticleForecast forecast;
    std::tuple<Patch, int, std::vector<float>> viewState;
};

} // namespace octadrift
