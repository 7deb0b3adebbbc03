#include "Gui/Views/SpectrumView.h"

#include "Dsp/SignalMath.h"
#include "Gui/Views/FrequencyAxis.h"
#include "Noise/Blend.h"

namespace octadrift {
namespace {

constexpr int spectrumBandCount = 360;
constexpr float minSpectrumDb = -102.0F;
constexpr float maxSpectrumDb = -6.0F;
constexpr juce::Range<float> responseRangeDb(-42.0F, 24.0F);
constexpr float spectrumDecayPerFrame = 0.06F;

/// What a drag on a page's frequency response changes.
struct ResponseControls {
    std::vector<Param> frequencies; ///< The one nearest to the pointer follows it.
    std::optional<Param> height;
    const char* hint;
};

ResponseControls getResponseControls(Page page) {
    switch (page) {
    case Page::band: return {{Param::bandLow, Param::bandHigh}, {}, "Drag an edge of the band."};
    case Page::phaser:
        return {{Param::phaserFrequency},
                Param::phaserFeedback,
                "Drag sideways for Frequency, and up for Feedback."};
    case Page::chorus: return {{}, Param::chorusFeedback, "Drag sideways for Time, and up for Feedback."};
    default:
        return {
            {Param::filterCutoff}, Param::filterResonance, "Drag sideways for Cutoff, and up for Resonance."};
    }
}

/// Returns the peak bin level of each logarithmically spaced band, in dB.
std::vector<float> computeBandLevelsDb(CycleSamples& samples, double sampleRate) {
    Spectrum bins;
    fft::forward(samples.data(), bins.re.data(), bins.im.data());
    const auto getBinLevelDb = [&bins](std::size_t bin) {
        const float power =
            bin > maxHarmonic ? 0.0F : bins.re[bin] * bins.re[bin] + bins.im[bin] * bins.im[bin];
        return 10.0F * std::log10(power + 1e-14F);
    };
    const auto binsPerHertz = static_cast<float>(cycleSize / sampleRate);
    std::vector<float> bands(spectrumBandCount);
    for (int bandIndex = 0; bandIndex < spectrumBandCount; ++bandIndex) {
        const float from =
            fractionToFrequency(static_cast<float>(bandIndex) / spectrumBandCount) * binsPerHertz;
        const float to =
            fractionToFrequency(static_cast<float>(bandIndex + 1) / spectrumBandCount) * binsPerHertz;
        auto bin = static_cast<std::size_t>(from);
        bands[bandIndex] =
            mixLinear(getBinLevelDb(bin), getBinLevelDb(bin + 1), from - static_cast<float>(bin));
        while (static_cast<float>(++bin) < to)
            bands[bandIndex] = std::max(bands[bandIndex], getBinLevelDb(bin));
    }
    return bands;
}

} // namespace

SpectrumView::SpectrumView(EditorSession& owner, std::optional<Page> page)
    : DraggablePlot(owner), levels(spectrumBandCount, -1.0F), responsePage(page) {
    setTitle(page ? "Frequency response" : "Output spectrum");
    if (page)
        enableDrag(getResponseControls(*page).hint);
    setOpaque(true);
    // A Hann window, scaled so that a full-scale sine reads 0 dB.
    for (int i = 0; i < cycleSize; ++i)
        window[i] = (1.0F - std::cos(juce::MathConstants<float>::twoPi * static_cast<float>(i) / cycleSize)) *
                    2.0F / cycleSize;
}

void SpectrumView::updateResponse(Page page) {
    const auto addImpulseResponse = [this](const ParameterValues& values, float sign, CycleSamples& sum) {
        probe.startImpulse(values, session.getSnapshot().song);
        const std::vector<float>& output = probe.render(cycleSize)[0];
        for (int i = 0; i < cycleSize; ++i)
            sum[i] += sign * output[i];
    };
    CycleSamples impulse{};
    ParameterValues values = ImpulseProbe::getPageValues(session.getPreview(), page);
    addImpulseResponse(values, 1.0F, impulse);
    // The band's response is the difference between the outputs with and without `level` at silence.
    values[Param::level] = silentDecibels;
    if (page == Page::band)
        addImpulseResponse(values, -1.0F, impulse);
    std::vector<float> heights = computeBandLevelsDb(impulse, ImpulseProbe::sampleRate);
    for (float& height : heights)
        height =
            std::clamp(juce::jmap(height, responseRangeDb.getStart(), responseRangeDb.getEnd(), -1.0F, 1.0F),
                       -1.0F, 1.0F);
    updateViewState(response, heights);

    std::vector<float> fractions;
    for (const Param id : getResponseControls(page).frequencies)
        fractions.push_back(frequencyToFraction(session.getPreview().getValue(id)));
    updateViewState(handleFractions, fractions);
}

void SpectrumView::applyDrag(ParameterValues& values, juce::Point<float> from, juce::Point<float> to) const {
    const ResponseControls controls = getResponseControls(responsePage.value_or(Page::filter));
    const auto xToFrequency = [this](float x) {
        return fractionToFrequency(x / static_cast<float>(getPlotWidth()));
    };
    const float ratio = xToFrequency(to.x) / xToFrequency(from.x);
    if (responsePage == Page::chorus) {
        // The notches of a comb are at multiples of the inverse of its delay.
        setConstrained(values, Param::chorusTime, values[Param::chorusTime] / ratio);
    } else {
        const Param nearest = std::ranges::min(controls.frequencies, {}, [&](Param id) {
            return std::abs(std::log(values[id] / xToFrequency(from.x)));
        });
        setConstrained(values, nearest, values[nearest] * ratio);
    }
    if (controls.height)
        offsetNormalised(values, *controls.height, computeVerticalDelta(from, to));
    if (responsePage == Page::filter && values[Param::filterType] == 0.0F)
        values[Param::filterType] = getInfo(Section::filter).enabledValue;
}

void SpectrumView::update() {
    const unsigned stride = getFrameStride();
    if ((session.getFrameIndex() + 1) % stride != 0)
        return;
    CycleSamples samples{};
    session.getEditorLink().readScope({samples.data(), cycleSize});
    multiply(samples.data(), {window.data(), -1}, cycleSize);
    std::vector<float> newLevels = computeBandLevelsDb(samples, std::max(session.getSampleRate(), 8000.0));
    for (int bandIndex = 0; bandIndex < spectrumBandCount; ++bandIndex)
        newLevels[bandIndex] =
            std::max({juce::jmap(newLevels[bandIndex], minSpectrumDb, maxSpectrumDb, -1.0F, 1.0F),
                      levels[bandIndex] - spectrumDecayPerFrame * static_cast<float>(stride), -1.0F});
    updateViewState(levels, newLevels);
    if (responsePage)
        updateResponse(*responsePage);
}

void SpectrumView::paint(juce::Graphics& g) {
    const int width = getPlotWidth();
    g.setColour(colours::panel);
    g.fillRect(getLocalBounds().withLeft(width - 1));
    plot.begin(g, getLocalBounds().withTrimmedTop(20).withWidth(width), colours::panel);
    drawTextLine(g, response.empty() ? "Output" : "Gain", {4, 0, 100, 18}, 11.0F, colours::secondary,
                 juce::Justification::centredLeft);
    plot.fillBand(0.0F, 1.0F, colours::track.withAlpha(0.6F));
    for (const auto& [frequencyHz, label] : frequencyGridLines) {
        const float x = frequencyToFraction(frequencyHz) * static_cast<float>(width);
        plot.fillBand(x, x + 1.0F, colours::track.withAlpha(0.6F));
        drawTextLine(g, label, {juce::roundToInt(x) + 4, 0, 30, 18}, 11.0F, colours::secondary,
                     juce::Justification::centredLeft);
    }
    plot.fillBelow(levels, colours::oscillator.withAlpha(0.1F));
    plot.drawCurve(levels, colours::oscillator.withAlpha(response.empty() ? 0.75F : 0.2F), 1.0F);
    if (!response.empty())
        plot.drawCurve(response, colours::oscillator, 1.6F);
    plot.drawTo(g);
    for (const float fraction : handleFractions) {
        const float height =
            response[std::clamp(static_cast<int>(fraction * spectrumBandCount), 0, spectrumBandCount - 1)];
        drawHandle(g,
                   {std::clamp(fraction * static_cast<float>(width), 4.5F, static_cast<float>(width) - 4.5F),
                    std::min(20.0F + plot.valueToY(height), static_cast<float>(getHeight()) - 4.5F)});
    }

    const juce::Range<float> rangeDb =
        responsePage ? responseRangeDb : juce::Range(minSpectrumDb, maxSpectrumDb);
    for (const float levelDb :
         responsePage ? std::array{12.0F, 0.0F, -24.0F} : std::array{-20.0F, -50.0F, -80.0F}) {
        const int y = 20 + juce::roundToInt(plot.valueToY(
                               juce::jmap(levelDb, rangeDb.getStart(), rangeDb.getEnd(), -1.0F, 1.0F)));
        g.setColour(colours::secondary.withAlpha(0.12F));
        g.fillRect(0, y, width, 1);
        drawTextLine(g, juce::String(levelDb, 0) + " dB", {width, y - 7, 40, 14}, 10.5F, colours::secondary,
                     juce::Justification::centredRight);
    }
}

} // namespace octadrift
