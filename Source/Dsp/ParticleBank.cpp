#include "Dsp/ParticleBank.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Dsp/ParticleBank.cpp"
#include <hwy/foreach_target.h>

#include "Dsp/Math-inl.h"

#include <cmath>

HWY_BEFORE_NAMESPACE();
namespace octadrift::HWY_NAMESPACE {

struct Complex {
    Floats re, im;

    HWY_INLINE Complex operator*(const Complex& other) const {
        return {hn::NegMulAdd(im, other.im, re * other.re), hn::MulAdd(im, other.re, re * other.im)};
    }
};

/// e^(2 pi i cycles), for `cycles` within ±1/2.
HWY_INLINE Complex computeRotation(Floats cycles) {
    const Floats halfSine = sinPi(cycles);
    const Floats doubled = halfSine + halfSine;
    return {hn::NegMulAdd(doubled, halfSine, splat(1.0F)), doubled * sinPi(splat(0.5F) - hn::Abs(cycles))};
}

/// Adds the particles from index `first`, one in each lane, to `sums`.
template <bool isGliding>
HWY_INLINE void renderParticleVector(ParticleBank::Lanes& lanes, int first, std::array<LaneSums, 2>& sums,
                                     int count) {
    using enum ParticleBank::Lanes::Variable;
    const auto read = [&](int variable) HWY_ATTR { return load(&lanes.values[variable][first]); };
    const auto computeCycles = [&](Floats time) HWY_ATTR {
        const Floats progress = clamp(time * read(inverseGlideTime), -1.0F, 1.0F);
        return hn::Min(read(startCycles) * uncheckedExp2(read(glideOctaves) * progress), splat(0.5F));
    };
    const Floats endAge = read(age) + splat(static_cast<float>(count));
    const Floats firstCycles = computeCycles(read(age));
    const Complex glide =
        computeRotation((computeCycles(endAge) - firstCycles) * splat(1.0F / static_cast<float>(count)));
    Complex pole = computeRotation(firstCycles) * Complex{read(radius), splat(0.0F)};
    Complex carrier{read(carrierRe), read(carrierIm)};
    Floats level = read(envelope);
    Floats attackProgress = read(age) * read(inverseAttack);
    Bits noise = hn::LoadU(BitsTag(), &lanes.noiseStates[first]);

    for (int i = 0; i < count; ++i) {
        // A linear congruential generator, with the constants of Numerical Recipes.
        noise = noise * splatBits(1664525U) + splatBits(1013904223U);
        carrier = {hn::NegMulAdd(carrier.im, pole.im,
                                 hn::MulAdd(carrier.re, pole.re, signedToFloat(noise) * read(noiseGain))),
                   hn::MulAdd(carrier.im, pole.re, carrier.re * pole.im)};
        if constexpr (isGliding)
            pole = pole * glide;

        // The pulse is (4 t (1 - t))^4 while t is from 0 to 1. `pulseGain` includes the factor 4^4.
        Floats pulse = hn::Max(hn::NegMulAdd(attackProgress, attackProgress, attackProgress), splat(0.0F));
        pulse = pulse * pulse;
        level = hn::MulAdd(level, read(envelopeRetention), pulse * pulse * read(pulseGain));
        attackProgress = attackProgress + read(inverseAttack);

        const Floats sample = level * carrier.re;
        for (int channel = 0; channel < 2; ++channel) {
            float* sum = sums[channel].getVector(i);
            store(hn::MulAdd(sample, read(leftGain + channel), first == 0 ? splat(0.0F) : load(sum)), sum);
        }
    }
    store(endAge, &lanes.values[age][first]);
    store(level, &lanes.values[envelope][first]);
    store(carrier.re, &lanes.values[carrierRe][first]);
    store(carrier.im, &lanes.values[carrierIm][first]);
    hn::StoreU(noise, BitsTag(), &lanes.noiseStates[first]);
}

void renderParticles(ParticleBank::Lanes& lanes, StereoBuffer& out, int count) {
    std::array<LaneSums, 2> sums;
    for (int first = 0; first < std::max(lanes.count, 1); first += vectorWidth) {
        if (hn::AllTrue(FloatTag(),
                        load(&lanes.values[ParticleBank::Lanes::glideOctaves][first]) == splat(0.0F)))
            renderParticleVector<false>(lanes, first, sums, count);
        else
            renderParticleVector<true>(lanes, first, sums, count);
    }
    for (int channel = 0; channel < 2; ++channel)
        sums[channel].reduceTo(out[channel].data(), count);
}

} // namespace octadrift::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace octadrift {

