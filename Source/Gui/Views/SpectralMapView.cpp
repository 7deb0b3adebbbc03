#include "Gui/Views/SpectralMapView.h"

#include "Gui/Views/FrequencyAxis.h"
#include "Model/Text.h"

namespace octadrift {

void SpectralMapView::update() {
    const Preview& preview = session.getPreview();
    const ParameterValues& values = session.getPatch().values;
    // The map spans a few changes of the field.
    const double changesPerSecond =
        std::max<double>(values[Param::spectralRate], 0.5 * std::abs(values[Param::spectralFlow]));
    secondsPerColumn =
        std::clamp(std::exp2(std::round(std::log2(4.0 / changesPerSecond))), 1.0, 64.0) / columnCount;
    const double songSeconds = session.getSnapshot().song.seconds;
    const std::int64_t firstColumn = floorToInt(songSeconds / secondsPerColumn) - playHeadColumn;
    if (!updateViewState(viewState, {session.getPatch(), preview.listLiveSourceValues(), firstColumn}) &&
        !columns.empty())
        return;

    const double startSeconds = static_cast<double>(firstColumn) * secondsPerColumn;
    columns.clear();
    for (const SourceValues& sources : preview.forecastSources(Section::spectral, startSeconds - songSeconds,
                                                               secondsPerColumn, columnCount)) {
        const double seconds = startSeconds + static_cast<double>(columns.size()) * secondsPerColumn;
        columns.push_back(SpectralField::fromValues(preview.getRouting(), sources)
                              .computeFilter(bank, seconds, 0)
                              .computeResponseDb());
    }
    drawImage();
}

void SpectralMapView::applyDrag(ParameterValues& values, juce::Point<float> from,
                                juce::Point<float> to) const {
    const float octavesPerPixel =
        FilterBank::octavesPerBand * FilterBank::bandCount / static_cast<float>(getHeight() - 20);
    setConstrained(values, Param::spectralShift,
                   values[Param::spectralShift] + (from.y - to.y) * octavesPerPixel);
    offsetNormalised(values, Param::spectralDepth, (to.x - from.x) / static_cast<float>(getWidth()));
}

void SpectralMapView::drawImage() {
    constexpr float fullScaleDb = 15.0F;
    const float opacity = session.getPatch().isSectionEnabled(Section::spectral) ? 1.0F : 0.35F;
    const juce::Image::BitmapData pixels(image, juce::Image::BitmapData::writeOnly);
    for (int column = 0; column < columnCount; ++column) {
        for (int band = 0; band < FilterBank::bandCount; ++band) {
            const float level = std::clamp(0.55F + 0.5F * columns[column][band] / fullScaleDb, 0.0F, 1.0F);
            pixels.setPixelColour(
                column, FilterBank::bandCount - 1 - band,
                colours::window.interpolatedWith(colours::oscillator, opacity * level * level));
        }
    }
}

void SpectralMapView::paint(juce::Graphics& g) {
    constexpr int scaleWidth = 28;
    const juce::Rectangle<int> area = getLocalBounds().withTrimmedTop(20).withTrimmedLeft(scaleWidth);
    drawTextLine(g, "Gain", {4, 0, 100, 18}, 11.0F, colours::secondary, juce::Justification::centredLeft);
    drawTextLine(
        g, toJuce("+" + formatFixedPoint((columnCount - playHeadColumn) * secondsPerColumn, 1) + " s"),
        getLocalBounds().withHeight(18), 11.0F, colours::secondary, juce::Justification::centredRight);
    for (const auto& [frequencyHz, label] : frequencyGridLines) {
        const float band = std::log2(frequencyHz / FilterBank::lowestHz) / FilterBank::octavesPerBand;
        const int y =
            area.getBottom() -
            juce::roundToInt((band + 0.5F) * static_cast<float>(area.getHeight()) / FilterBank::bandCount);
        drawTextLine(g, label, {0, y - 7, scaleWidth - 4, 14}, 11.0F, colours::secondary,
                     juce::Justification::centredRight);
    }
    g.setOpacity(1.0F);
    g.drawImage(image, area.toFloat());
    g.setColour(colours::getColour(Source::lane1));
    g.fillRect(area.withWidth(2).translated(area.getWidth() * playHeadColumn / columnCount, 0));
}

} // namespace octadrift
