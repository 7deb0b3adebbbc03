#include "Dsp/SignalMath.h"

#include "Noise/Blend.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Dsp/SignalMath.cpp"
#include <hwy/foreach_target.h>

#include "Dsp/Math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace octadrift::HWY_NAMESPACE {

HWY_INLINE Floats levelsToGains(Floats decibels) {
    constexpr float octavesPerDecibel = 0.16609640F;
    decibels = clamp(decibels, silentDecibels, maxLevelDecibels);
    const Floats fadeGain = hn::Min((decibels - splat(silentDecibels)) * splat(1.0F / 3.0F), splat(1.0F));
    return uncheckedExp2(decibels * splat(octavesPerDecibel)) * fadeGain;
}

float levelToGain(float decibels) {
    return hn::GetLane(levelsToGains(splat(decibels)));
}

void computeChannelGains(SignalView decibels, SignalView pan, float* left, float* right, int count) {
    Floats level = levelsToGains(load(decibels, 0));
    for (int i = 0; i < count; i += vectorWidth) {
        if (decibels.mask != 0)
            level = levelsToGains(load(decibels, i));
        // The pan law's slope is continuous at the centre. A discontinuity would give a modulated pan
        // sidebands.
        const Floats balance = load(pan, i);
        const Floats centreProximity = hn::Max(splat(1.0F) - hn::Abs(balance), splat(0.0F));
        const Floats attenuatedGain = level * hn::Min(quinticFade(centreProximity), splat(1.0F));
        const auto isLeft = hn::Lt(balance, splat(0.0F));
        store(hn::IfThenElse(isLeft, level, attenuatedGain), left + i);
        store(hn::IfThenElse(isLeft, attenuatedGain, level), right + i);
    }
}

void fillExponential(float* out, float target, float distance, float octavesPerSample, int count) {
    Floats remaining = splat(distance) * exp2(makeIota(1) * splat(octavesPerSample));
    const Floats decayPerVector = exp2(splat(octavesPerSample * vectorWidth));
    for (int i = 0; i < count; i += vectorWidth, remaining = remaining * decayPerVector)
        store(splat(target) + remaining, out + i);
}

void fillLine(float* out, float first, float step, int count) {
    for (int i = 0; i < count; i += vectorWidth)
        store(hn::MulAdd(makeIota(i), splat(step), splat(first)), out + i);
}

float evaluateSpline(const float* points, double position) {
    const Position splitPosition = Position::fromCells(position);
    return hn::GetLane(
        SplineSegment::fromPoints(loadConsecutiveQuads(FloatTag(), points + splitPosition.cell))
            .evaluate(splat(static_cast<float>(splitPosition.fraction))));
}

void fillSpline(float* out, const float* points, double position, double step, int count) {
    const auto stride = static_cast<float>(step);
    if (stride > 0.9F) {
        for (int i = 0; i < count; ++i)
            out[i] = evaluateSpline(points, position + i * step);
        return;
    }
    // One vector of spline segments usually covers the whole control block.
    const int length =
        stride * (maxControlBlockSize - 1) < vectorWidth - 1.01F ? maxControlBlockSize : vectorWidth;
    for (int start = 0; start < count; start += length) {
        const Position first = Position::fromCells(position + start * step);
        const Quad coefficients =
            SplineSegment::fromPoints(loadConsecutiveQuads(FloatTag(), points + first.cell))
                .getCoefficients();
        const Floats fraction = splat(std::min(static_cast<float>(first.fraction), 0.9999999F));
        Floats index = makeIota(0);
        for (int i = start; i < std::min(start + length, count);
             i += vectorWidth, index = index + splat(vectorWidth)) {
            const Floats lanePosition = hn::MulAdd(index, splat(stride), fraction);
            const auto indices = hn::IndicesFromVec(FloatTag(), toSmallInt(hn::Floor(lanePosition)));
            const Floats t = lanePosition - hn::Floor(lanePosition);
            Floats value = hn::TableLookupLanes(coefficients[3], indices);
            for (int degree = 2; degree >= 0; --degree)
                value = hn::MulAdd(value, t, hn::TableLookupLanes(coefficients[degree], indices));
            store(value, out + i);
        }
    }
}

