#include "Noise/Statistics.h"

#include "Noise/Blend.h"
#include "Noise/Hash.h"

#include <numbers>
#include <numeric>
#include <vector>

namespace octadrift {
namespace {

/// The statistics of a single layer, and of an equal blend of two, which is closer to Gaussian.
struct OctaveMeasurement : OctaveStatistics {
    Distribution distribution{};
};
struct LayerStatistics {
    OctaveMeasurement singleLayer, twoLayers;
};
using StatisticsTable =
    std::array<std::array<std::array<LayerStatistics, fractalCount>, curveCount>, kindCount>;

/// Samples the octave at steps of the golden ratio: points more than a cell apart are uncorrelated, and this
/// step distributes their fractions evenly.
std::vector<float> sampleOctave(const Octave& octave, int runCount, double offsetCells) {
    std::vector<float> values(static_cast<std::size_t>(runCount) * maxRun);
    for (int run = 0; run < runCount; ++run) {
        const Line line{Position::fromCells(run * maxRun * std::numbers::phi + offsetCells),
                        std::numbers::phi};
        sumOctaves({&octave, 1}, &line, 0.0F, values.data() + run * maxRun, maxRun);
    }
    return values;
}

double computeOctaveMeanSquare(const std::vector<float>& values) {
    return std::transform_reduce(values.begin(), values.end(), 0.0, std::plus(),
                                 [](double value) { return value * value; }) /
           static_cast<double>(values.size());
}

/// Reads the quantiles from a histogram, which is much faster than sorting.
Distribution measureDistribution(const std::vector<float>& values, const OctaveStatistics& statistics) {
    constexpr int binCount = 1024;
    constexpr float binsPerDeviation = 100.0F;
    std::array<int, binCount> counts{};
    const float scale = binsPerDeviation / statistics.deviation;
    for (const float value : values)
        ++counts[std::clamp(static_cast<int>((value - statistics.mean) * scale + 0.5F * binCount), 0,
                            binCount - 1)];
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    Distribution distribution;
    std::ranges::transform(quantileProbabilities, distribution.quantiles.begin(), [&](float probability) {
        const auto bin = std::ranges::upper_bound(
                             counts, static_cast<int>(probability * static_cast<float>(values.size()))) -
                         counts.begin();
        return (static_cast<float>(bin) + 0.5F - 0.5F * binCount) / binsPerDeviation;
    });
    return distribution;
}

OctaveMeasurement measureOctave(const Octave& octave) {
    constexpr float offsetCells = 1.0F / 512;
    // An error in the mean accumulates over the octaves, so the mean uses more points than the slope.
    const bool isFolded = octave.fractal != Fractal::fbm;
    const std::vector<float> values = sampleOctave(octave, isFolded ? 32 : 16, 0.0);
    std::vector<float> slopes = sampleOctave(octave, 8, offsetCells);
    for (std::size_t i = 0; i < slopes.size(); ++i)
        slopes[i] = std::abs(slopes[i] - values[i]) / offsetCells;

    const double mean =
        isFolded ? std::reduce(values.begin(), values.end(), 0.0) / static_cast<double>(values.size()) : 0.0;
    OctaveStatistics result{static_cast<float>(mean),
                            static_cast<float>(std::sqrt(computeOctaveMeanSquare(values) - mean * mean)),
                            static_cast<float>(std::sqrt(computeOctaveMeanSquare(slopes)))};
    // Only the automaton, which is mostly constant, has a slope distribution that is far from Gaussian.
    if (octave.kind == Kind::automaton) {
        const auto percentile = slopes.begin() + static_cast<std::ptrdiff_t>(slopes.size() * 95 / 100);
        std::nth_element(slopes.begin(), percentile, slopes.end());
        result.percentileRatio = *percentile / (result.slope + 1e-9F);
    }
    return {result, measureDistribution(values, result)};
}

LayerStatistics measureOctave(Kind kind, Curve curve, Fractal fractal) {
    Octave octave{kind, curve, fractal, 1, 1.0F, 0.0, 0.0, {}};
    octave.layers[0] = {hash::mix(1), 1.0F};
    const OctaveMeasurement singleLayer = measureOctave(octave);

    if (!usesCurve(kind))
        return {singleLayer, singleLayer};

    const PowerBlend half = PowerBlend::fromAmount(0.5F);
    octave.layerCount = 2;
    octave.layers[0].weight = half.from;
    octave.layers[1] = {hash::mix(2), half.to};
    return {singleLayer, measureOctave(octave)};
}

StatisticsTable buildStatisticsTable() {
    StatisticsTable statistics;
    for (int kind = 0; kind < kindCount; ++kind)
        for (int curve = 0; curve < curveCount; ++curve)
            for (int fractal = 0; fractal < fractalCount; ++fractal) {
                LayerStatistics& entry = statistics[kind][curve][fractal];
                if (curve > 0 && !usesCurve(static_cast<Kind>(kind)))
                    entry = statistics[kind][0][fractal];
                else if (fractal == 0 || usesFractal(static_cast<Kind>(kind)))
                    entry = measureOctave(static_cast<Kind>(kind), static_cast<Curve>(curve),
                                          static_cast<Fractal>(fractal));
            }
    return statistics;
}

const StatisticsTable& getStatisticsTable() {
    static const StatisticsTable measured = buildStatisticsTable();
    return measured;
}

const LayerStatistics& getLayerStatistics(const Octave& octave) {
    return getStatisticsTable()[static_cast<int>(octave.kind)][static_cast<int>(octave.curve)]
                               [static_cast<int>(octave.fractal)];
}

/// 0 for a single layer, and 1 for two equal ones.
float computeLayerBlend(float fourthPowerSum) {
    // The deviation from Gaussian is proportional to the square of `fourthPowerSum`: 1 for one layer, 1/4 for
    // two.
    return (1.0F - fourthPowerSum * fourthPowerSum) / 0.75F;
}

} // namespace

void prepareStatistics() {
    getStatisticsTable();
}

OctaveStatistics getOctaveStatistics(const Octave& octave, float fourthPowerSum) {
    const LayerStatistics& entry = getLayerStatistics(octave);
    const float blend = computeLayerBlend(fourthPowerSum);
    return {mixLinear(entry.singleLayer.mean, entry.twoLayers.mean, blend),
            mixLinear(entry.singleLayer.deviation, entry.twoLayers.deviation, blend),
            mixLinear(entry.singleLayer.slope, entry.twoLayers.slope, blend),
            mixLinear(entry.singleLayer.percentileRatio, entry.twoLayers.percentileRatio, blend)};
}

Distribution getOctaveDistribution(const Octave& octave, float fourthPowerSum) {
    const LayerStatistics& entry = getLayerStatistics(octave);
    Distribution distribution;
    std::ranges::transform(entry.singleLayer.distribution.quantiles, entry.twoLayers.distribution.quantiles,
                           distribution.quantiles.begin(),
                           [blend = computeLayerBlend(fourthPowerSum)](float single, float blended) {
                               return mixLinear(single, blended, blend);
                           });
    return distribution;
}

float Distribution::getQuantile(float probability) const {
    const auto upper = std::clamp<std::size_t>(std::ranges::upper_bound(quantileProbabilities, probability) -
                                                   quantileProbabilities.begin(),
                                               1, quantiles.size() - 1);
    const float fraction = (probability - quantileProbabilities[upper - 1]) /
                           (quantileProbabilities[upper] - quantileProbabilities[upper - 1]);
    return mixLinear(quantiles[upper - 1], quantiles[upper], std::clamp(fraction, 0.0F, 1.0F));
}

Distribution Distribution::computeSum(float cubeSum, float fourthPowerSum) const {
    constexpr std::array gaussianQuantiles{-3.291F, -2.576F, -2.054F, -1.555F, -1.036F, -0.524F, 0.0F,
                                           0.524F,  1.036F,  1.555F,  2.054F,  2.576F,  3.291F};
    // As in the Cornish-Fisher expansion, skew is the even part of the deviation from Gaussian, and kurtosis
    // the odd part.
    Distribution sum;
    for (std::size_t index = 0; index < quantiles.size(); ++index) {
        const float mirrored = quantiles[quantiles.size() - 1 - index];
        sum.quantiles[index] =
            mixLinear(gaussianQuantiles[index], 0.5F * (quantiles[index] - mirrored), fourthPowerSum) +
            0.5F * (quantiles[index] + mirrored) * cubeSum;
    }
    return sum;
}

} // namespace octadrift
