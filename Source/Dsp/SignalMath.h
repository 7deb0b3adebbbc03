#pragma once

#include "Dsp/Signal.h"

// Vectorised arithmetic on control blocks. Unless a comment says otherwise, buffers need `vectorPadding`.
namespace octadrift {

inline constexpr float silentDecibels = -60.0F;
inline constexpr float maxLevelDecibels = 12.0F;

/// Converts a level to a linear gain, which fades to zero over the 3 dB above `silentDecibels`.
float levelToGain(float decibels);

/// Computes each channel's linear gain from a level and a balance (`pan`, from -1 to 1).
void computeChannelGains(const Signal& decibels, const Signal& pan, Signal& left, Signal& right, int count);

/// out[i] = target + distance * 2^(octavesPerSample * (i + 1))
void fillExponential(float* out, float target, float distance, float octavesPerSample, int count);
/// out[i] = first + step * i
void fillLine(float* out, float first, float step, int count);

/// Samples the uniform cubic B-spline of `points`, from `position` (0 is the second point) in increments of
/// `step`. `points` needs padding too.
void fillSpline(float* out, const float* points, double position, double step, int count);
float evaluateSpline(const float* points, double position);

/// Reads `values` at i + amount * offsets[i], with linear interpolation. `count` must be a multiple of
/// `maxControlBlockSize`.
void readWarped(float* out, const float* values, const float* offsets, float amount, int count);

/// values = tanh(values)
void saturate(float* values, int count);

void multiply(float* values, SignalView gain, int count);
/// sum += values * first * second
void addProduct(float* sum, const float* values, SignalView first, SignalView second, int count);
/// sum += values * gain
void addScaled(float* sum, const float* values, GainCurve gain, int count);
/// sum += (values + shift) * gain
void addShifted(float* sum, const float* values, const GainCurve& shift, const GainCurve& gain, int count);
/// Interpolates `values` towards `other`. An `amount` of 0 or 1 gives one of them exactly.
void crossfade(float* values, const float* other, SignalView amount, int count);

float computeMean(const float* values, int count);
/// The sum of the squares.
float computeEnergy(const float* values, int count);
/// Needs no padding.
float computePeak(const float* values, int count);
/// Replaces infinities, NaNs and magnitudes of 1e9 or more with zero. Needs no padding.
void removeNonFinite(float* values, int count);

} // namespace octadrift
