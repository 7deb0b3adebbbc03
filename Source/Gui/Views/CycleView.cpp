#include "Gui/Views/CycleView.h"

#include "Dsp/SignalMath.h"
#include "Gui/Views/Thumbnail.h"
#include "Noise/Blend.h"

namespace octadrift {
namespace {

constexpr int upcomingCycleCount = 3;

std::span<const float> scaleCycle(CycleSamples& cycle, float gain) {
    juce::FloatVectorOperations::multiply(cycle.data(), gain, cycleSize);
    return {cycle.data(), cycleSize};
}

void removeCycleMean(CycleSamples& cycle) {
    juce::FloatVectorOperations::add(cycle.data(), -computeMean(cycle.data(), cycleSize), cycleSize);
}

} // namespace

CycleView::CycleView(EditorSession& owner) : View(owner) {
    setTitle("Oscillator cycle");
    setOpaque(true);
}

void CycleView::update() {
    // In a large window, the spectrum beside it takes the other frames.
    if (session.getFrameIndex() % getFrameStride() == 0)
        updateViewState(settings,
                        session.getPreview().getOscillatorSettings(session.selection.getGenerator()));
}

void CycleView::drawOctaves(float displayGain) {
    const CycleShape shape = settings.shape.getChannel(0);
    CycleSamples cycle;
    readCycle(shape, cycle);
    removeCycleMean(cycle);
    multiply(cycle.data(), {cycle.data(), -1}, cycleSize);
    const float gain = displayGain * PowerBlend::fromAmount(settings.body).from /
                       std::sqrt(computeMean(cycle.data(), cycleSize) + 1e-6F);

    double cellCount = shape.cells;
    for (int octave = 0; static_cast<float>(octave) < shape.noise.octaves; ++octave) {
        if (cellCount * 4.0 >= getWidth())
            return;
        readCycle(shape, cycle, octave);
        removeCycleMean(cycle);
        plot.drawHairline(scaleCycle(cycle, gain), colours::secondary.withAlpha(0.3F));
        cellCount *= shape.noise.getFrequencyRatio();
    }
}

void CycleView::paint(juce::Graphics& g) {
    plot.begin(g, getLocalBounds().withTrimmedTop(20), colours::panel);
    drawTextLine(g, "Cycle", {4, 0, 100, 18}, 11.0F, colours::secondary, juce::Justification::centredLeft);
    for (int cell = 0; static_cast<float>(cell) <= settings.shape.cells; ++cell) {
        const float x = static_cast<float>(cell * (getWidth() - 1)) / settings.shape.cells;
        plot.fillBand(x, x + 1.0F, colours::track.withAlpha(0.6F));
    }
    CycleSamples cycle;
    renderPreviewCycle(settings, 0.0, session.getCycleCache(), cycle);
    const float displayGain = computeCycleDisplayGain(cycle);
    drawOctaves(displayGain);
    const bool hasVaryingCycles = settings.fray > 0.0F || settings.evolve > 0.0F;
    for (int cycleIndex = hasVaryingCycles ? upcomingCycleCount : 0; cycleIndex >= 0; --cycleIndex) {
        renderPreviewCycle(settings, 2.0 * cycleIndex, session.getCycleCache(), cycle);
        plot.drawCurve(scaleCycle(cycle, displayGain),
                       colours::oscillator.withAlpha(
                           cycleIndex == 0 ? 1.0F : 0.42F - 0.09F * static_cast<float>(cycleIndex)),
                       cycleIndex == 0 ? 2.2F : 1.0F);
    }
    plot.drawTo(g);
}

} // namespace octadrift