void readWarped(float* out, const float* values, const float* offsets, float amount, int count) {
    for (int start = 0; start < count; start += maxControlBlockSize) {
        HWY_ALIGN std::int32_t indices[maxControlBlockSize];
        for (int i = start; i < start + maxControlBlockSize; i += vectorWidth) {
            const Floats lanePosition = makeIota(i) + splat(amount) * load(offsets + i);
            hn::Store(toSmallInt(hn::Floor(lanePosition)), IntTag(), indices + (i - start));
            store(lanePosition - hn::Floor(lanePosition), out + i);
        }
        for (int i = start; i < start + maxControlBlockSize; i += vectorWidth) {
            const Quad neighbours =
                loadQuads(FloatTag(), [&](int lane) { return values + indices[i - start + lane]; });
            store(lerp(neighbours[0], neighbours[1], load(out + i)), out + i);
        }
    }
}

void saturate(float* values, int count) {
    for (int i = 0; i < count; i += vectorWidth)
        store(tanh(load(values + i)), values + i);
}

void multiply(float* values, SignalView gain, int count) {
    for (int i = 0; i < count; i += vectorWidth)
        store(load(values + i) * load(gain, i), values + i);
}

void addProduct(float* sum, const float* values, SignalView first, SignalView second, int count) {
    for (int i = 0; i < count; i += vectorWidth)
        store(hn::MulAdd(load(values + i) * load(first, i), load(second, i), load(sum + i)), sum + i);
}

/// Iterates backwards, so that `out` may alias a constant `base`.
void addRamped(float* out, SignalView base, SignalView source, const GainCurve& gain, int count) {
    const auto addWithAmount = [&](auto getAmount) HWY_ATTR {
        for (int i = (count - 1) / vectorWidth * vectorWidth; i >= 0; i -= vectorWidth)
            store(hn::MulAdd(load(source, i), getAmount(i), load(base, i)), out + i);
    };
    if (gain.start == gain.middle && gain.middle == gain.end)
        return addWithAmount([constantGain = gain.end](int /*index*/)
                                 HWY_ATTR { return splat(constantGain); });
    const GainParabola amount(gain, count);
    addWithAmount([&amount](int index) HWY_ATTR { return amount.evaluate(index); });
}

void addShifted(float* sum, const float* values, const GainCurve& shift, const GainCurve& gain, int count) {
    const GainParabola offset(shift, count);
    const GainParabola amount(gain, count);
    for (int i = 0; i < count; i += vectorWidth)
        store(hn::MulAdd(load(values + i) + offset.evaluate(i), amount.evaluate(i), load(sum + i)), sum + i);
}

void crossfade(float* values, const float* other, SignalView amount, int count) {
    for (int i = 0; i < count; i += vectorWidth) {
        const Floats weight = load(amount, i);
        store(hn::MulAdd(load(other + i), weight, load(values + i) * (splat(1.0F) - weight)), values + i);
    }
}

float computeMean(const float* values, int count) {
    Floats sum = splat(0.0F);
    for (int i = 0; i < count; i += vectorWidth)
        sum = sum + zeroPastEnd(load(values + i), i, count);
    return sumLanes(sum) / static_cast<float>(count);
}

float computeEnergy(const float* values, int count) {
    Floats sum = splat(0.0F);
    for (int i = 0; i < count; i += vectorWidth) {
        const Floats value = zeroPastEnd(load(values + i), i, count);
        sum = hn::MulAdd(value, value, sum);
    }
    return sumLanes(sum);
}

float computePeak(const float* values, int count) {
    Floats peaks = splat(0.0F);
    int i = 0;
    for (; i + vectorWidth <= count; i += vectorWidth)
        peaks = hn::Max(peaks, hn::Abs(load(values + i)));
    float peak = hn::GetLane(hn::MaxOfLanes(FloatTag(), peaks));
    for (; i < count; ++i)
        peak = std::max(peak, std::abs(values[i]));
    return peak;
}

