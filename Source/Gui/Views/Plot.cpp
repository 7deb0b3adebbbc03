#include "Gui/Views/Plot.h"

#include "Gui/Views/Rasteriser.h"
#include "Noise/Blend.h"
#include "Noise/Position.h"

namespace octadrift {

namespace {

/// The top and bottom of the area that a circular pen of `radius` covers in each column, as it traces
/// `heights`.
struct StrokeOutline {
    std::vector<float> tops, bottoms;

    StrokeOutline(const std::vector<float>& heights, float radius) : tops(heights), bottoms(heights) {
        const auto margin = static_cast<int>(radius) + 2;
        std::vector<float> padded(margin, heights.front());
        padded.insert(padded.end(), heights.begin(), heights.end());
        padded.insert(padded.end(), margin, heights.back());
        const auto applyPen = [&](float xOffset) {
            const Position position = Position::fromCells(xOffset);
            const float* from = padded.data() + margin + position.cell;
            const float halfChord = std::sqrt(std::max(radius * radius - xOffset * xOffset, 0.0F));
            for (std::size_t x = 0; x < tops.size(); ++x) {
                const float centre = mixLinear(from[x], from[x + 1], static_cast<float>(position.fraction));
                tops[x] = std::min(tops[x], centre - halfChord);
                bottoms[x] = std::max(bottoms[x], centre + halfChord);
            }
        };
        // Integer offsets capture the peaks, and fractional offsets the slopes.
        for (int column = 2 - margin; column <= margin - 2; ++column)
            applyPen(static_cast<float>(column));
        for (const float sine : {-1.0F, -0.9F, -0.7F, -0.4F, 0.4F, 0.7F, 0.9F, 1.0F})
            applyPen(sine * radius);
    }
};

} // namespace

void Plot::begin(juce::Graphics& g, juce::Rectangle<int> area, juce::Colour background) {
    resume(g, area, background, /*spareColumnCount=*/0);
    selectColumns({0, getColumnCount()}, background);
}

bool Plot::resume(juce::Graphics& g, juce::Rectangle<int> area, juce::Colour background,
                  int spareColumnCount) {
    if (background.isOpaque()) {
        // One extra row, because the image's edge may fall between physical pixels.
        g.setColour(background);
        g.fillRect(area.withY(0).withHeight(area.getY() + 1));
    }
    bounds = area;
    scale = g.getInternalContext().getPhysicalPixelScaleFactor();
    const int width = std::max(juce::roundToInt(static_cast<float>(area.getWidth()) * scale), 2);
    const int height = std::max(juce::roundToInt(static_cast<float>(area.getHeight()) * scale), 2);
    // An image without alpha is drawn by copying, without blending.
    const auto format = background.isOpaque() ? juce::Image::RGB : juce::Image::ARGB;
    if (image.getWidth() == width && image.getHeight() == height)
        return true;
    storage = juce::Image(format, width + spareColumnCount, height, false, juce::SoftwareImageType());
    windowOffset = 0;
    image = storage.getClippedImage({width, height});
    return false;
}

void Plot::shiftLeft(int columnCount) {
    windowOffset += columnCount;
    if (windowOffset + image.getWidth() > storage.getWidth()) {
        Rasteriser(storage).shiftLeft(windowOffset);
        windowOffset = 0;
    }
    image = storage.getClippedImage(image.getBounds().withX(windowOffset));
}

void Plot::selectColumns(juce::Range<int> range, juce::Colour background) {
    columns = range.getIntersectionWith({0, getColumnCount()});
    Rasteriser(image).clearColumns(columns, background);
}

juce::Range<int> Plot::getSelectedIndices(int valueCount) const {
    const juce::Range<int> padded = getPaddedColumns();
    const auto toIndex = [&](int column) {
        return static_cast<int>(std::int64_t{column} * (valueCount - 1) / getColumnCount());
    };
    return juce::Range(toIndex(padded.getStart()) - 1, toIndex(padded.getEnd()) + 3)
        .getIntersectionWith({0, valueCount});
}

void Plot::fillBand(float left, float right, juce::Colour colour) {
    const auto toPixelX = [this](float x) {
        return std::clamp(x * scale, static_cast<float>(columns.getStart()),
                          static_cast<float>(columns.getEnd()));
    };
    const juce::Range<float> span(toPixelX(left), toPixelX(right));
    Rasteriser rasteriser(image);
    for (auto x = static_cast<int>(span.getStart()); static_cast<float>(x) < span.getEnd();) {
        const float coverage =
            span.getIntersectionWith({static_cast<float>(x), static_cast<float>(x + 1)}).getLength();
        const int width = coverage < 1.0F ? 1 : static_cast<int>(span.getEnd()) - x;
        rasteriser.blendColumns(x, std::vector(width, juce::Range(0, image.getHeight())),
                                colour.withMultipliedAlpha(coverage));
        x += width;
    }
}

float Plot::valueToY(float value) const {
    const float halfHeight = 0.5F * static_cast<float>(bounds.getHeight());
    return halfHeight - std::clamp(value, -1.0F, 1.0F) * (halfHeight - margin);
}

void Plot::computeColumnHeights(std::span<const float> values) {
    const juce::Range<int> padded = getPaddedColumns();
    heights.resize(padded.getLength());
    const float step = static_cast<float>(values.size() - 1) / static_cast<float>(getColumnCount());
    for (int x = 0; x < padded.getLength(); ++x) {
        const float sourceIndex = (static_cast<float>(padded.getStart() + x) + 0.5F) * step;
        const std::size_t index = std::min(static_cast<std::size_t>(sourceIndex), values.size() - 2);
        heights[x] = scale * valueToY(mixLinear(values[index], values[index + 1],
                                                sourceIndex - static_cast<float>(index))) -
                     0.5F;
    }
}

void Plot::drawCurve(std::span<const float> values, juce::Colour colour, float thickness, float from,
                     float to) {
    computeColumnHeights(values);
    const float radius = 0.5F * thickness * scale;
    const StrokeOutline outer(heights, radius + 0.5F);
    const StrokeOutline solid(heights, std::max(radius - 0.5F, 0.0F));
    const auto toColumn = [this](float fraction) {
        return columns.clipValue(juce::roundToInt(fraction * static_cast<float>(getColumnCount())));
    };
    std::vector<Rasteriser::Crossing> crossings;
    crossings.reserve(heights.size());
    const int firstColumn = getPaddedColumns().getStart();
    for (int x = toColumn(from) - firstColumn; x < toColumn(to) - firstColumn; ++x)
        crossings.push_back({outer.tops[x], solid.tops[x], solid.bottoms[x], outer.bottoms[x]});
    Rasteriser(image).strokeLine(toColumn(from), crossings, colour);
}

void Plot::drawHairline(std::span<const float> values, juce::Colour colour) {
    computeColumnHeights(values);
    std::vector<Rasteriser::Crossing> crossings;
    crossings.reserve(heights.size());
    const juce::Range<int> indices = columns - getPaddedColumns().getStart();
    for (int x = indices.getStart(); x < indices.getEnd(); ++x) {
        const float left = 0.5F * (heights[std::max(x - 1, 0)] + heights[x]);
        const float right =
            0.5F * (heights[std::min(x + 1, static_cast<int>(heights.size()) - 1)] + heights[x]);
        const float top = std::min(left, right) - 0.5F * scale;
        const float bottom = std::max(left, right) + 0.5F * scale;
        crossings.push_back({top - 0.5F, top + 0.5F, bottom - 0.5F, bottom + 0.5F});
    }
    Rasteriser(image).strokeLine(columns.getStart(), crossings, colour);
}

void Plot::fillBelow(std::span<const float> values, juce::Colour colour) {
    fillBetween(std::array{-1.0F, -1.0F}, values, colour);
}

void Plot::fillBetween(std::span<const float> lower, std::span<const float> upper, juce::Colour colour) {
    computeColumnHeights(lower);
    const std::vector<float> bottoms = heights;
    computeColumnHeights(upper);
    std::vector<juce::Range<int>> rows(columns.getLength());
    const int offset = columns.getStart() - getPaddedColumns().getStart();
    for (int x = 0; x < columns.getLength(); ++x)
        if (const juce::Range range(juce::roundToInt(heights[offset + x]),
                                    juce::roundToInt(bottoms[offset + x]) + 1);
            range.getLength() > 1)
            rows[x] = range;
    Rasteriser(image).blendColumns(columns.getStart(), rows, colour);
}

float Plot::yToValue(float y) const {
    const float halfHeight = 0.5F * static_cast<float>(bounds.getHeight());
    return std::clamp((halfHeight - y) / (halfHeight - margin), -1.0F, 1.0F);
}

void Plot::drawTo(juce::Graphics& g) const {
    const juce::Graphics::ScopedSaveState saved(g);
    g.setOpacity(1.0F);
    // At low resampling quality, a subpixel translation is still a direct copy.
    g.setImageResamplingQuality(juce::Graphics::lowResamplingQuality);
    g.drawImageTransformed(image,
                           juce::AffineTransform::scale(1.0F / scale).translated(bounds.getPosition()));
}

} // namespace octadrift
