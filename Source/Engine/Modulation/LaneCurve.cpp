#include "Engine/Modulation/LaneCurve.h"

#include "Dsp/SignalMath.h"
#include "Engine/Modulation/Sparsity.h"
#include "Model/LaneQueries.h"
#include "Model/Sync.h"
#include "Noise/Blend.h"
#include "Noise/Hash.h"

namespace octadrift {
namespace {

/// Octaves after the first fade out between these speeds, in cells per second.
constexpr double laneOctaveFadeStart = 250.0;
constexpr double laneOctaveFadeEnd = 500.0;

/// Above this drive, tanh would reduce the slope of a lane that has a SlopeTarget.
constexpr double maxSlopeDrive = 0.35;

/// The lane's clock is in beats if the lane is synced, and otherwise in seconds.
double getLaneClock(const LaneSettings& settings, const TransportPosition& time) {
    if (settings.loopStartSeconds)
        return *settings.loopStartSeconds + (time.beats - settings.loopStartBeats) / settings.beatsPerSecond;
    return settings.isSynced ? time.beats : time.seconds;
}

/// The loop, in the units of the lane's clock. `loopCrossfadeStart` is relative to `start`.
struct LoopSpan {
    double start, length, loopCrossfadeStart;

    explicit LoopSpan(const LaneSettings& settings) {
        const double perBeat = settings.isSynced ? 1.0 : 1.0 / settings.beatsPerSecond;
        start = settings.loopStartSeconds.value_or(settings.loopStartBeats * perBeat);
        length = settings.loopBeats * perBeat;
        loopCrossfadeStart = length - std::min(std::max(length / 8.0, 1.0 / settings.speed), length / 2.0);
    }

    /// Any `clock` before the loop belongs to pass 0.
    [[nodiscard]] std::int64_t getPassIndex(double clock) const {
        return length > 0.0 ? std::max<std::int64_t>(floorToInt((clock - start) / length), 0) : 0;
    }
    [[nodiscard]] double wrapToFirstPass(double clock, std::int64_t pass) const {
        return clock - static_cast<double>(pass) * length;
    }
};

/// A lane is the blend of the noise that all its variants share and the noise that is its own.
enum class NoisePart : std::uint8_t { shared, own };

Field makeLaneField(const LaneSettings& settings, int channel, std::int64_t pass,
                    NoisePart part = NoisePart::shared) {
    NoiseSettings noise = channel == 0 ? settings.noise.getLeftChannel() : settings.noise;
    noise.row += static_cast<double>(pass) * settings.mutate * settings.mutate;
    if (part == NoisePart::own)
        noise.seed = hash::deriveKey(hash::mix(noise.seed), seedCount + settings.variant);
    return Field(
        noise, OctaveFade::fromSpeeds(laneOctaveFadeStart, laneOctaveFadeEnd, settings.getCellsPerSecond()));
}

/// With these weights, two variants correlate by 1 minus Variation.
PowerBlend getVariationWeights(const LaneSettings& settings) {
    return {std::sqrt(1.0F - settings.variation), std::sqrt(settings.variation)};
}

Sparsity makeSparsity(const LaneSettings& settings, int channel) {
    const auto [shared, own] = getVariationWeights(settings);
    return {makeLaneField(settings, channel, 0)
                .computeDistribution()
                .computeSum(shared * shared * shared + own * own * own,
                            shared * shared * shared * shared + own * own * own * own),
            settings.sparsity, settings.isUnipolar};
}

double computeSlopePerDrive(const LaneSettings& settings, const SlopeTarget& target, const Field& field) {
    constexpr double slopeAlongMorph = 3.4; // The 95th percentile, per row.
    const double slope = field.getSlope95() * std::hypot(settings.getCellsPerSecond(), target.offsetRate);
    return std::hypot(slope, slopeAlongMorph * target.morphRate);
}

/// Evenly spaced values.
struct Ramp {
    double first, step;
    [[nodiscard]] double at(int index) const { return first + step * index; }

