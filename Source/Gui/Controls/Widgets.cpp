#include "Gui/Controls/Widgets.h"

#include "Model/RouteAmount.h"

namespace octadrift {

ValueBox::ValueBox(EditorSession& owner, Param parameter, juce::String caption, float textSize)
    : Control(owner, parameter), prefix(std::move(caption)), fontSize(textSize) {}

void ValueBox::paint(juce::Graphics& g) {
    if (spec.isSwitch()) {
        const bool isOn = viewState.value > 0.0F;
        drawControlBackground(g, *this,
                              isOn ? colours::getColour(getParameterId()) : colours::controlBackground);
        drawTextLine(g, spec.label + (isOn ? " on" : " off"), getLocalBounds(), fontSize,
                     isOn ? colours::window : colours::text);
        return;
    }

    drawControlBackground(g, *this);
    const juce::Rectangle<int> textBounds = getLocalBounds().reduced(prefix.isEmpty() ? 2 : 8, 0);
    drawTextLine(g, prefix, textBounds, 11.5F, colours::secondary, juce::Justification::centredLeft);
    drawTextLine(g, viewState.text, textBounds, fontSize, getValueColour(),
                 prefix.isEmpty() ? juce::Justification::centred : juce::Justification::centredRight,
                 getBoldIf(fontSize > 16.0F));

    const auto toLinePoint = [this](float normalisedValue) {
        return juce::Point(5.0F + normalisedValue * static_cast<float>(getWidth() - 10),
                           static_cast<float>(getHeight()) - 2.5F);
    };
    for (const ModulationRing& ring : viewState.rings) {
        g.setColour(colours::getColour(ring.source));
        g.drawLine({toLinePoint(ring.from), toLinePoint(ring.to)}, 1.5F);
    }
    if (!viewState.rings.empty())
        g.fillEllipse(juce::Rectangle(4.5F, 4.5F).withCentre(toLinePoint(viewState.liveNormalisedValue)));
}

juce::String AmountBar::getValueText() const {
    const Patch& patch = session.getPatch();
    return patch.routes[slot].isConnected()
               ? toJuce(formatAmount(patch, patch.routes[slot], patch.values[getParameterId()]))
               : Control::getValueText();
}

float AmountBar::parseValue(const juce::String& text) const {
    const Route route = session.getPatch().routes[slot];
    return route.isConnected() ? parseAmount(session.getPatch(), route, text.toStdString())
                               : Control::parseValue(text);
}

float AmountBar::toNormalised(float value) const {
    return 0.5F + 0.5F * std::copysign(std::sqrt(std::abs(value)), value);
}

float AmountBar::fromNormalised(float normalisedValue) const {
    const float signedRoot = 2.0F * normalisedValue - 1.0F;
    return spec.constrain(signedRoot * std::abs(signedRoot));
}

void AmountBar::paint(juce::Graphics& g) {
    drawFittedLine(g, viewState.text, getTextArea().withTrimmedRight(4), 12.0F,
                   isMouseOver() ? colours::text : colours::secondary, juce::Justification::centredRight);
    const auto bar = getLocalBounds().withY(23).withHeight(5).reduced(5, 0).toFloat();
    g.setColour(colours::track);
    g.fillRoundedRectangle(bar, 2.5F);
    const Source source = session.getPatch().routes[slot].source;
    const float extent = bar.getWidth() * (getNormalisedValue() - 0.5F);
    const auto span =
        juce::Range<float>::between(session.getPatch().isBipolar(source) ? -extent : 0.0F, extent)
            .expanded(1.0F);
    g.setColour(dimIfIgnored(colours::getColour(source)));
    g.fillRoundedRectangle(bar.withX(bar.getCentreX() + span.getStart()).withWidth(span.getLength()), 2.5F);
}

} // namespace octadrift
