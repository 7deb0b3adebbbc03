#include "Gui/Views/Plot.h"
#include "Support/Catch.h"

namespace octadrift::test {
namespace {

const juce::Rectangle<int> plotBounds(150, 60);

/// Runs `paint` in white on a black image of `plotBounds` times `scale`.
juce::Image renderTestImage(float scale, const std::function<void(juce::Graphics&)>& paint) {
    const juce::Rectangle<int> pixelBounds = plotBounds * scale;
    juce::Image image(juce::Image::RGB, pixelBounds.getWidth(), pixelBounds.getHeight(), true,
                      juce::SoftwareImageType());
    juce::Graphics g(image);
    g.addTransform(juce::AffineTransform::scale(scale));
    g.setColour(juce::Colours::white);
    paint(g);
    return image;
}

/// Returns the sum of absolute pixel differences, as a fraction of the pixel sum of `expected`.
double computeImageError(const juce::Image& image, const juce::Image& expected) {
    double differenceSum = 0.0;
    double expectedSum = 0.0;
    for (int y = 0; y < image.getHeight(); ++y) {
        for (int x = 0; x < image.getWidth(); ++x) {
            differenceSum += std::abs(image.getPixelAt(x, y).getRed() - expected.getPixelAt(x, y).getRed());
            expectedSum += expected.getPixelAt(x, y).getRed();
        }
    }
    return differenceSum / expectedSum;
}

} // namespace

TEST_CASE("A plot draws curves, bands and fills as JUCE's renderer does") {
    const float scale = GENERATE(1.0F, 2.0F);
    const juce::Colour background = GENERATE(juce::Colours::black, juce::Colours::transparentBlack);
    INFO(scale << " " << background.toString());
    Plot plot;
    const auto renderPlot = [&](const std::function<void()>& paint) {
        return renderTestImage(scale, [&](juce::Graphics& g) {
            plot.begin(g, plotBounds, background);
            paint();
            plot.drawTo(g);
        });
    };

    // A chirp, whose slope ranges from flat to steep.
    std::vector<float> values(static_cast<std::size_t>((plotBounds * scale).getWidth()));
    for (std::size_t x = 0; x < values.size(); ++x)
        values[x] =
            0.9F *
            std::sin(30.0F * std::pow(static_cast<float>(x) / static_cast<float>(values.size()), 2.0F));
    const juce::Image curve = renderPlot([&] { plot.drawCurve(values, juce::Colours::white, 2.2F); });
    // The first and last values are on the edges, as the first and last beats of a timeline are.
    juce::Path path;
    path.startNewSubPath(0.0F, plot.valueToY(values[0]));
    for (std::size_t x = 0; x < values.size(); ++x)
        path.lineTo(150.0F * static_cast<float>(x) / static_cast<float>(values.size() - 1),
                    plot.valueToY(values[x]));
    CHECK(computeImageError(curve, renderTestImage(scale, [&](juce::Graphics& g) {
                                g.strokePath(path, {2.2F, juce::PathStrokeType::curved});
                            })) < 0.1);

    const juce::Colour translucentWhite = juce::Colours::white.withAlpha(0.4F);
    CHECK(computeImageError(renderPlot([&] { plot.fillBand(10.3F, 140.6F, translucentWhite); }),
                            renderTestImage(scale, [&](juce::Graphics& g) {
                                g.setColour(translucentWhite);
                                g.fillRect(10.3F, 0.0F, 130.3F, 60.0F);
                            })) < 0.02);

    path.lineTo(150.0F, plot.valueToY(-1.0F));
    path.lineTo(0.0F, plot.valueToY(-1.0F));
    path.closeSubPath();
    CHECK(computeImageError(renderPlot([&] { plot.fillBelow(values, translucentWhite); }),
                            renderTestImage(scale, [&](juce::Graphics& g) {
                                g.setColour(translucentWhite);
                                g.fillPath(path);
                            })) < 0.1);
}

} // namespace octadrift::test
