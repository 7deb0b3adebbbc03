#include "Gui/Drawing.h"

#include "Gui/Theme.h"

namespace octadrift {

juce::Colour colours::getColour(Source source) {
    constexpr std::array<juce::uint32, 8> laneColours{0xFF4FD1C5, 0xFFF6AD55, 0xFFB794F4, 0xFFF687B3,
                                                      0xFFECE065, 0xFF5CCBF5, 0xFF6FDB86, 0xFFE0A58C};
    static_assert(laneColours.size() >= laneCount);
    if (isLane(source))
        return juce::Colour(laneColours[toIndex(source)]);
    if (isMacro(source))
        return juce::Colour(0xFF7FB2FF);
    return source == Source::env || source == Source::follower ? juce::Colour(0xFFB9E06F) : text;
}

juce::Colour colours::getColour(Generator generator) {
    return isLane(generator) ? getColour(getLaneSource(toLaneIndex(generator))) : oscillator;
}

juce::Colour colours::getColour(Param id) {
    if (getParameterSpec(id).section == Section::macros)
        return getColour(Source::macro1);
    const Source shapedSource = getAffectedSource(id);
    return shapedSource == Source::none ? oscillator : getColour(shapedSource);
}

juce::Font createUiFont(float size, FontWeight weight) {
    constexpr float heightPerSize = 1.21F; // Inter's ascent plus descent, in ems.
    const juce::SharedResourcePointer<Theme> theme;
    return compat::makeFont(weight == FontWeight::bold ? theme->semiBold : theme->regular,
                            size * heightPerSize);
}

void drawTextLine(juce::Graphics& g, const juce::String& text, juce::Rectangle<int> area, float size,
                  juce::Colour colour, juce::Justification justification, FontWeight weight) {
    g.setColour(colour);
    g.setFont(createUiFont(size, weight));
    g.drawText(text, area, justification, true);
}

void drawFittedLine(juce::Graphics& g, const juce::String& text, juce::Rectangle<int> area, float size,
                    juce::Colour colour, juce::Justification justification) {
    g.setColour(colour);
    g.setFont(createUiFont(size));
    g.drawFittedText(text, area, justification, 1, 0.75F);
}

int measureTextWidth(const juce::String& text, float size, FontWeight weight) {
    return static_cast<int>(std::ceil(compat::getTextWidth(createUiFont(size, weight), text)));
}

void drawPanel(juce::Graphics& g, juce::Rectangle<int> area) {
    // Most repaints exclude the corners, and fillRect is much faster than fillRoundedRectangle.
    const auto radius = static_cast<int>(cornerRadius);
    g.setColour(colours::panel);
    g.fillRect(area.reduced(0, radius));
    for (const juce::Rectangle<int> strip :
         {area.withHeight(2 * radius + 2), area.withTop(area.getBottom() - 2 * radius - 2)}) {
        g.fillRect(strip.reduced(radius, 0));
        for (const juce::Rectangle<int> corner :
             {strip.withWidth(2 * radius + 2), strip.withLeft(strip.getRight() - 2 * radius - 2)})
            if (g.clipRegionIntersects(corner))
                g.fillRoundedRectangle(corner.toFloat(), cornerRadius);
    }
}

void drawControlBackground(juce::Graphics& g, const juce::Component& component, juce::Colour colour) {
    g.setColour(colour.brighter(component.isMouseOver(true) && component.isEnabled() ? 0.08F : 0.0F));
    g.fillRoundedRectangle(component.getLocalBounds().toFloat(), smallCornerRadius);
}

void drawFocusOutline(juce::Graphics& g, const juce::Component& component) {
    if (!component.hasKeyboardFocus(false))
        return;
    g.setColour(colours::secondary.withAlpha(0.6F));
    g.drawRoundedRectangle(component.getLocalBounds().toFloat().reduced(0.5F), smallCornerRadius, 1.0F);
}

void drawChevron(juce::Graphics& g, juce::Point<float> centre, float angleRadians) {
    juce::Path chevron;
    chevron.startNewSubPath(-2.0F, -4.0F);
    chevron.lineTo(2.0F, 0.0F);
    chevron.lineTo(-2.0F, 4.0F);
    g.strokePath(chevron, {1.4F, juce::PathStrokeType::curved, juce::PathStrokeType::rounded},
                 juce::AffineTransform::rotation(angleRadians).translated(centre));
}

void drawStar(juce::Graphics& g, juce::Point<float> centre, bool isFilled) {
    juce::Path star;
    star.addStar(centre, 5, 2.9F, 6.5F);
    g.setColour(isFilled ? colours::favourite : colours::secondary.withAlpha(0.45F));
    if (isFilled)
        g.fillPath(star);
    else
        g.strokePath(star, juce::PathStrokeType(1.0F));
}

void layOutRow(const juce::Array<juce::Component*>& components, juce::Rectangle<int> area, int gap) {
    for (int remainingCount = components.size(); juce::Component* component : components) {
        component->setBounds(area.removeFromLeft((area.getWidth() + gap) / remainingCount-- - gap));
        area.removeFromLeft(gap);
    }
}

} // namespace octadrift
