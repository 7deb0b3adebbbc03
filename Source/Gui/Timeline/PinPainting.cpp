#include "Gui/Timeline/PinPainting.h"

namespace octadrift {

namespace {

/// Above this count of visible pins, stems and full-size handles would hide the curve and be slow to draw.
constexpr std::size_t maxFullSizePinCount = 40;

juce::Rectangle<float> getPinPlotArea(const PinLayout& layout) {
    return layout.timeline.getPlotArea().withZeroOrigin().toFloat();
}

bool isPinInView(const PinLayout& layout, int index) {
    return getPinPlotArea(layout)
        .expanded(0.5F, 100.0F)
        .contains(layout.getHandlePosition(index, PinEdge::both));
}

} // namespace

void drawPinHandles(juce::Graphics& g, const PinLayout& layout) {
    std::vector<int> visibleIndices;
    for (int index = 0; index < layout.getPinCount(); ++index)
        if (isPinInView(layout, index))
            visibleIndices.push_back(index);
    const bool isDense = visibleIndices.size() > maxFullSizePinCount;
    const auto drawDot = [&](juce::Point<float> centre, float size, juce::Colour fill) {
        g.setColour(fill);
        if (isDense)
            g.fillRect(juce::Rectangle(3, 3).withCentre(centre.toInt()));
        else
            g.fillEllipse(juce::Rectangle(size, size).withCentre(centre));
    };

    for (const int index : visibleIndices) {
        const Pin& pin = layout.getPins()[index];
        const juce::Point<float> low = layout.getHandlePosition(index, PinEdge::low);
        const juce::Point<float> high = layout.getHandlePosition(index, PinEdge::high);
        const juce::Colour colour =
            layout.isSelected(index) ? colours::text : colours::getColour(getLaneSource(layout.getLane()));
        g.setColour(colour.withAlpha(0.5F));
        if (!isDense)
            g.fillRect(juce::Rectangle(low, high).expanded(0.5F, 0.0F).toNearestInt());
        for (const juce::Point<float> end : {low, high}) {
            drawDot(end, 9.0F, colour);
            if (!isDense)
                drawDot(end, 5.0F, colours::panel);
        }
        if (low == high || pin.high - pin.low < 0.1F)
            drawDot(layout.getHandlePosition(index, PinEdge::both), 11.0F, colour);
    }
}

void drawPinLabel(juce::Graphics& g, const PinLayout& layout, int index) {
    if (!isPinInView(layout, index))
        return;
    const juce::String text = layout.formatPinLabel(index);
    const juce::Point<float> handle = layout.getHandlePosition(index, PinEdge::both);
    const float width = compat::getTextWidth(createUiFont(12.0F), text) + 20.0F;
    const float left = handle.x > width + 16.0F ? handle.x - width - 14.0F : handle.x + 14.0F;
    const auto box =
        juce::Rectangle(left, handle.y - 11.0F, width, 22.0F).constrainedWithin(getPinPlotArea(layout));
    g.setColour(colours::controlBackground);
    g.fillRoundedRectangle(box, smallCornerRadius);
    drawTextLine(g, text, box.toNearestInt(), 12.0F, colours::text);
}

} // namespace octadrift
