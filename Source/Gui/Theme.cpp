#include "Gui/Theme.h"

#include "Gui/FallbackTypeface.h"

#include <Fonts.h>

namespace octadrift {

Theme::Theme()
    : LookAndFeel_V4(ColourScheme(colours::panel, colours::controlBackground, colours::controlBackground,
                                  colours::track, colours::text, colours::secondary, colours::text,
                                  colours::track, colours::text)),
      regular(addFallbackTypeface(
          juce::Typeface::createSystemTypefaceFor(Fonts::InterRegular_ttf, Fonts::InterRegular_ttfSize))),
      semiBold(addFallbackTypeface(
          juce::Typeface::createSystemTypefaceFor(Fonts::InterSemiBold_ttf, Fonts::InterSemiBold_ttfSize))) {
    setColour(juce::TextButton::buttonOnColourId, colours::oscillator);
    setColour(juce::TextButton::textColourOnId, colours::window);
    setColour(juce::ScrollBar::thumbColourId, colours::secondary.withAlpha(0.5F));
    setColour(juce::ListBox::backgroundColourId, colours::panel);
    setColour(juce::AlertWindow::backgroundColourId, colours::panel);
    setColour(juce::TextEditor::backgroundColourId, colours::window);
    setColour(juce::CaretComponent::caretColourId, colours::text);
}

void Theme::drawButtonBackground(juce::Graphics& g, juce::Button& button, const juce::Colour& colour,
                                 bool /*isOver*/, bool isDown) {
    drawControlBackground(g, button, colour.brighter(isDown ? 0.1F : 0.0F));
    drawFocusOutline(g, button);
}

void Theme::drawComboBox(juce::Graphics& g, int width, int height, bool /*isDown*/, int /*buttonX*/,
                         int /*buttonY*/, int /*buttonWidth*/, int /*buttonHeight*/, juce::ComboBox& box) {
    drawControlBackground(g, box);
    g.setColour(colours::secondary);
    drawChevron(g, juce::Point(width - 14, height / 2).toFloat(), juce::MathConstants<float>::halfPi);
    drawFocusOutline(g, box);
}

void Theme::drawTickBox(juce::Graphics& g, juce::Component& /*owner*/, float x, float y, float width,
                        float height, bool isTicked, bool /*isEnabled*/, bool /*isOver*/, bool /*isDown*/) {
    g.setColour(isTicked ? colours::oscillator : colours::track.brighter(0.15F));
    g.fillEllipse(juce::Rectangle(x, y, width, height).withSizeKeepingCentre(10.0F, 10.0F));
}

void Theme::drawLevelMeter(juce::Graphics& g, int width, int height, float level) {
    const auto bar =
        juce::Rectangle(width, height).toFloat().withSizeKeepingCentre(static_cast<float>(width), 6.0F);
    g.setColour(colours::track);
    g.fillRoundedRectangle(bar, 3.0F);
    g.setColour(colours::oscillator);
    g.fillRoundedRectangle(bar.withWidth(bar.getWidth() * std::min(level, 1.0F)), 3.0F);
}

void Theme::drawAlertBox(juce::Graphics& g, juce::AlertWindow& alert,
                         const juce::Rectangle<int>& /*textArea*/, juce::TextLayout& text) {
    g.fillAll(colours::panel);
    g.setColour(colours::track);
    g.drawRect(alert.getLocalBounds());
    text.draw(g, alert.getLocalBounds().reduced(24).toFloat());
}

void Theme::drawFileBrowserRow(juce::Graphics& g, int width, int height, const juce::File& /*file*/,
                               const juce::String& name, juce::Image* /*icon*/, const juce::String& size,
                               const juce::String& /*time*/, bool isDirectory, bool isSelected, int /*index*/,
                               juce::DirectoryContentsDisplayComponent& /*list*/) {
    if (isSelected)
        g.fillAll(colours::track);
    juce::Rectangle<int> area(8, 0, width - 16, height);
    drawTextLine(g, isDirectory ? "folder" : size, area.removeFromRight(80), 11.5F, colours::secondary,
                 juce::Justification::centredRight);
    drawTextLine(g, name, area, 13.0F, colours::text, juce::Justification::centredLeft,
                 getBoldIf(isDirectory));
}

void Theme::drawPopupMenuBackground(juce::Graphics& g, int width, int height) {
    g.fillAll(colours::controlBackground);
    g.setColour(colours::track.brighter(0.1F));
    g.drawRect(0, 0, width, height);
}

void Theme::drawPopupMenuSectionHeader(juce::Graphics& g, const juce::Rectangle<int>& area,
                                       const juce::String& title) {
    drawTextLine(g, title, area.reduced(12, 4), 11.0F, colours::secondary, juce::Justification::bottomLeft,
                 FontWeight::bold);
}

void Theme::getIdealPopupMenuItemSize(const juce::String& text, bool isSeparator, int /*standardHeight*/,
                                      int& width, int& height) {
    height = isSeparator ? 9 : 24;
    width = juce::roundToInt(compat::getTextWidth(getPopupMenuFont(), text)) + 52;
}

void Theme::drawResizableWindowBorder(juce::Graphics& g, int width, int height,
                                      const juce::BorderSize<int>& /*border*/,
                                      juce::ResizableWindow& /*window*/) {
    g.setColour(colours::secondary.withAlpha(0.6F));
    g.drawRect(0, 0, width, height);
}

void Theme::drawCornerResizer(juce::Graphics& g, int width, int height, bool isHovered, bool isDragging) {
    g.setColour(colours::secondary.withAlpha(isHovered || isDragging ? 1.0F : 0.5F));
    const auto right = static_cast<float>(width - 2);
    const auto bottom = static_cast<float>(height - 2);
    for (const float length : {4.0F, 8.0F})
        g.drawLine(right - length, bottom, right, bottom - length, 1.0F);
}

void Theme::fillTextEditorBackground(juce::Graphics& g, int /*width*/, int /*height*/,
                                     juce::TextEditor& editor) {
    g.setColour(colours::window);
    g.fillRoundedRectangle(editor.getLocalBounds().toFloat(), smallCornerRadius);
}

void Theme::drawTextEditorOutline(juce::Graphics& g, int /*width*/, int /*height*/,
                                  juce::TextEditor& editor) {
    drawFocusOutline(g, editor);
}

juce::Rectangle<int> Theme::getTooltipBounds(const juce::String& text, juce::Point<int> mousePosition,
                                             juce::Rectangle<int> parent) {
    const int width = juce::roundToInt(compat::getTextWidth(createUiFont(12.0F), text)) + 22;
    constexpr int height = 26;
    constexpr int maxControlHeight = 130;
    juce::Range<int> excludedRange(mousePosition.y - 14, mousePosition.y + 22);
    // A control displays its value inside its bounds, so the tooltip must not overlap them.
    if (const juce::Component* hoveredComponent =
            juce::Desktop::getInstance().getMainMouseSource().getComponentUnderMouse();
        hoveredComponent != nullptr && hoveredComponent->getHeight() <= maxControlHeight)
        excludedRange =
            excludedRange.getUnionWith(juce::Range(0, hoveredComponent->getHeight()) +
                                       (mousePosition.y - hoveredComponent->getMouseXYRelative().y));
    const bool fitsBelow = excludedRange.getEnd() + 4 + height <= parent.getBottom();
    return juce::Rectangle(mousePosition.x - width / 2,
                           fitsBelow ? excludedRange.getEnd() + 4 : excludedRange.getStart() - 4 - height,
                           width, height)
        .constrainedWithin(parent);
}

void Theme::drawTooltip(juce::Graphics& g, const juce::String& text, int width, int height) {
    drawPopupMenuBackground(g, width, height);
    drawTextLine(g, text, {width, height}, 12.0F, colours::text);
}

} // namespace octadrift
