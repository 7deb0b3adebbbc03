#include "Gui/Views/DriveView.h"

#include "Dsp/Shaper.h"
#include "Dsp/SignalMath.h"

namespace octadrift {

void DriveView::applyDrag(ParameterValues& values, juce::Point<float> from, juce::Point<float> to) const {
    offsetNormalised(values, Param::driveGain, computeVerticalDelta(from, to));
    offsetNormalised(values, Param::driveBias, (to.x - from.x) / static_cast<float>(getWidth()));
}

void DriveView::update() {
    constexpr int pointCount = 512;
    std::vector<float> values(pointCount);
    fillLine(values.data(), -0.5F, 1.0F / (pointCount - 1), pointCount);
    const Preview& preview = session.getPreview();
    if (const auto kind = session.getPatch().values.as<DriveKind>(Param::drive); kind != DriveKind::off) {
        const Shaper shaper =
            Shaper::fromSettings(kind, preview.getValue(Param::driveGain), preview.getValue(Param::driveBias),
                                 preview.getValue(Param::driveMix));
        applyShaper(kind, shaper, shaper, 0.0F, 0.0F, values.data(), pointCount);
    }
    for (float& value : values)
        value = std::clamp(2.0F * value, -1.0F, 1.0F);
    updateViewState(curve, values);
}

void DriveView::paint(juce::Graphics& g) {
    plot.begin(g, getLocalBounds().withTrimmedTop(20), colours::panel);
    drawTextLine(g, "Curve", {4, 0, 100, 18}, 11.0F, colours::secondary, juce::Justification::centredLeft);
    plot.drawHairline(std::array{-1.0F, 1.0F}, colours::secondary.withAlpha(0.4F));
    plot.drawCurve(curve, colours::oscillator, 1.6F);
    plot.drawTo(g);
}

} // namespace octadrift
