#include "Engine/Rack/SpectralField.h"

#include "Dsp/SignalMath.h"
#include "Noise/Blend.h"
#include "Noise/Field.h"
#include "Noise/Hash.h"

namespace octadrift {

namespace {

/// The noise's cells from one peak to the next.
constexpr float cellsPerPeak = 1.25F;
/// Detail spreads the field about this band, at 1 kHz.
constexpr float centreBand = 32.0F;

/// Returns the field's standard deviation for which 95% of the gains lie within `depthDb`, after the make-up
/// gain has lowered them all.
float computeDeviationDb(float depthDb) {
    constexpr float linear = 1.85F, square = 0.06F;
    return 2.0F * depthDb / (linear + std::sqrt(linear * linear + 4.0F * square * depthDb));
}

/// Each band's share of the loudness of pink noise, between its plain power and its K-weighted power.
constexpr PartialValues loudnessWeights = [] {
    PartialValues weights{};
    for (int band = 0; band < FilterBank::bandCount; ++band)
        weights[band] = mixLinear(1.0F, 1.6F, smoothstep(static_cast<float>(band - 29) / 14.0F));
    // These stand for the ranges outside the bands too, where the gain returns to 0 dB.
    weights.front() = 4.0F;
    weights.back() = 4.0F;
    return weights;
}();

/// The field fades out at both ends of the bands, so that no inaudible peak takes the power.
constexpr PartialValues bandTaper = [] {
    PartialValues taper{};
    for (int band = 0; band < FilterBank::bandCount; ++band)
        taper[band] = smoothstep(static_cast<float>(band) / 5.0F) *
                      smoothstep(static_cast<float>(FilterBank::bandCount - 1 - band) / 2.0F);
    return taper;
}();

} // namespace

SpectralField SpectralField::fromValues(const Routing& routing, const SourceValues& sources) {
    const ModulatedValues values(routing, sources);
    return {.seed = values.as<std::uint32_t>(Param::spectralSeed),
            .depthDb = values[Param::spectralDepth],
            .detail = values[Param::spectralDetail],
            .octaves = values[Param::spectralOctaves],
            .rateHz = values[Param::spectralRate],
            // With the modulated Detail, the field would move by an amount that grows with the song position.
            .flowCellsPerSecond = static_cast<double>(values[Param::spectralFlow]) * cellsPerPeak *
                                  routing.getSteadyStateValue(Param::spectralDetail),
            .shiftOctaves = values[Param::spectralShift],
            .spread = values[Param::spectralSpread],
            .mix = values[Param::spectralMix]};
}

PartialValues SpectralField::computeGainsDb(double seconds, int channel) const {
    const double cellsPerOctave = static_cast<double>(cellsPerPeak) * detail;
    const double cellsPerBand = cellsPerOctave * FilterBank::octavesPerBand;
    // Octaves that are too fine for the bands fade out.
    Field field({.seed = hash::deriveKey(seed, 6),
                 .kind = Kind::simplex,
                 .octaves = octaves,
                 .lacunarity = 1.6F,
                 .persistence = 0.6F,
                 .spread = channel == 0 ? 0.0F : spread,
                 .row = seconds * rateHz},
                OctaveFade::fromSpeeds(0.55, 1.0, cellsPerBand));
    field.applyGain(computeDeviationDb(depthDb));
    const double firstCell =
        -centreBand * cellsPerBand - shiftOctaves * cellsPerOctave - flowCellsPerSecond * seconds;
    std::array<float, FilterBank::bandCount + 2 + vectorPadding> noise;
    field.read(Line{Position::fromCells(firstCell - cellsPerBand), cellsPerBand}, noise.data(),
               FilterBank::bandCount + 2);

    // Near the bands' resolution the noise is white, with a peak in every third band. A high-pass along the
    // bands then brings the peaks closer.
    const float sideTap = 0.6F * smoothstep((detail - 1.7F) / 1.3F);
    const float centreGain = 1.0F / std::sqrt(1.0F + 2.0F * sideTap * sideTap);
    PartialValues gainsDb;
    for (int band = 0; band < FilterBank::bandCount; ++band)
        gainsDb[band] =
            bandTaper[band] * centreGain * (noise[band + 1] - sideTap * (noise[band] + noise[band + 2]));
    return gainsDb;
}

SpectralField::Filter SpectralField::computeFilter(const FilterBank& bank, double seconds,
                                                   int channel) const {
    FilterBank::Design design = bank.computeDesign(computeGainsDb(seconds, channel));
    // The make-up gain gives pink noise its own loudness.
    PartialValues powers;
    for (int band = 0; band < FilterBank::bandCount; ++band)
        powers[band] =
            loudnessWeights[band] * (design.re[band] * design.re[band] + design.im[band] * design.im[band]);
    const int count = bank.getActiveBandCount();
    const float wetGain =
        mix * std::sqrt(computeMean(loudnessWeights.data(), count) / computeMean(powers.data(), count));
    // The dry and wet signals are correlated, so a linear mix keeps the level.
    for (int band = 0; band < FilterBank::bandCount; ++band) {
        design.weights[band] *= wetGain;
        design.re[band] = 1.0F - mix + wetGain * design.re[band];
        design.im[band] *= wetGain;
    }
    return {1.0F - mix + wetGain, design};
}

PartialValues SpectralField::Filter::computeResponseDb() const {
    PartialValues responseDb;
    for (int band = 0; band < FilterBank::bandCount; ++band)
        responseDb[band] = 10.0F * std::log10(design.re[band] * design.re[band] +
                                              design.im[band] * design.im[band] + 1e-12F);
    return responseDb;
}

} // namespace octadrift
