#include "Gui/Views/TailView.h"

#include "Dsp/SignalMath.h"
#include "Engine/Rack/Delay.h"
#include "Model/Sync.h"
#include "Model/Text.h"

namespace octadrift {

TailView::TailView(EditorSession& owner, Page effectPage) : DraggablePlot(owner), page(effectPage) {
    setTitle("Tail");
    enableDrag(page == Page::reverb ? "Drag sideways for Decay, and up for Mix."
                                    : "Drag an echo sideways for the time, and up for Feedback.");
}

void TailView::applyDrag(ParameterValues& values, juce::Point<float> from, juce::Point<float> to) const {
    // Time is proportional to x, so what was under the pointer stays under it.
    constexpr float minX = 8.0F;
    const float ratio = std::max(to.x, minX) / std::max(from.x, minX);
    offsetNormalised(values, page == Page::reverb ? Param::reverbMix : Param::delayFeedback,
                     computeVerticalDelta(from, to));
    if (page == Page::reverb || values[Param::delaySync] == 0.0F) {
        const Param time = page == Page::reverb ? Param::reverbDecay : Param::delayTime;
        return setConstrained(values, time, values[time] * ratio);
    }
    const double targetBeats = ratio * syncChoices[values.as<std::size_t>(Param::delaySync)].beats;
    const auto* nearest = &*std::ranges::min_element(
        std::span(syncChoices).subspan(1), {},
        [targetBeats](const SyncChoice& choice) { return std::abs(std::log(choice.beats / targetBeats)); });
    values[Param::delaySync] = static_cast<float>(nearest - syncChoices.data());
}

void TailView::update() {
    if (pendingHeights[0].empty() && !startResponseIfChanged())
        return;
    renderPendingColumns();
    if (pendingHeights[0].size() == columnCount) {
        updateViewState(heights, std::exchange(pendingHeights, {}));
        updateViewState(displayedSeconds, durationSeconds);
    }
}

void TailView::paint(juce::Graphics& g) {
    plot.begin(g, getLocalBounds().withTrimmedTop(20), colours::panel);
    drawTextLine(g, page == Page::reverb ? "Decay" : "Echoes", {4, 0, 100, 18}, 11.0F, colours::secondary,
                 juce::Justification::centredLeft);
    drawTextLine(g, toJuce(formatFixedPoint(displayedSeconds, 1) + " s"), getLocalBounds().withHeight(18),
                 11.0F, colours::secondary, juce::Justification::centredRight);
    if (!heights[0].empty()) {
        plot.fillBetween(heights[1], heights[0], colours::oscillator.withAlpha(0.25F));
        for (const std::vector<float>& edge : heights)
            plot.drawCurve(edge, colours::oscillator, 1.0F);
    }
    plot.drawTo(g);
}

bool TailView::startResponseIfChanged() {
    const double beatsPerSecond = session.getSnapshot().song.beatsPerSecond;
    const ParameterValues values = ImpulseProbe::getPageValues(session.getPreview(), page);
    const double tailSeconds = page == Page::reverb
                                   ? values[Param::reverbDecay]
                                   : 8.0 * Delay::computeDelaySeconds(values, beatsPerSecond);
    const double newSeconds =
        isDragging() ? durationSeconds : std::clamp(std::exp2(std::ceil(std::log2(tailSeconds))), 0.5, 16.0);
    if (probedSettings == std::pair(values, beatsPerSecond) && newSeconds == durationSeconds)
        return false;
    probedSettings = {values, beatsPerSecond};
    durationSeconds = newSeconds;
    probe.startImpulse(values, {0.0, 0.0, beatsPerSecond});
    return true;
}

void TailView::renderPendingColumns() {
    const int maxSamplesPerFrame = isDragging() ? 22050 : 8192;
    const auto samplesPerColumn = static_cast<int>(durationSeconds * ImpulseProbe::sampleRate / columnCount);
    for (int sampleCount = 0; pendingHeights[0].size() < columnCount; sampleCount += samplesPerColumn) {
        if (sampleCount >= maxSamplesPerFrame && !heights[0].empty())
            return;
        const auto& output = probe.render(samplesPerColumn);
        for (int channel = 0; channel < 2; ++channel) {
            const float peakDb =
                juce::Decibels::gainToDecibels(computePeak(output[channel].data(), samplesPerColumn));
            pendingHeights[channel].push_back((channel == 0 ? 1.0F : -1.0F) *
                                              std::clamp(1.0F + peakDb / 96.0F, 0.0F, 1.0F));
        }
    }
}

} // namespace octadrift