void removeNonFinite(float* values, int count) {
    constexpr float maxMagnitude = 1e9F;
    int i = 0;
    for (; i + vectorWidth <= count; i += vectorWidth) {
        const Floats value = load(values + i);
        store(hn::IfThenElseZero(hn::Lt(hn::Abs(value), splat(maxMagnitude)), value), values + i);
    }
    for (; i < count; ++i)
        values[i] = std::abs(values[i]) < maxMagnitude ? values[i] : 0.0F;
}

} // namespace octadrift::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace octadrift {

HWY_EXPORT(computeChannelGains);
HWY_EXPORT(addRamped);

// clang-format off
OCTADRIFT_DISPATCH(float, levelToGain, (float decibels), (decibels))
OCTADRIFT_DISPATCH(void, fillExponential, (float* out, float target, float distance, float octavesPerSample, int count), (out, target, distance, octavesPerSample, count))
OCTADRIFT_DISPATCH(void, fillLine, (float* out, float first, float step, int count), (out, first, step, count))
OCTADRIFT_DISPATCH(void, fillSpline, (float* out, const float* points, double position, double step, int count), (out, points, position, step, count))
OCTADRIFT_DISPATCH(float, evaluateSpline, (const float* points, double position), (points, position))
OCTADRIFT_DISPATCH(void, readWarped, (float* out, const float* values, const float* offsets, float amount, int count), (out, values, offsets, amount, count))
OCTADRIFT_DISPATCH(void, saturate, (float* values, int count), (values, count))
OCTADRIFT_DISPATCH(void, multiply, (float* values, SignalView gain, int count), (values, gain, count))
OCTADRIFT_DISPATCH(void, addProduct, (float* sum, const float* values, SignalView first, SignalView second, int count), (sum, values, first, second, count))
OCTADRIFT_DISPATCH(void, addShifted, (float* sum, const float* values, const GainCurve& shift, const GainCurve& gain, int count), (sum, values, shift, gain, count))
OCTADRIFT_DISPATCH(void, crossfade, (float* values, const float* other, SignalView amount, int count), (values, other, amount, count))
OCTADRIFT_DISPATCH(float, computeMean, (const float* values, int count), (values, count))
OCTADRIFT_DISPATCH(float, computeEnergy, (const float* values, int count), (values, count))
OCTADRIFT_DISPATCH(float, computePeak, (const float* values, int count), (values, count))
OCTADRIFT_DISPATCH(void, removeNonFinite, (float* values, int count), (values, count))
// clang-format on

void Signal::setRamp(float from, float to, int count) {
    assert(count > 0 && isWithinControlBlock(0, count));
    if (from == to)
        return setConstant(to);
    const float step = (to - from) / static_cast<float>(count);
    fillLine(getVaryingWritePointer(), from + step, step, count);
    samples[count - 1] = to;
}

void Signal::add(const Signal& source, float amountFrom, float amountTo, int count) {
    assert(isWithinControlBlock(0, count));
    if (constant && source.constant && amountFrom == amountTo)
        return setConstant(samples[0] + source.samples[0] * amountTo);
    const SignalView base = getView();
    OCTADRIFT_KERNEL(addRamped)(getVaryingWritePointer(), base, source.getView(),
                                GainCurve::makeLinear(amountFrom, amountTo), count);
}

void computeChannelGains(const Signal& decibels, const Signal& pan, Signal& left, Signal& right, int count) {
    assert(isWithinControlBlock(0, count));
    const bool isConstant = decibels.isConstant() && pan.isConstant();
    OCTADRIFT_KERNEL(computeChannelGains)(decibels.getView(), pan.getView(), left.getWritePointer(isConstant),
                                          right.getWritePointer(isConstant),
                                          isConstant ? vectorPadding : count);
}

void addScaled(float* sum, const float* values, GainCurve gain, int count) {
    OCTADRIFT_KERNEL(addRamped)(sum, {sum, -1}, {values, -1}, gain, count);
}

} // namespace octadrift
#endif
