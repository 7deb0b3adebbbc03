#include "Gui/Views/PartialsView.h"

#include "Engine/Rack/ResonatorEffect.h"
#include "Engine/Resonator/Partials.h"
#include "Gui/Views/FrequencyAxis.h"
#include "Model/Pitch.h"

namespace octadrift {

PartialsView::PartialsView(EditorSession& owner) : DraggablePlot(owner) {
    setTitle("Partials");
    enableDrag("Drag the first partial for the pitch and Decay. Drag a higher one for Stretch and Damping.");
}

void PartialsView::applyDrag(ParameterValues& values, juce::Point<float> from, juce::Point<float> to) const {
    const auto xToFrequency = [this](float x) {
        return fractionToFrequency(x / static_cast<float>(getWidth()));
    };
    const float octaves = std::log2(xToFrequency(to.x) / xToFrequency(from.x));
    if (const float octavesAboveNote = std::log2(xToFrequency(from.x) / fundamentalHz);
        octavesAboveNote > 0.5F) {
        setConstrained(values, Param::resonatorStretch,
                       values[Param::resonatorStretch] +
                           octaves / (ResonatorSettings::maxStretchExponent * octavesAboveNote));
        offsetNormalised(values, Param::resonatorDamping, -computeVerticalDelta(from, to));
        return;
    }
    setConstrained(values, Param::resonatorTune, values[Param::resonatorTune] + std::round(12.0F * octaves));
    offsetNormalised(values, Param::resonatorDecay, computeVerticalDelta(from, to));
}

void PartialsView::update() {
    const Patch& patch = session.getPatch();
    const ModulatedValues values(session.getPreview().getRouting(), session.getPreview().getSources());
    const NoteClock& note = session.getSnapshot().note;
    const float pitch = getInfo(patch.product).isInstrument ? session.getPreview().getLatestNotePitch(values)
                                                            : ResonatorEffect::getNotePitch(values, note);
    const ResonatorSettings settings =
        ResonatorSettings::fromValues(values, values.as<ResonatorKind>(Param::resonator), pitch);
    if (!isDragging())
        fundamentalHz = static_cast<float>(toFrequencyHz(settings.pitch));
    if (!updateViewState(displayedSettings, std::optional(settings)))
        return;
    lines.clear();
    if (settings.kind == ResonatorKind::off)
        return;

    constexpr double sampleRate = 48000.0;
    ModeCoefficients modes;
    computeModeCoefficients(makePartials(settings.kind, settings.seed), settings.toTuning(sampleRate), modes);
    for (int index = 0; index < modes.count; ++index) {
        const double cycles = modes.getCyclesPerSample(index);
        const double levelDb =
            juce::Decibels::gainToDecibels(modes.outputGains[index] / std::cos(std::numbers::pi * cycles));
        const double lossDb =
            -10.0 * std::log10(modes.retentions[index]) * sampleRate * settings.decaySeconds / 4.0;
        lines.push_back({static_cast<float>(cycles * sampleRate), static_cast<float>(levelDb),
                         static_cast<float>(levelDb - lossDb)});
    }
}

void PartialsView::paint(juce::Graphics& g) {
    const juce::Rectangle<float> area = getLocalBounds().withTrimmedTop(20).toFloat();
    const auto frequencyToX = [&area](float frequencyHz) {
        return area.getWidth() * frequencyToFraction(frequencyHz);
    };
    drawTextLine(g, "Partials", {4, 0, 100, 18}, 11.0F, colours::secondary, juce::Justification::centredLeft);
    for (const auto& [frequencyHz, label] : frequencyGridLines) {
        const int x = juce::roundToInt(frequencyToX(frequencyHz));
        drawTextLine(g, label, {x + 2, 0, 30, 18}, 11.0F, colours::secondary,
                     juce::Justification::centredLeft);
        g.setColour(colours::track.withAlpha(0.6F));
        g.fillRect(x, 20, 1, getHeight() - 20);
    }
    constexpr float rangeDb = 60.0F;
    for (const Line& line : lines) {
        for (const auto& [levelDb, alpha] : {std::pair(line.levelDb, 0.4F), {line.laterLevelDb, 1.0F}}) {
            const float height = area.getHeight() * std::clamp(0.95F + levelDb / rangeDb, 0.0F, 1.0F);
            g.setColour(colours::oscillator.withAlpha(alpha));
            g.fillRect(frequencyToX(line.frequencyHz) - 0.7F, area.getBottom() - height, 1.4F, height);
        }
    }
}

} // namespace octadrift
