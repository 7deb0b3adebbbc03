#include "Engine/Resonator/Resonator.h"

#include "Engine/Notes/NoteEvent.h"
#include "Engine/Resonator/Partials.h"

namespace octadrift {

ResonatorSettings ResonatorSettings::fromValues(const ModulatedValues& values, ResonatorKind kind,
                                                float notePitch) {
    return {.kind = kind,
            .seed = kind == ResonatorKind::seeded ? values.as<std::uint32_t>(Param::resonatorSeed) : 0,
            .pitch = notePitch + values[Param::resonatorTune],
            .decaySeconds = values[Param::resonatorDecay],
            .damping = values[Param::resonatorDamping],
            .stretch = values[Param::resonatorStretch],
            .position = values[Param::resonatorPosition],
            .drift = values[Param::resonatorDrift]};
}

ModeTuning ResonatorSettings::toTuning(double sampleRate) const {
    constexpr float minFrequencyHz = 8.0F;
    return {.sampleRate = static_cast<float>(sampleRate),
            .frequencyHz = std::max(static_cast<float>(toFrequencyHz(pitch)), minFrequencyHz),
            .decaySeconds = decaySeconds,
            .dampingExponent = 1.5F * damping,
            .stretchExponent = 1.0F + maxStretchExponent * stretch,
            .strikePosition = mixLinear(0.02F, 0.5F, position)};
}

void Resonator::clear() {
    settings = {};
    banks[0].clear();
    channelCount = 1;
    hasDrifted = false;
    limiter = {};
    mallet = {};
}

bool Resonator::advancePartials(const ResonatorSettings& newSettings, const ControlBlock& controlBlock) {
    constexpr double glideSeconds = 0.03;
    if (newSettings.kind != settings.kind || newSettings.seed != settings.seed) {
        targetPartials = makePartials(newSettings.kind, newSettings.seed);
        glideSecondsLeft =
            settings.kind == ResonatorKind::off ? controlBlock.getDurationSeconds() : glideSeconds;
    }
    if (glideSecondsLeft <= 0.0)
        return false;
    const auto fraction = static_cast<float>(controlBlock.getDurationSeconds() / glideSecondsLeft);
    glideSecondsLeft -= controlBlock.getDurationSeconds();
    if (glideSecondsLeft <= 0.0)
        partials = targetPartials;
    else
        for (const auto values : {&PartialSet::log2Ratios, &PartialSet::levels})
            for (int index = 0; index < maxPartialCount; ++index)
                (partials.*values)[index] =
                    mixLinear((partials.*values)[index], (targetPartials.*values)[index], fraction);
    return true;
}

void Resonator::enableRightChannel() {
    if (channelCount == 1)
        banks[1] = banks[0];
    channelCount = 2;
}

void Resonator::advanceLimiter(const ControlBlock& controlBlock, float decaySeconds) {
    if (const float gain = limiter.beginControlBlock(controlBlock, decaySeconds); gain < 1.0F)
        for (ModeBank& bank : banks)
            bank.scale(gain);
}

void Resonator::beginControlBlock(const ResonatorSettings& newSettings, const ControlBlock& controlBlock,
                                  const PartialDrift& drift, int keyNumber) {
    const bool isDrifting = newSettings.drift > 0.0F;
    if (!advancePartials(newSettings, controlBlock) && !isDrifting && newSettings == settings)
        return freeze(controlBlock);
    advanceLimiter(controlBlock, newSettings.decaySeconds);
    settings = newSettings;
    if (isDrifting) {
        enableRightChannel();
        hasDrifted = true;
    }
    ModeTuning tuning = settings.toTuning(controlBlock.sampleRate);
    ModeCoefficients coefficients;
    for (int channel = 0; channel < channelCount; ++channel) {
        if (isDrifting) {
            constexpr float maxDriftOctaves = 30.0F / 1200.0F, maxDriftDoublings = 1.5F;
            tuning.pitchDriftAmount = maxDriftOctaves * settings.drift;
            tuning.levelDriftAmount = maxDriftDoublings * settings.drift;
            tuning.pitchDrift = drift.getPitchCurves(channel, keyNumber);
            tuning.levelDrift = drift.getLevelCurves(channel, keyNumber);
        }
        if (channel == 0 || isDrifting)
            computeModeCoefficients(partials, tuning, coefficients);
        banks[channel].setTarget(coefficients, controlBlock.sampleCount);
    }
    impulseRms = coefficients.inputGain;
}

void Resonator::freeze(const ControlBlock& controlBlock) {
    advanceLimiter(controlBlock, settings.decaySeconds);
    for (ModeBank& bank : banks)
        bank.hold();
}

void Resonator::strike(float amount, float hardness, int delaySamples, double sampleRate) {
    constexpr float maxStrikeRms = 0.12F;
    constexpr double softestSeconds = 0.003, hardestSeconds = 0.0001;
    // A pulse as long as two periods would not excite the note.
    constexpr double maxPeriodFraction = 0.7;
    const double seconds = std::min(softestSeconds * std::pow(hardestSeconds / softestSeconds, hardness),
                                    maxPeriodFraction / toFrequencyHz(settings.pitch));
    const float rms = maxStrikeRms * amount;
    mallet.strike(rms / impulseRms, seconds * sampleRate, delaySamples);
    limiter.allowStrike(rms);
}

void Resonator::process(StereoSpan audio, int offset, int count) {
    if (audio[1] != nullptr)
        enableRightChannel();
    assert(getChannelCount(audio) == channelCount);
    limiter.processInput(audio, offset, count);
    mallet.addTo(audio, count);
    for (int channel = 0; channel < channelCount; ++channel)
        banks[channel].process(audio[channel], offset, count);
    limiter.processOutput(audio, offset, count);
}

} // namespace octadrift
