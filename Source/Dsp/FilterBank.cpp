#include "Dsp/FilterBank.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Dsp/FilterBank.cpp"
#include <hwy/foreach_target.h>

#include "Dsp/Math-inl.h"

#include <cmath>
#include <complex>
#include <utility>

HWY_BEFORE_NAMESPACE();
namespace octadrift::HWY_NAMESPACE {

void multiplyMatrix(const FilterBank::Matrix& matrix, const PartialValues& factors, PartialValues& out) {
    Floats sums[FilterBank::bandCount / vectorWidth];
    for (Floats& sum : sums)
        sum = splat(0.0F);
    for (int column = 0; column < FilterBank::bandCount; ++column)
        for (int i = 0; i < FilterBank::bandCount; i += vectorWidth)
            sums[i / vectorWidth] =
                hn::MulAdd(load(&matrix[column][i]), splat(factors[column]), sums[i / vectorWidth]);
    for (int i = 0; i < FilterBank::bandCount; i += vectorWidth)
        store(sums[i / vectorWidth], &out[i]);
}

FilterBank::Design designFilterBank(const FilterBank::Matrices& matrices, const PartialValues& gainsDb) {
    // A minimum-phase filter's phase is to its log gain as any imaginary part is to its real part.
    PartialValues phasesDb, excess;
    multiplyMatrix(matrices.toImaginary, gainsDb, phasesDb);
    constexpr float nepersPerDb = std::numbers::ln10_v<float> / 20.0F;
    FilterBank::Design design;
    for (int i = 0; i < FilterBank::bandCount; i += vectorWidth) {
        const Floats cycles = load(&phasesDb[i]) * splat(0.5F * nepersPerDb * std::numbers::inv_pi_v<float>);
        const Floats halfSine = sinPi(cycles - hn::ConvertTo(FloatTag(), toSmallInt(cycles)));
        const Floats re =
            uncheckedExp2(load(&gainsDb[i]) * splat(nepersPerDb * std::numbers::log2e_v<float>)) *
            hn::NegMulAdd(halfSine + halfSine, halfSine, splat(1.0F));
        store(re, &design.re[i]);
        store(re - splat(1.0F), &excess[i]);
    }
    multiplyMatrix(matrices.toWeights, excess, design.weights);
    multiplyMatrix(matrices.toImaginary, excess, design.im);
    return design;
}

} // namespace octadrift::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace octadrift {

HWY_EXPORT(multiplyMatrix);
HWY_EXPORT(designFilterBank);

namespace {

/// Inverts the first `size` rows and columns by Gauss-Jordan elimination, which needs no pivoting for the
/// bands' nearly symmetric positive definite matrix.
void invertInPlace(FilterBank::Matrix& matrix, int size) {
    for (int pivot = 0; pivot < size; ++pivot) {
        const float scale = 1.0F / std::exchange(matrix[pivot][pivot], 1.0F);
        for (float& value : matrix[pivot])
            value *= scale;
        for (int column = 0; column < size; ++column) {
            if (column == pivot)
                continue;
            const float factor = std::exchange(matrix[column][pivot], 0.0F);
            for (int row = 0; row < size; ++row)
                matrix[column][row] -= factor * matrix[pivot][row];
        }
    }
}

} // namespace

double FilterBank::getFrequencyHz(int band) {
    return lowestHz * std::exp2(static_cast<double>(octavesPerBand) * band);
}

FilterBank::FilterBank(double sampleRate) {
    // Narrower bands would ripple between their centres, and wider ones would need larger weights.
    constexpr double widthBands = 1.6;
    constexpr double maxCyclesPerSample = 0.45;
    std::array<double, bandCount> tangents{}, dampings{};
    modes.inputGain = 1.0F;
    for (int band = 0; band < bandCount && getFrequencyHz(band) < maxCyclesPerSample * sampleRate; ++band) {
        const double angle = 2.0 * std::numbers::pi * getFrequencyHz(band) / sampleRate;
        const double halfWidth = 0.5 * widthBands * octavesPerBand * std::numbers::ln2 * angle;
        const double retention = (1.0 - halfWidth) / (1.0 + halfWidth);
        modes.retentions[band] = static_cast<float>(retention);
        modes.couplings[band] = static_cast<float>(std::sqrt((1.0 + retention) * (1.0 - std::cos(angle))));
        modes.count = band + 1;
        tangents[band] = std::tan(0.5 * angle);
        dampings[band] = 2.0 * halfWidth / std::sin(angle);
    }

    Matrix imaginaryParts{};
    for (int band = 0; band < modes.count; ++band) {
        for (int row = 0; row < modes.count; ++row) {
            const double detuning = tangents[row] / tangents[band] - tangents[band] / tangents[row];
            const std::complex<double> response = 1.0 / std::complex(1.0, detuning / dampings[band]);
            matrices.toWeights[band][row] = static_cast<float>(response.real());
            imaginaryParts[band][row] = static_cast<float>(response.imag());
        }
    }
    invertInPlace(matrices.toWeights, modes.count);
    for (int column = 0; column < modes.count; ++column) {
        OCTADRIFT_KERNEL(multiplyMatrix)(imaginaryParts, matrices.toWeights[column],
                                         matrices.toImaginary[column]);
        // This factor gives a band a gain of 1 at its centre.
        for (int band = 0; band < modes.count; ++band)
            matrices.toWeights[column][band] *= 0.5F * (1.0F - modes.retentions[band]);
    }
}

FilterBank::Design FilterBank::computeDesign(const PartialValues& gainsDb) const {
    return OCTADRIFT_KERNEL(designFilterBank)(matrices, gainsDb);
}

} // namespace octadrift
#endif