    /// `count` values after `previous`, ending on `last`.
    static Ramp fromEndpoints(double previous, double last, int count) {
        const double step = (last - previous) / count;
        return {previous + step, step};
    }
};

/// Gradient noise is zero on its lattice, so a fractal that folds it dips there for every seed. Each
/// variant's own part then runs up to 7% faster, which keeps those dips from correlating the variants.
double getOwnSpeedFactor(const LaneSettings& settings) {
    const bool isGradientNoise = settings.noise.kind <= Kind::openSimplex;
    if (!isGradientNoise || settings.noise.fractal == Fractal::fbm)
        return 1.0;
    return 1.0 + (32 + settings.variant * 157 % 251) / 4096.0;
}

void readNoisePart(const LaneCurve& curve, Field field, double speedFactor, Ramp clock, Ramp offset,
                   int octave, float* out, int count) {
    const LaneSettings& settings = curve.settings;

    const double drive =
        settings.slope
            ? std::min(settings.slope->perSecond / computeSlopePerDrive(settings, *settings.slope, field),
                       maxSlopeDrive)
            : laneDrive;
    if (octave >= 0)
        field.soloOctave(octave);
    field.applyGain(static_cast<float>(drive));

    PerOctave<Line> lines =
        field.getOctaveLines({Position::fromCells(clock.first * settings.speed + offset.first),
                              clock.step * settings.speed + offset.step});
    for (int k = 0; k < field.getOctaveCount(); ++k)
        lines[k].start = lines[k].start + curve.octaveOffsets[k];
    if (speedFactor != 1.0)
        for (Line& line : std::span(lines).first(field.getOctaveCount()))
            line = {line.start.scaled(speedFactor) + 0.0, line.step * speedFactor};
    field.read(lines, out, count);
}

/// Reads up to `maxRun` points of the unlooped noise of one pass, scaled by the drive but not yet saturated.
void readPass(const LaneCurve& curve, Ramp clock, Ramp offset, std::int64_t pass, int channel, int octave,
              float* out, int count) {
    readNoisePart(curve, makeLaneField(curve.settings, channel, pass), 1.0, clock, offset, octave, out,
                  count);
    if (curve.settings.variation == 0.0F)
        return;
    std::array<float, maxRun + vectorPadding> own;
    readNoisePart(curve, makeLaneField(curve.settings, channel, pass, NoisePart::own),
                  getOwnSpeedFactor(curve.settings), clock, offset, octave, own.data(), count);
    const PowerBlend weights = getVariationWeights(curve.settings);
    for (int i = 0; i < count; ++i)
        out[i] = weights.from * out[i] + weights.to * own[i];
}

/// Reads the noise through the loop, crossfading the end of each pass into the next.
void readLooped(const LaneCurve& curve, Ramp clock, Ramp offset, int channel, int octave, float* out,
                int count) {
    const LoopSpan loopSpan(curve.settings);
    for (int readCount = 0; readCount < count;) {
        const std::int64_t pass = loopSpan.getPassIndex(clock.at(readCount));
        int length = std::min(count - readCount, maxRun);
        while (loopSpan.getPassIndex(clock.at(readCount + length - 1)) != pass)
            --length;
        const Ramp passClock{loopSpan.wrapToFirstPass(clock.at(readCount), pass), clock.step};
        const Ramp passOffset{offset.at(readCount), offset.step};
        readPass(curve, passClock, passOffset, pass, channel, octave, out + readCount, length);

        if (loopSpan.length > 0.0 && std::max(passClock.first, passClock.at(length - 1)) >
                                         loopSpan.start + loopSpan.loopCrossfadeStart) {
            std::array<float, maxRun + vectorPadding> next;
            readPass(curve, {passClock.first - loopSpan.length, passClock.step}, passOffset, pass + 1,
                     channel, octave, next.data(), length);
            for (int i = 0; i < length; ++i) {
                const PowerBlend loopCrossfade = PowerBlend::fromLoopCrossfade(
                    (passClock.at(i) - loopSpan.start - loopSpan.loopCrossfadeStart) /
                    (loopSpan.length - loopSpan.loopCrossfadeStart));
                out[readCount + i] = loopCrossfade.from * out[readCount + i] + loopCrossfade.to * next[i];
            }
        }
        readCount += length;
    }
}

/// Before a loop that has `loopStartSeconds`, the lane's clock is still song seconds. Crossfades from that
/// curve to the looped one in `out`, over the length of one loop crossfade.
void blendLoopLeadIn(const LaneCurve& curve, Ramp clock, Ramp seconds, Ramp offset, int channel, int octave,
                     float* out, int count) {
    const LoopSpan loopSpan(curve.settings);
    for (int readCount = 0; readCount < count; readCount += maxRun) {
        const int length = std::min(count - readCount, maxRun);
        std::array<float, maxRun + vectorPadding> unlooped;
        readPass(curve, {seconds.at(readCount), seconds.step}, {offset.at(readCount), offset.step}, 0,
                 channel, octave, unlooped.data(), length);
        for (int i = 0; i < length; ++i) {
            const double progress = 1.0 + (clock.at(readCount + i) - loopSpan.start) /
                                              (loopSpan.length - loopSpan.loopCrossfadeStart);
            out[readCount + i] =
                mixLinear(unlooped[i], out[readCount + i], static_cast<float>(smoothstep(progress)));
        }
    }
}

void fitToCorridor(const LaneSettings& settings, Ramp beats, double beatsPerSecond, float* values,
                   int count) {
    constexpr double stepSeconds = 0.0015; // The spline lengthens the transition further.
    // With a SlopeTarget, only the corridor's width applies, and its centre is ignored.
    const float centreWeight = settings.slope ? 0.0F : 0.5F;
    for (int readCount = 0; readCount < count; readCount += maxRun) {
        const int length = std::min(count - readCount, maxRun);
        std::array<float, maxRun> low, high;
        settings.corridor.read(beats.at(readCount), beats.step, stepSeconds * beatsPerSecond, low.data(),
                               high.data(), length);
        for (int i = 0; i < length; ++i)
            values[readCount + i] =
                centreWeight * (low[i] + high[i]) + 0.5F * (high[i] - low[i]) * values[readCount + i];
    }
}

void quantise(float* values, int levels, int count) {
    const float perUnit = 0.5F * static_cast<float>(levels - 1);
    for (int i = 0; i < count; ++i)
        values[i] = static_cast<float>(floorToInt((values[i] + 1.0F) * perUnit + 0.5F)) / perUnit - 1.0F;
}

} // namespace

LaneSettings LaneSettings::fromValues(const ModulatedValues& values, int lane,
                                      const TransportPosition& position, int note) {
    const auto getParam = [lane](LaneKey key) { return getLaneParam(lane, key); };
    const double syncBeats = syncChoices[values.as<std::size_t>(getParam(LaneKey::sync))].beats;
    LaneSettings settings;
    settings.noise = readNoiseSettings(values, getLaneGenerator(lane));
    settings.mode = values.as<LaneMode>(getParam(LaneKey::mode));
    settings.isSynced = syncBeats > 0.0;
    settings.speed = settings.isSynced ? 1.0 / syncBeats : values[getParam(LaneKey::rate)];
    settings.beatsPerSecond = position.beatsPerSecond;
    settings.depth = values[getParam(LaneKey::depth)];
    settings.isUnipolar = values.as<bool>(getParam(LaneKey::polarity));
    settings.steps = values.as<int>(getParam(LaneKey::steps));
    settings.sparsity = values[getParam(LaneKey::sparsity)];
    settings.variation = values[getParam(LaneKey::variation)];
    if (settings.variation > 0.0F)
        settings.variant = values.as<std::uint32_t>(getParam(LaneKey::variant));
    if (settings.mode == LaneMode::note)
        settings.noise.seed = hash::deriveKey(settings.noise.seed, note);
    if (settings.mode == LaneMode::song && values[getParam(LaneKey::loop)] > 0.0F) {
        settings.loopBeats = values[getParam(LaneKey::loop)];
        settings.loopStartBeats = values[getParam(LaneKey::loopStart)];
        settings.mutate = values[getParam(LaneKey::mutate)];
        const float bpm = values[getParam(LaneKey::loopTempo)];
        if (!settings.isSynced && !position.hasConstantTempo())
            settings.loopStartSeconds =
                settings.loopStartBeats * 60.0 / (bpm > 0.0F ? bpm : values[Param::tempo]);
    }
    return settings;
}

bool LaneSettings::hasSameIdentity(const LaneSettings& other) const {
    // A tempo step shifts a loop in Hz along its curve. A tempo ramp changes only its speed.
    const bool keepsPosition = loopStartSeconds ? std::abs(beatsPerSecond / other.beatsPerSecond - 1.0) < 0.01
                                                : !loopsInSeconds() || beatsPerSecond == other.beatsPerSecond;
    return noise.hasSameIdentity(other.noise) && loopBeats == other.loopBeats &&
           loopStartBeats == other.loopStartBeats && isUnipolar == other.isUnipolar &&
           loopStartSeconds == other.loopStartSeconds && keepsPosition && variant == other.variant &&
           pinClock.syncBeats == other.pinClock.syncBeats;
}

bool LaneSettings::hasSameRate(const LaneSettings& other) const {
    return isSynced == other.isSynced && speed == other.speed && pinClock.rateHz == other.pinClock.rateHz &&
           noise.getFrequencyRatio() == other.noise.getFrequencyRatio();
}

void LaneSettings::applyPinsAndHold(const Patch& patch, int lane, const std::optional<Trigger>& trigger) {
    if (!patch.pins[lane].empty())
        corridor = {patch.pins[lane], patch.values[getLaneParam(lane, LaneKey::pinLoop)]};
    if (hasPinRate(patch, lane)) {
        pinClock.syncBeats =
            syncChoices[patch.values.as<std::size_t>(getLaneParam(lane, LaneKey::pinSync))].beats;
        pinClock.rateHz = pinClock.syncBeats > 0.0 ? 0.0 : patch.values[getLaneParam(lane, LaneKey::pinRate)];
    }
    if (!patch.values.as<bool>(getLaneParam(lane, LaneKey::trigger)))
        return;
    if (!trigger) {
        corridor = corridor.withLastPinOnly();
        pinClock = {};
    } else if (patch.values.as<bool>(getLaneParam(lane, LaneKey::hold))) {
        heldNoise = trigger->noise;
    }
}

TransportPosition LaneCurve::getCorridorPosition(const LanePoint& point) const {
    const auto [syncBeats, rateHz] = settings.pinClock;
    if (!settings.pinClock.isRunning())
        return {point.pinSeconds, point.pinBeat, settings.beatsPerSecond};
    const double passes =
        syncBeats > 0.0 ? point.pinBeat / syncBeats : point.pinSeconds * rateHz + pinPassOffset;
    const double passBeats = settings.corridor.getLoopLength();
    return {point.pinSeconds, passes * passBeats,
            (syncBeats > 0.0 ? settings.beatsPerSecond / syncBeats : rateHz) * passBeats};
}

void LaneCurve::readNoise(LanePoint from, LanePoint to, int channel, float* out, int count,
                          int octave) const {
    const auto makeRamp = [count](double previous, double last) {
        return Ramp::fromEndpoints(previous, last, count);
    };
    const Ramp clock = makeRamp(getLaneClock(settings, from.time), getLaneClock(settings, to.time));
    const Ramp offset = makeRamp(from.offset, to.offset);
    readLooped(*this, clock, offset, channel, octave, out, count);
    if (settings.loopStartSeconds && clock.first < *settings.loopStartSeconds)
        blendLoopLeadIn(*this, clock, makeRamp(from.time.seconds, to.time.seconds), offset, channel, octave,
                        out, count);
    saturate(out, count);
}

void LaneCurve::read(LanePoint from, LanePoint to, int channel, float* out, int count, int octave) const {
    if (settings.heldNoise)
        std::fill_n(out, count, (*settings.heldNoise)[channel]);
    else
        readNoise(from, to, channel, out, count, octave);
    if (settings.sparsity > 0.0F && octave < 0)
        makeSparsity(settings, channel).apply(out, count);
    if (!settings.corridor.isEmpty()) {
        const TransportPosition end = getCorridorPosition(to);
        fitToCorridor(settings, Ramp::fromEndpoints(getCorridorPosition(from).beats, end.beats, count),
                      end.beatsPerSecond, out, count);
    }
    if (settings.steps > 1 && octave < 0)
        quantise(out, settings.steps, count);
    if (settings.isUnipolar || settings.depth != 1.0F) {
        const float half = 0.5F * settings.depth;
        for (int i = 0; i < count; ++i)
            out[i] = settings.isUnipolar ? (out[i] + 1.0F) * half : out[i] * settings.depth;
    }
}

LaneCurve LaneCurve::continueWithSettings(const LaneSettings& next, LanePoint point) const {
    LaneCurve continued{next, octaveOffsets, pinPassOffset};
    if (settings.hasSameRate(next))
        return continued;

    const bool keepsPinPhase = settings.pinClock.rateHz > 0.0 && next.pinClock.rateHz > 0.0;
    continued.pinPassOffset =
        keepsPinPhase ? pinPassOffset + point.pinSeconds * (settings.pinClock.rateHz - next.pinClock.rateHz)
                      : 0.0;
    const auto getFirstOctavePosition = [&point](const LaneSettings& laneSettings) {
        const LoopSpan loopSpan(laneSettings);
        const double clock = getLaneClock(laneSettings, point.time);
        return loopSpan.wrapToFirstPass(clock, loopSpan.getPassIndex(clock)) * laneSettings.speed +
               point.offset;
    };
    double oldRatio = 1.0;
    double newRatio = 1.0;
    for (int k = 0; k < maxOctaves; ++k) {
        const bool staysActive = k == 0 || std::max(oldRatio * settings.getCellsPerSecond(),
                                                    newRatio * next.getCellsPerSecond()) < laneOctaveFadeEnd;
        continued.octaveOffsets[k] = staysActive
                                         ? octaveOffsets[k] + getFirstOctavePosition(settings) * oldRatio -
                                               getFirstOctavePosition(next) * newRatio
                                         : 0.0;
        oldRatio *= settings.noise.getFrequencyRatio();
        newRatio *= next.noise.getFrequencyRatio();
    }
    return continued;
}

double LaneCurve::computeRmsSlope() const {
    constexpr double saturationGain = 0.8;
    const double amplitude = saturationGain * laneDrive * settings.depth * (settings.isUnipolar ? 0.5 : 1.0);
    return amplitude * makeLaneField(settings, 0, 0).getSlope95() / gaussianPercentileRatio *
           settings.getCellsPerSecond();
}

double LaneCurve::getAchievableSlope(const SlopeTarget& target) const {
    return std::min(target.perSecond,
                    maxSlopeDrive * computeSlopePerDrive(settings, target, makeLaneField(settings, 0, 0)));
}

} // namespace octadrift
