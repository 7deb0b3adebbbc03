#include "Engine/Effect/Bed.h"

#include "Dsp/EnvelopeFollower.h"
#include "Dsp/SignalMath.h"
#include "Noise/Blend.h"

namespace octadrift {
namespace {

constexpr double fadeInSeconds = 0.008;
constexpr double fadeOutSeconds = 0.3;

OscillatorSettings readBedSettings(const ModulatedValues& values) {
    OscillatorSettings settings = OscillatorSettings::fromValues(values, Generator::bed);
    settings.frequency = values[Param::bedPitch];
    return settings;
}

OscillatorSettings readUnmodulatedBedSettings(const Routing& routing) {
    ParameterValues values = routing.getPatch().values;
    for (const Routing::ActiveRoute& route : routing.getActiveRoutes())
        values[route.target] = routing.getSteadyStateValue(route.target);
    return readBedSettings(values);
}

} // namespace

Bed::Bed() {
    FilterResponse& highPass = cuts[0].response;
    highPass.dry.setConstant(1.0F);
    highPass.band.setConstant(-1.0F);
    highPass.low.setConstant(-1.0F);
    cuts[1].response.low.setConstant(1.0F);
}

void Bed::clear() {
    for (CutFilter& cut : cuts)
        cut.filter.clear();
    oscillator.stop();
    active = false;
}

bool Bed::beginControlBlock(const ModuleContext& context) {
    const Routing& routing = context.routing;
    const ControlBlock& controlBlock = context.controlBlock;
    const ModulatedValues values = context.getValues();
    const bool shouldPlay = controlBlock.isPlaying || hasInput;
    const bool isOn = values[Param::bedLevel] > silentDecibels;
    const auto step = static_cast<float>(controlBlock.getDurationSeconds() /
                                         (shouldPlay ? fadeInSeconds : -fadeOutSeconds));
    fadeGain = controlBlock.isFirst || isSwitchedOff ? (shouldPlay ? 1.0F : 0.0F)
                                                     : std::clamp(fadeGain + step, 0.0F, 1.0F);
    const bool isRinging = active && (oscillator.isActive() || !cuts[0].filter.isSilent());
    isSwitchedOff = !isOn && !isRinging && !routing.isRouted(Param::bedLevel);
    if ((!isOn || fadeGain == 0.0F) && !isRinging) {
        clear();
        return false;
    }

    if (controlBlock.hasPatchChanged || !active)
        unmodulatedSettings = readUnmodulatedBedSettings(routing);
    OscillatorSettings settings = readBedSettings(values);
    // Keep the gain above 0, which would stop the oscillator and lose its alignment with the song.
    const float followGain = std::max(
        computeFollowGain(values[Param::bedFollow], context.sources.current[toIndex(Source::follower)]),
        1e-9F);
    settings.gain = levelToGain(values[Param::bedLevel]) * followGain * smoothstep(fadeGain);
    oscillator.render(settings, unmodulatedSettings, controlBlock, audio);

    Signal cutoff;
    const Signal resonance;
    for (int index = 0; index < 2; ++index) {
        CutFilter& cut = cuts[index];
        const float log2Cutoff = std::log2(values[index == 0 ? Param::bedLowCut : Param::bedHighCut]);
        cutoff.setRamp(active ? cut.log2Cutoff : log2Cutoff, log2Cutoff, controlBlock.sampleCount);
        cut.log2Cutoff = log2Cutoff;
        cut.tuning.update(cutoff, resonance, controlBlock.sampleRate, controlBlock.sampleCount);
        cut.filter.process({audio[0].data(), audio[1].data()}, {&cut.tuning, &cut.tuning}, cut.response, 0,
                           controlBlock.sampleCount);
    }
    active = true;
    return true;
}

double Bed::getTailSeconds() const {
    return active ? fadeOutSeconds + Filter::maxTailSeconds : 0.0;
}

void Bed::process(StereoSpan out, int offset, int count) {
    for (int channel = 0; channel < getChannelCount(out); ++channel)
        addProduct(out[channel], audio[channel].data() + offset, unity, unity, count);
}

} // namespace octadrift
