#pragma once

#include "Platform/JuceVersions.h"

#include <span>

namespace octadrift {

/// Rasterises curves into an image, with one value per column of physical pixels. Stroking them as paths
/// would take most of a frame. Call `begin`, then the drawing functions, then `drawTo`.
class Plot {
public:
    /// Starts an image of `area` at the physical resolution of `g`. An opaque `background` also fills the
    /// label strip above `area`.
    void begin(juce::Graphics& g, juce::Rectangle<int> area, juce::Colour background);
    /// As `begin`, but keeps the previous image for `shiftLeft` and `selectColumns`. Returns false if it had
    /// another size.
    bool resume(juce::Graphics& g, juce::Rectangle<int> area, juce::Colour background,
                int spareColumnCount = 256);
    void shiftLeft(int columnCount);
    /// Clears `range`, and confines the drawing functions to it.
    void selectColumns(juce::Range<int> range, juce::Colour background);
    /// Returns the indices that the drawing functions read, of a curve that has `valueCount` values.
    [[nodiscard]] juce::Range<int> getSelectedIndices(int valueCount) const;
    /// Sets the area for `valueToY` and `yToValue` before the first `begin`.
    void setArea(juce::Rectangle<int> area) { bounds = area; }
    [[nodiscard]] int getColumnCount() const { return image.getWidth(); }

    /// Blends `colour` over the full height between `left` and `right`, in logical pixels.
    void fillBand(float left, float right, juce::Colour colour);
    /// Draws `values`, from -1 to 1, stretched over the width. Only the part between `from` and `to`, which
    /// are fractions of the width, is drawn.
    void drawCurve(std::span<const float> values, juce::Colour colour, float thickness, float from = 0.0F,
                   float to = 1.0F);
    /// Draws a curve one logical pixel thick. Several times faster than `drawCurve`, and less accurate.
    void drawHairline(std::span<const float> values, juce::Colour colour);
    /// Fills the area below the curve `values`.
    void fillBelow(std::span<const float> values, juce::Colour colour);
    /// Fills the area between the curves `lower` and `upper`.
    void fillBetween(std::span<const float> lower, std::span<const float> upper, juce::Colour colour);
    [[nodiscard]] float yToValue(float y) const;
    [[nodiscard]] float valueToY(float value) const;

    void drawTo(juce::Graphics& g) const;

    float margin = 2.5F; ///< Vertical padding for line thickness, in logical pixels.

private:
    /// `columns` and the neighbours from which a stroke can reach them.
    [[nodiscard]] juce::Range<int> getPaddedColumns() const {
        return columns.expanded(8).getIntersectionWith({0, getColumnCount()});
    }
    void computeColumnHeights(std::span<const float> values);

    /// `image` is a window of `storage`, so that most shifts only move the window.
    juce::Image storage, image;
    int windowOffset = 0;
    juce::Rectangle<int> bounds;
    float scale = 1.0F;
    juce::Range<int> columns;   ///< Those that the drawing functions change.
    std::vector<float> heights; ///< One for each column of `getPaddedColumns`.
};

} // namespace octadrift
