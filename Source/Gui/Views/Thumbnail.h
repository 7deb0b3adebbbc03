#pragma once

#include "Engine/Particles/ParticleSchedule.h"
#include "Gui/EditorSession.h"
#include "Gui/Views/Plot.h"

namespace octadrift {

/// Returns the gain that fits `cycle` into a plot.
float computeCycleDisplayGain(const CycleSamples& cycle);

/// A small plot of a lane's next few cells, or of an oscillator's cycle.
class Thumbnail {
public:
    /// Recomputes the plot for `generator`, and returns true if it has changed. If `seed` is given, plots
    /// that seed instead, and advances by pages rather than scrolling.
    bool updateFromSession(EditorSession& session, Generator generator,
                           std::optional<std::uint32_t> seed = {});
    /// Plots `newValues` instead of a generator. Returns true if the plot has changed.
    bool setValues(const std::vector<float>& newValues) {
        displayedLane.reset();
        const bool hasChanged = values != newValues;
        values = newValues;
        return hasChanged;
    }
    /// Sets the vertical direction to that of the timeline of `generator`. Returns true if it has changed.
    bool updateDirection(const Patch& patch, Generator generator);

    void draw(juce::Graphics& g, juce::Rectangle<int> area, juce::Colour colour);

private:
    bool updateParticles(const Preview& preview, std::optional<std::uint32_t> seed);

    std::optional<ParticleSettings> displayedParticles;
    std::optional<LaneSettings> displayedLane;
    std::int64_t displayedPage = 0;
    std::vector<Pin> displayedPins;
    std::optional<std::pair<CycleShape, float>> displayedCycle;
    std::vector<float> values{0.0F, 0.0F};
    float direction = 1.0F;
    Plot plot;
};

} // namespace octadrift
