#include "Gui/Views/Rasteriser.h"

#include <cstring>

namespace octadrift {
namespace {

/// Returns `colour` premultiplied, in the byte order of `format`.
std::array<std::uint8_t, 4> toPixelBytes(juce::Colour colour, juce::Image::PixelFormat format) {
    std::array<std::uint8_t, 4> bytes{};
    if (format == juce::Image::RGB)
        reinterpret_cast<juce::PixelRGB*>(bytes.data())->set(colour.getPixelARGB());
    else
        reinterpret_cast<juce::PixelARGB*>(bytes.data())->set(colour.getPixelARGB());
    return bytes;
}

template <int bytesPerPixel>
void strokeColumns(const juce::Image::BitmapData& data, int x,
                   std::span<const Rasteriser::Crossing> crossings, juce::Colour colour) {
    const std::array<std::uint8_t, 4> bytes = toPixelBytes(colour.withAlpha(1.0F), data.pixelFormat);
    const float maxAlpha = 256.0F * colour.getFloatAlpha();
    const std::ptrdiff_t lineStride = data.lineStride;
    const int height = data.height;
    for (const auto [top, solidTop, solidBottom, bottom] : crossings) {
        const int firstRow = std::max(static_cast<int>(top + 1.0F), 0);
        const float fadeInSlope = maxAlpha / (solidTop - top);
        const float fadeOutSlope = maxAlpha / (bottom - solidBottom);
        float fadeInAlpha = (static_cast<float>(firstRow) - top) * fadeInSlope;
        float fadeOutAlpha = (bottom - static_cast<float>(firstRow)) * fadeOutSlope;
        std::uint8_t* pixel = data.getPixelPointer(x++, firstRow);
        for (int remainingRows = std::min(static_cast<int>(bottom + 1.0F), height) - 1 - firstRow;
             remainingRows >= 0;
             --remainingRows, pixel += lineStride, fadeInAlpha += fadeInSlope, fadeOutAlpha -= fadeOutSlope) {
            const auto alpha = static_cast<int>(std::min({fadeInAlpha, fadeOutAlpha, maxAlpha}));
            for (int byteIndex = 0; byteIndex < bytesPerPixel; ++byteIndex)
                pixel[byteIndex] = static_cast<std::uint8_t>(
                    pixel[byteIndex] + ((bytes[byteIndex] - pixel[byteIndex]) * alpha >> 8));
        }
    }
}

/// In columns: narrow enough to skip most rows that a curve does not cover, and wide enough to use the cache
/// well.
constexpr std::size_t blendStripWidth = 64;

void blendStrip(const juce::Image::BitmapData& data, int left, std::span<const juce::Range<int>> rows,
                juce::Colour colour) {
    const std::array<std::uint8_t, 4> bytes = toPixelBytes(colour, data.pixelFormat);
    const auto inverseAlpha = static_cast<std::uint16_t>(256 - colour.getAlpha());
    std::array<std::int16_t, 4 * blendStripWidth> tops, bottoms;
    std::array<std::uint8_t, 4 * blendStripWidth> sourceBytes;
    int byteCount = 0;
    juce::Range<int> unionRows;
    juce::Range<int> commonRows(0, data.height);
    for (const juce::Range<int> range : rows) {
        for (int byteIndex = 0; byteIndex < data.pixelStride; ++byteIndex, ++byteCount) {
            tops[byteCount] = static_cast<std::int16_t>(range.getStart());
            bottoms[byteCount] = static_cast<std::int16_t>(range.getEnd());
            sourceBytes[byteCount] = bytes[byteIndex];
        }
        if (!range.isEmpty())
            unionRows = unionRows.isEmpty() ? range : unionRows.getUnionWith(range);
        commonRows = commonRows.getIntersectionWith(range);
    }
    unionRows = unionRows.getIntersectionWith({0, data.height});
    for (int y = unionRows.getStart(); y < unionRows.getEnd(); ++y) {
        std::uint8_t* line = data.getPixelPointer(left, y);
        const auto blendByte = [&](int i) {
            return static_cast<std::uint8_t>(sourceBytes[i] +
                                             (static_cast<std::uint16_t>(line[i] * inverseAlpha) >> 8));
        };
        if (commonRows.contains(y)) {
            for (int i = 0; i < byteCount; ++i)
                line[i] = blendByte(i);
            continue;
        }
        const auto row = static_cast<std::int16_t>(y);
        for (int i = 0; i < byteCount; ++i) {
            const std::array candidates{line[i], blendByte(i)};
            line[i] = (row >= tops[i]) != (row >= bottoms[i]) ? candidates[1] : candidates[0];
        }
    }
}

} // namespace

void Rasteriser::clearColumns(juce::Range<int> columns, juce::Colour colour) {
    const std::array<std::uint8_t, 4> bytes = toPixelBytes(colour, data.pixelFormat);
    for (int x = columns.getStart(); x < columns.getEnd(); ++x)
        std::copy_n(bytes.begin(), data.pixelStride, data.getPixelPointer(x, 0));
    for (int y = 1; y < data.height; ++y)
        std::memcpy(data.getPixelPointer(columns.getStart(), y), data.getPixelPointer(columns.getStart(), 0),
                    static_cast<std::size_t>(columns.getLength()) * data.pixelStride);
}

void Rasteriser::shiftLeft(int columnCount) {
    for (int y = 0; y < data.height; ++y)
        std::memmove(data.getLinePointer(y), data.getPixelPointer(columnCount, y),
                     static_cast<std::size_t>(data.width - columnCount) * data.pixelStride);
}

void Rasteriser::blendColumns(int left, std::span<const juce::Range<int>> rows, juce::Colour colour) {
    for (std::size_t firstColumn = 0; firstColumn < rows.size(); firstColumn += blendStripWidth)
        blendStrip(data, left + static_cast<int>(firstColumn),
                   rows.subspan(firstColumn, std::min(blendStripWidth, rows.size() - firstColumn)), colour);
}

void Rasteriser::strokeLine(int left, std::span<const Crossing> crossings, juce::Colour colour) {
    (data.pixelStride == 3 ? strokeColumns<3> : strokeColumns<4>)(data, left, crossings, colour);
}

} // namespace octadrift
