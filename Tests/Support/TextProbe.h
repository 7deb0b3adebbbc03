#pragma once

#include "Platform/JuceVersions.h"

namespace octadrift::test {

/// A software renderer that records the text that it draws. It depends on JUCE 7's glyph interface.
class TextProbe final : public juce::LowLevelGraphicsSoftwareRenderer {
public:
    /// Consecutive glyphs on one baseline.
    struct Run {
        juce::String text; ///< A character outside ASCII is a question mark.
        juce::Point<int> position;
        double contrast = 21.0; ///< WCAG's ratio against the background.
    };

    explicit TextProbe(const juce::Image& image) : LowLevelGraphicsSoftwareRenderer(image) {}

    void drawGlyph(int glyph, const juce::AffineTransform& transform) override {
        const juce::Point<int> position =
            juce::Point(2.0F, -4.0F).transformedBy(stack->transform.getTransformWith(transform)).toInt();
        if (runs.empty() || position.y != lastPosition.y || position.x < lastPosition.x ||
            position.x > lastPosition.x + 16)
            runs.push_back({{}, position});
        lastPosition = position;
        const juce::Colour background = stack->image.getPixelAt(position.x, position.y);
        const auto [darker, lighter] =
            std::minmax({computeLuminance(background),
                         computeLuminance(background.overlaidWith(stack->fillType.colour))});
        // Antialiasing spreads the previous glyph under this one, so only a run's first glyph has a clean
        // background.
        if (runs.back().text.isEmpty())
            runs.back().contrast = (lighter + 0.05) / (darker + 0.05);
        runs.back().text += findCharacter(glyph);
        LowLevelGraphicsSoftwareRenderer::drawGlyph(glyph, transform);
    }

    std::vector<Run> runs;

private:
    static double computeLuminance(juce::Colour colour) {
        const auto toLinear = [](double value) {
            return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * toLinear(colour.getFloatRed()) + 0.7152 * toLinear(colour.getFloatGreen()) +
               0.0722 * toLinear(colour.getFloatBlue());
    }

    /// JUCE's software typefaces number a glyph by its character.
    static juce::juce_wchar findCharacter(int glyph) {
        return glyph > ' ' && glyph <= '~' ? static_cast<juce::juce_wchar>(glyph) : '?';
    }

    juce::Point<int> lastPosition;
};

} // namespace octadrift::test
