#pragma once

#include "Platform/JuceVersions.h"

#include <array>
#include <span>

namespace octadrift {

/// Writes directly to an image's pixel data. JUCE's renderer would take most of a frame at 200% scale.
class Rasteriser {
public:
    explicit Rasteriser(juce::Image& image) : data(image, juce::Image::BitmapData::readWrite) {}

    void clearColumns(juce::Range<int> columns, juce::Colour colour);
    /// Moves every row left by `columnCount`. The columns at the right keep their old pixels.
    void shiftLeft(int columnCount);
    /// Blends `colour` over the row range `rows[i]` of column `left + i`.
    void blendColumns(int left, std::span<const juce::Range<int>> rows, juce::Colour colour);

    /// The vertical extent of an antialiased line in one column. Opacity rises between the first two y
    /// coordinates, and falls between the last two.
    using Crossing = std::array<float, 4>;
    void strokeLine(int left, std::span<const Crossing> crossings, juce::Colour colour);

private:
    juce::Image::BitmapData data;
};

} // namespace octadrift
