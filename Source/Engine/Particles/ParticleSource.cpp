#include "Engine/Particles/ParticleSource.h"

#include "Dsp/SignalMath.h"

namespace octadrift {

bool ParticleSource::isEnabled(const Routing& routing) {
    return routing.getValues()[Param::particlesLevel] > silentDecibels ||
           routing.isRouted(Param::particlesLevel);
}

void ParticleSource::clear() {
    schedule.clear();
    if (isActive())
        bank.clear();
    previousGain.reset();
    hasPannedEvent = false;
}

void ParticleSource::setGain(float levelDb, float velocityGain, int sampleCount) {
    const float target = levelToGain(levelDb) * velocityGain;
    gain.setRamp(previousGain.value_or(target), target, sampleCount);
    previousGain = target;
}

void ParticleSource::startEvents(const ParticleSettings& settings, const Patch& patch,
                                 const ControlBlock& controlBlock, double seconds, int firstSample) {
    std::optional<float> peakGain;
    // `origin` is the time of the control block's first sample, on the same axis as `start` and `end`.
    const auto startRange = [&](double origin, double start, double end) {
        schedule.forEachEvent(settings, start, end, [&](double eventSeconds, std::uint32_t key) {
            if (!peakGain)
                peakGain = settings.computePeakGain();
            addEvent(ParticleSchedule::makeEvent(settings, patch, eventSeconds, key), settings, *peakGain,
                     static_cast<float>((eventSeconds - origin) * controlBlock.sampleRate),
                     static_cast<float>(controlBlock.sampleRate));
        });
    };
    const double startOffset = firstSample * controlBlock.samplePeriod;
    const double duration = controlBlock.getDurationSeconds();
    if (!controlBlock.renderLoop)
        return startRange(seconds, seconds + startOffset, seconds + duration);

    const auto [loopStart, loopLength] = *controlBlock.renderLoop;
    double origin = seconds - std::floor((seconds - loopStart) / loopLength) * loopLength;
    while (origin + duration > loopStart) {
        startRange(origin, std::max(origin + startOffset, loopStart),
                   std::min(origin + duration, loopStart + loopLength));
        origin -= loopLength;
    }
}

void ParticleSource::addEvent(const ParticleEvent& event, const ParticleSettings& settings, float peakGain,
                              float delaySamples, float sampleRate) {
    // The attack's sidebands reach 6 kHz, so those of a higher event would alias into the audible range.
    const float maxHz = std::min(18000.0F, 0.41F * sampleRate);
    constexpr float minHz = 16.0F;
    constexpr float minGlideSeconds = 0.01F;
    constexpr float minAttackSamples = 4.0F;
    if (event.frequencyHz < minHz || event.frequencyHz > maxHz)
        return;
    const float attackSamples = std::max(particleAttackSeconds * sampleRate, minAttackSamples);
    const float eventGain = peakGain * std::exp(event.levelDb * std::numbers::ln10_v<float> / 20.0F);
    const float cyclesPerSample = event.frequencyHz / sampleRate;
    bank.add({.delay = delaySamples,
              .length =
                  attackSamples + event.decaySeconds * sampleRate * (particleRangeDb + event.levelDb) / 60.0F,
              .attack = attackSamples,
              .decayTimeConstant = event.decaySeconds * sampleRate / std::log(1000.0F),
              .startCyclesPerSample = cyclesPerSample,
              .glideOctaves = settings.chirpOctaves > 0.0F
                                  ? std::min(settings.chirpOctaves, std::log2(maxHz / event.frequencyHz))
                                  : settings.chirpOctaves,
              .glideTime = std::max(event.decaySeconds, minGlideSeconds) * sampleRate,
              .bandwidth = settings.computeRelativeBandwidth() * cyclesPerSample,
              .peakGains = {eventGain * std::sqrt(1.0F - event.pan), eventGain * std::sqrt(1.0F + event.pan)},
              .noiseKey = event.noiseKey});
    hasPannedEvent = hasPannedEvent || event.pan != 0.0F;
}

void ParticleSource::render(StereoSpan audio, int count) {
    if (!isActive())
        return;
    StereoBuffer events;
    bank.render(events, count);
    for (int channel = 0; channel < getChannelCount(audio); ++channel)
        addProduct(audio[channel], events[channel].data(), gain.getView(), unity, count);
}

} // namespace octadrift
