// Vector helpers for the signal kernels.
#if defined(OCTADRIFT_MATH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef OCTADRIFT_MATH_INL
#undef OCTADRIFT_MATH_INL
#else
#define OCTADRIFT_MATH_INL
#endif

#include "Dsp/Quads-inl.h"
#include "Dsp/Signal.h"

#include <numbers>

// Defines a function that forwards to its kernel for this CPU's instruction set.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define OCTADRIFT_DISPATCH(Result, name, parameters, arguments)                                              \
    HWY_EXPORT(name);                                                                                        \
    Result name parameters {                                                                                 \
        return OCTADRIFT_KERNEL(name) arguments;                                                             \
    }
// NOLINTEND(bugprone-macro-parentheses)

HWY_BEFORE_NAMESPACE();
namespace octadrift::HWY_NAMESPACE {

HWY_INLINE Floats load(SignalView signal, int index) {
    return load(signal.values + (index & signal.mask));
}

/// Zeroes the lanes of `values`, loaded from `index`, that lie at or past `count`.
HWY_INLINE Floats zeroPastEnd(Floats values, int index, int count) {
    return hn::IfThenElseZero(hn::FirstN(FloatTag(), static_cast<std::size_t>(count - index)), values);
}

/// 2^x for x within ±120, by its Taylor series, to 2e-7. Exact for integers.
HWY_INLINE Floats uncheckedExp2(Floats x) {
    constexpr float exponentBias = 127.0F;
    const Floats rounded = x + splat(roundingBias + exponentBias);
    const Floats fractionalPart = x - (rounded - splat(roundingBias + exponentBias));
    const Floats scale = hn::BitCast(FloatTag(), hn::ShiftLeft<23>(hn::BitCast(BitsTag(), rounded)));
    return scale * polynomial(fractionalPart, 1.0F, 0.69314718F, 0.24022651F, 0.05550411F, 0.00961813F,
                              0.00133336F, 0.00015404F);
}

HWY_INLINE Floats exp2(Floats x) {
    return uncheckedExp2(clamp(x, -120.0F, 120.0F));
}

HWY_INLINE Floats tanh(Floats x) {
    const Floats exponential = exp2(x * splat(2.0F * std::numbers::log2e_v<float>));
    return (exponential - splat(1.0F)) / (exponential + splat(1.0F));
}

/// One vector for each sample of a control block. Their lanes are summed at the end, which is faster than
/// summing each vector as it is computed.
struct alignas(64) LaneSums : std::array<float, std::size_t{maxControlBlockSize} * vectorWidth> {
    HWY_INLINE float* getVector(int sample) {
        return data() + static_cast<std::ptrdiff_t>(sample) * vectorWidth;
    }

    /// Writes the sums of the first `count` vectors to `out`, which needs padding. Overwrites the vectors.
    HWY_INLINE void reduceTo(float* out, int count) {
        const int paddedCount = (count + vectorWidth - 1) / vectorWidth * vectorWidth;
        for (int sample = count; sample < paddedCount; ++sample)
            store(splat(0.0F), getVector(sample));
#if HWY_TARGET != HWY_SCALAR
        for (int vectorCount = paddedCount; vectorCount * vectorWidth > paddedCount; vectorCount /= 2) {
            for (int index = 0; index < vectorCount / 2; ++index) {
                const Floats first = load(getVector(2 * index)), second = load(getVector(2 * index + 1));
                store(hn::ConcatEven(FloatTag(), second, first) + hn::ConcatOdd(FloatTag(), second, first),
                      getVector(index));
            }
        }
#endif
        for (int i = 0; i < count; i += vectorWidth)
            store(load(data() + i), out + i);
    }
};

/// A uniform cubic B-spline between its second and third points.
struct SplineSegment {
    Floats start, firstDifference, secondDifference, thirdDifference;

    HWY_INLINE static SplineSegment fromPoints(const Quad& p) {
        const Floats curvature = (p[0] - p[1]) + (p[2] - p[1]);
        return {hn::MulAdd(curvature, splat(1.0F / 6.0F), p[1]), p[2] - p[0], curvature,
                hn::MulAdd(splat(3.0F), p[1] - p[2], p[3] - p[0])};
    }

    /// The coefficients of 1, t, t^2 and t^3.
    [[nodiscard]] HWY_INLINE Quad getCoefficients() const {
        return {start, firstDifference * splat(0.5F), secondDifference * splat(0.5F),
                thirdDifference * splat(1.0F / 6.0F)};
    }

    [[nodiscard]] HWY_INLINE Floats evaluate(Floats t) const {
        const Floats slope = hn::MulAdd(hn::MulAdd(thirdDifference, t * splat(1.0F / 3.0F), secondDifference),
                                        t, firstDifference);
        return hn::MulAdd(slope, t * splat(0.5F), start);
    }
};

/// Evaluates a GainCurve per sample. The last sample has the curve's `end` gain.
class GainParabola {
public:
    GainParabola() = default;
    HWY_INLINE GainParabola(const GainCurve& gain, int count) : constant(splat(gain.start)) {
        const float perSample = 1.0F / static_cast<float>(count);
        const float curvature = 2.0F * ((gain.start - gain.middle) + (gain.end - gain.middle));
        linear = splat((gain.end - gain.start - curvature) * perSample);
        square = splat(curvature * perSample * perSample);
    }

    [[nodiscard]] HWY_INLINE Floats evaluate(int index) const {
        const Floats x = makeIota(index + 1);
        return hn::MulAdd(hn::MulAdd(square, x, linear), x, constant);
    }

private:
    Floats constant, linear, square;
};

} // namespace octadrift::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