HWY_EXPORT(renderParticles);

namespace {

/// Returns the gain of uniform noise within ±1 that gives the real part of a filter with this pole the power
/// of a unit sine.
float computeCarrierNoiseGain(float radius, float angle) {
    const float squaredRadius = radius * radius;
    if (squaredRadius == 1.0F)
        return 0.0F;
    // The impulse response is radius^n cos(n angle). Its energy is half the sum of these two series.
    const float sine = std::sin(angle);
    const float loss = 1.0F - squaredRadius;
    const float oscillatingSum =
        (loss + 2.0F * squaredRadius * sine * sine) / (loss * loss + 4.0F * squaredRadius * sine * sine);
    constexpr float noisePower = 1.0F / 3.0F;
    return 1.0F / std::sqrt(noisePower * (1.0F / loss + oscillatingSum));
}

} // namespace

void ParticleBank::add(const Particle& particle) {
    if (lanes.count == capacity) {
        int soonestIndex = 0;
        for (int index = 1; index < capacity; ++index)
            if (getRemainingTime(index) < getRemainingTime(soonestIndex))
                soonestIndex = index;
        if (particle.delay + particle.length <= getRemainingTime(soonestIndex))
            return;
        remove(soonestIndex);
    }
    using enum Lanes::Variable;
    const int index = lanes.count++;
    const auto write = [&](int variable, float value) { lanes.values[variable][index] = value; };
    write(age, -particle.delay);
    write(length, particle.length);

    // The envelope's peak is near 1: the pulse's area if the decay is slow, and its height if it is fast.
    const float retention = std::exp(-1.0F / particle.decayTimeConstant);
    write(inverseAttack, 1.0F / particle.attack);
    write(envelopeRetention, retention);
    write(pulseGain, 256.0F * (1.0F - retention + retention / (particlePulseDutyCycle * particle.attack)));

    // The carrier's real part crosses zero where the attack starts, so that a low event has no click.
    const float angle = 2.0F * std::numbers::pi_v<float> * particle.startCyclesPerSample;
    const float poleRadius = std::exp(-std::numbers::pi_v<float> * particle.bandwidth);
    write(carrierRe, -std::sin(angle * (particle.delay + 1.0F)));
    write(carrierIm, -std::cos(angle * (particle.delay + 1.0F)));
    write(radius, poleRadius);
    write(noiseGain, 0x1p-31F * computeCarrierNoiseGain(poleRadius, angle));
    lanes.noiseStates[index] = particle.noiseKey;

    write(startCycles, particle.startCyclesPerSample);
    write(glideOctaves, particle.glideOctaves);
    write(inverseGlideTime, 1.0F / particle.glideTime);
    write(leftGain, particle.peakGains[0]);
    write(rightGain, particle.peakGains[1]);
}

void ParticleBank::remove(int index) {
    const int lastIndex = --lanes.count;
    for (std::array<float, capacity>& values : lanes.values) {
        values[index] = values[lastIndex];
        values[lastIndex] = 0.0F;
    }
    lanes.noiseStates[index] = lanes.noiseStates[lastIndex];
}

void ParticleBank::render(StereoBuffer& out, int count) {
    OCTADRIFT_KERNEL(renderParticles)(lanes, out, count);
    // The kernel also ages the unused lanes of its last vector.
    std::fill(lanes.values[Lanes::age].begin() + lanes.count, lanes.values[Lanes::age].end(), 0.0F);
    for (int index = lanes.count - 1; index >= 0; --index)
        if (getRemainingTime(index) <= 0.0F)
            remove(index);
}

} // namespace octadrift
#endif
