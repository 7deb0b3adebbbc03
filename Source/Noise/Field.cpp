#include "Noise/Field.h"

#include "Noise/Blend.h"
#include "Noise/Hash.h"
#include "Noise/SimplexAxes.h"

#include <numbers>

namespace octadrift {
namespace {

/// The layers that Morph (two rows) and Spread (two sides) blend. The weights are the same for every octave.
struct LayerMix {
    std::array<Layer, 4> layers{};
    std::uint8_t count = 0;
    float fourthPowerSum = 0.0F;

    explicit LayerMix(const NoiseSettings& settings) {
        // For the simplex kinds, Morph and Spread move the line through the field instead.
        const bool usesLayers = usesCurve(settings.kind);
        const Position row = Position::fromCells(usesLayers ? settings.row : 0.0);
        const PowerBlend rows = PowerBlend::fromLoopCrossfade(row.fraction);
        const PowerBlend sides = PowerBlend::fromAmount(usesLayers ? settings.spread : 0.0F);
        for (int layerIndex = 0; layerIndex < 4; ++layerIndex) {
            const float weight =
                (layerIndex / 2 == 0 ? sides.from : sides.to) * (layerIndex % 2 == 0 ? rows.from : rows.to);
            if (weight > 0.0F)
                layers[count++] = {hash::makeRowKey(settings.seed, layerIndex / 2, row.cell + layerIndex % 2),
                                   weight};
            fourthPowerSum += weight * weight * weight * weight;
        }
    }
};

/// Gradient noise is zero on its lattice, so aligned octaves would all cross zero together.
constexpr PerOctave<double> gradientOffsets = [] {
    PerOctave<double> offsets{};
    for (int k = 0; k < maxOctaves; ++k)
        offsets[k] = Position::fromCells(0.5 + k * std::numbers::phi).fraction;
    return offsets;
}();

} // namespace

Field::Field(const NoiseSettings& settings, OctaveFade fade) : frequencyRatio(settings.getFrequencyRatio()) {
    const LayerMix mix(settings);
    const bool startsOnBeat = usesCurve(settings.kind) && settings.kind != Kind::perlin;
    OctaveStatistics statistics;
    double frequency = 1.0;
    float amplitude = 1.0F;
    float variance = 0.0F;
    float slopePower = 0.0F;
    float slopePowerSquares = 0.0F;

    for (int k = 0; k < maxOctaves; ++k) {
        const double fadeGain = k == 0 || frequency <= fade.start
                                    ? 1.0
                                    : smoothstep((fade.end - frequency) / (fade.end - fade.start));
        const float fraction = std::min(settings.octaves - static_cast<float>(k), 1.0F);
        if (fraction <= 0.0F || fadeGain <= 0.0 || amplitude <= 0.0F)
            break;

        // The first octave has no midpoints to displace: it generates the end points.
        Octave& octave = octaves[activeOctaveCount++];
        octave = {.kind = settings.kind == Kind::midpoint && k == 0 ? Kind::value : settings.kind,
                  .curve = settings.curve,
                  .fractal = settings.getActiveFractal(),
                  .layerCount = mix.count,
                  .gain = amplitude * fraction * static_cast<float>(fadeGain),
                  .offset = startsOnBeat ? 0.0 : gradientOffsets[k],
                  .row = getSimplexRow(settings.row, settings.spread, k),
                  .layers = mix.layers};
        for (int i = 0; i < mix.count; ++i)
            octave.layers[i].key = hash::deriveKey(mix.layers[i].key, k);

        if (k == 0 || octave.kind != octaves[k - 1].kind)
            statistics = getOctaveStatistics(octave, mix.fourthPowerSum);
        const float deviation = octave.gain * statistics.deviation;
        const float slope = octave.gain * statistics.slope * static_cast<float>(frequency);
        means[k] = statistics.mean;
        bias -= statistics.mean * octave.gain;
        variance += deviation * deviation;
        slopePower += slope * slope;
        slopePowerSquares += slope * slope * slope * slope;
        frequency *= frequencyRatio;
        amplitude *= settings.persistence;
    }

    const float normalisationGain = 1.0F / std::sqrt(variance);
    applyGain(normalisationGain);

    // The more octaves contribute to the slope, the closer its distribution is to Gaussian.
    const float slopeConcentration = slopePowerSquares / std::max(slopePower * slopePower, 1e-30F);
    slope95 = mixLinear(gaussianPercentileRatio, statistics.percentileRatio, slopeConcentration) *
              std::sqrt(slopePower) * normalisationGain;
}

PerOctave<Line> Field::getOctaveLines(const Line& line) const {
    PerOctave<Line> lines;
    double frequency = 1.0;
    for (int k = 0; k < activeOctaveCount; ++k, frequency *= frequencyRatio)
        lines[k] = {line.start.scaled(frequency), line.step * frequency};
    return lines;
}

void Field::read(const PerOctave<Line>& lines, float* out, int count) const {
    const std::span<const Octave> activeOctaves(octaves.data(), activeOctaveCount);
    const int runLength = usesCurve(octaves[0].kind) ? maxRun : maxSimplexRun;
    sumOctaves(activeOctaves, lines.data(), bias, out, std::min(runLength, count));

    for (int offset = runLength; offset < count; offset += runLength) {
        PerOctave<Line> remainingLines;
        for (int k = 0; k < activeOctaveCount; ++k)
            remainingLines[k] = {lines[k].start + lines[k].step * offset, lines[k].step};
        sumOctaves(activeOctaves, remainingLines.data(), bias, out + offset,
                   std::min(runLength, count - offset));
    }
}

Distribution Field::computeDistribution() const {
    float squareSum = 0.0F, cubeSum = 0.0F, fourthPowerSum = 0.0F, layerFourthPowerSum = 0.0F;
    for (const Octave& octave : std::span(octaves.data(), activeOctaveCount)) {
        const float square = octave.gain * octave.gain;
        squareSum += square;
        cubeSum += square * octave.gain;
        fourthPowerSum += square * square;
    }
    for (const Layer& layer : std::span(octaves[0].layers.data(), octaves[0].layerCount))
        layerFourthPowerSum += layer.weight * layer.weight * layer.weight * layer.weight;
    return getOctaveDistribution(octaves[0], layerFourthPowerSum)
        .computeSum(cubeSum / (squareSum * std::sqrt(squareSum)), fourthPowerSum / (squareSum * squareSum));
}

void Field::applyGain(float gain) {
    for (int k = 0; k < activeOctaveCount; ++k)
        octaves[k].gain *= gain;
    bias *= gain;
}

void Field::soloOctave(int octave) {
    for (int k = 0; k < activeOctaveCount; ++k)
        if (k != octave)
            octaves[k].gain = 0.0F;
    bias = octave < activeOctaveCount ? -means[octave] * octaves[octave].gain : 0.0F;
}

} // namespace octadrift
