#include "Gui/Views/EnvelopeView.h"

#include "Dsp/Envelope.h"

namespace octadrift {

EnvelopeView::EnvelopeView(EditorSession& owner, Param firstParam)
    : DraggablePlot(owner), attackParam(firstParam) {
    setTitle("Envelope");
    enableDrag("Drag a point to change the times and Sustain.");
}

EnvelopeView::NormalisedValues EnvelopeView::readStages(const ParameterValues& values) const {
    NormalisedValues stages{};
    for (int knob = 0; knob < 4; ++knob)
        stages[knob] = getParameterSpec(attackParam + knob).range.toNormalised(values[attackParam + knob]);
    return stages;
}

void EnvelopeView::update() {
    updateViewState(normalisedValues, readStages(session.getPatch().values));
}

void EnvelopeView::paint(juce::Graphics& g) {
    // Render the envelope at one sample per pixel.
    const auto getHandleX = [this](int knob) { return getHandlePosition(knob, normalisedValues).x; };
    const Envelope::Shape stages{getHandleX(0), getHandleX(1) - getHandleX(0), normalisedValues[2],
                                 getHandleX(3) - getReleaseStartX()};
    Envelope envelope;
    envelope.start(0);
    std::vector<float> heights{-1.0F};
    Signal signal;
    while (std::ssize(heights) < getWidth()) {
        if (std::ssize(heights) == static_cast<int>(getReleaseStartX()))
            envelope.release();
        envelope.render(stages, 1.0, signal, 1);
        heights.push_back(2.0F * signal.at(0) - 1.0F);
    }
    plot.begin(g, getLocalBounds().reduced(0, 6), colours::panel);
    plot.fillBelow(heights, colours::oscillator.withAlpha(0.1F));
    plot.drawCurve(heights, colours::oscillator, 1.6F);
    plot.drawTo(g);
    drawTextLine(g, getTitle(), getLocalBounds().withHeight(18), 11.0F, colours::secondary,
                 juce::Justification::centredRight);
    for (const int knob : timeKnobs)
        drawHandle(g, getHandlePosition(knob, normalisedValues));
}

void EnvelopeView::applyDrag(ParameterValues& values, juce::Point<float> from, juce::Point<float> to) const {
    const NormalisedValues stages = readStages(values);
    const int draggedKnob = std::ranges::min(
        timeKnobs, {}, [&](int knob) { return getHandlePosition(knob, stages).getDistanceFrom(from); });
    offsetNormalised(values, attackParam + draggedKnob, (to.x - from.x) / getMaxStageWidth());
    if (draggedKnob == 1)
        offsetNormalised(values, attackParam + 2, (from.y - to.y) / static_cast<float>(getHeight() - 12));
}

juce::Point<float> EnvelopeView::getHandlePosition(int knob, const NormalisedValues& stages) const {
    const auto toPoint = [this](float x, float height) {
        return juce::Point(x + 5.0F, 6.0F + plot.valueToY(height));
    };
    const auto [attack, decay, sustain, release] = stages;
    if (knob == 0)
        return toPoint(getMaxStageWidth() * attack, 1.0F);
    if (knob == 1)
        return toPoint(getMaxStageWidth() * (attack + decay), 2.0F * sustain - 1.0F);
    return toPoint(getReleaseStartX() + getMaxStageWidth() * release, -1.0F);
}

} // namespace octadrift
