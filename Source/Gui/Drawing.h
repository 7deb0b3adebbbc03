#pragma once

#include "Model/ParameterTable.h"
#include "Model/Route.h"
#include "Platform/JuceVersions.h"

namespace octadrift {

namespace colours {
inline const juce::Colour window{0xFF12141A};
inline const juce::Colour panel{0xFF1B1E27};
inline const juce::Colour controlBackground{0xFF262A36};
inline const juce::Colour track{0xFF323748};
inline const juce::Colour text{0xFFE8EAF0};
inline const juce::Colour secondary{0xFFA0A7BA};
inline const juce::Colour oscillator{0xFFF2E9D8};
inline const juce::Colour warning{0xFFFC8181};
inline const juce::Colour favourite{0xFFF6AD55};

juce::Colour getColour(Source source);
juce::Colour getColour(Generator generator);
/// Returns the colour of the source that parameter `id` configures, or else the oscillators' colour.
juce::Colour getColour(Param id);
} // namespace colours

inline constexpr float cornerRadius = 8.0F;
inline constexpr float smallCornerRadius = 5.0F;

enum class FontWeight : std::uint8_t { regular, bold };

constexpr FontWeight getBoldIf(bool isBold) {
    return isBold ? FontWeight::bold : FontWeight::regular;
}

/// Returns the Inter typeface at an em size of `size` pixels. A Theme instance must exist.
juce::Font createUiFont(float size, FontWeight weight = FontWeight::regular);

void drawTextLine(juce::Graphics& g, const juce::String& text, juce::Rectangle<int> area, float size,
                  juce::Colour colour, juce::Justification justification = juce::Justification::centred,
                  FontWeight weight = FontWeight::regular);
/// As `drawTextLine`, but narrows text that is up to a third too wide before shortening it.
void drawFittedLine(juce::Graphics& g, const juce::String& text, juce::Rectangle<int> area, float size,
                    juce::Colour colour, juce::Justification justification = juce::Justification::centred);

/// Returns the width of `text` in pixels, rounded up.
int measureTextWidth(const juce::String& text, float size, FontWeight weight = FontWeight::regular);

void drawPanel(juce::Graphics& g, juce::Rectangle<int> area);
/// Fills the background of a button or field, brighter while the mouse is over `component`.
void drawControlBackground(juce::Graphics& g, const juce::Component& component,
                           juce::Colour colour = colours::controlBackground);
/// Outlines `component` if it has the keyboard focus.
void drawFocusOutline(juce::Graphics& g, const juce::Component& component);
/// Draws a right-pointing chevron, rotated clockwise by `angleRadians`.
void drawChevron(juce::Graphics& g, juce::Point<float> centre, float angleRadians);

/// Draws the star icon that marks a favourite.
void drawStar(juce::Graphics& g, juce::Point<float> centre, bool isFilled);

/// Lays out `components` left to right in `area`, with equal widths and `gap` pixels between them.
void layOutRow(const juce::Array<juce::Component*>& components, juce::Rectangle<int> area, int gap = 0);

} // namespace octadrift
