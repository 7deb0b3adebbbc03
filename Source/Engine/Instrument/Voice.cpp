#include "Engine/Instrument/Voice.h"

#include "Dsp/SignalMath.h"
#include "Model/Scale.h"
#include "Noise/Blend.h"

#include <cassert>

namespace octadrift {
namespace {

Envelope::Shape readEnvelopeShape(const ModulatedValues& values, Param attack) {
    // The decay, sustain and release parameters follow `attack` in that order.
    return {values[attack], values[attack + 1], values[attack + 2], values[attack + 3]};
}

/// Returns the transposition nearest to `semitones` that moves `note` to a key of the patch's scale.
float snapTransposition(float semitones, const Note& note, const Patch& patch) {
    const std::optional<float> pitch = snapToScale(patch, static_cast<float>(note.key.number) + semitones);
    return pitch ? *pitch - note.pitch : semitones;
}

} // namespace

void Voice::start(const StartOptions& options, const HeldKeys& keys, const ParameterValues& values) {
    glidePitch = options.startPitch;
    glideTo(options.note);
    expression.jumpTo(currentNote, keys, values);
    clock = options.clock;
    startDelaySamples = options.delaySamples;
    leadSamples = 0;
    usesLaneFade = false;
    isStarting = true;
    isStereo = false;
    modEnvelope.start(options.delaySamples, options.minGateSamples);
    lanes.stop();
    oscillators.start();
    particles.clear();
    filterStage.clear();
    gainStage.clear();
    ampEnvelope.start(options.delaySamples, options.minGateSamples);
}

void Voice::glideTo(const Note& note) {
    currentNote = note;
    hold = HoldState::key;
    expression.setKeyDown(true);
    glideSemitones = std::abs(note.pitch - glidePitch);
}

void Voice::setHold(HoldState state) {
    hold = state;
    if (state != HoldState::key)
        expression.setKeyDown(false);
    if (state == HoldState::none) {
        ampEnvelope.release();
        modEnvelope.release();
    }
}

void Voice::writeSources(ModulationSources& sources) const {
    sources.set(Source::env, modEnvelope.getValue(), modEnvelope.getValue());
    expression.writeSources(sources);
}

void Voice::render(const VoiceContext& context) {
    const ControlBlock& controlBlock = context.controlBlock;
    if (isStarting)
        expression.jumpTo(currentNote, context.keys, context.routing.getValues());
    else
        expression.advance(currentNote, context.keys, context.routing, controlBlock.smoothingRate);

    // Only routes read the sources. Without routes, skip the copy and the lanes, and advance only
    // `modEnvelope`.
    std::optional<ModulationSources> voiceSources;
    if (context.routing.getActiveRoutes().empty()) {
        lanes.stop();
        modEnvelope.render(readEnvelopeShape(context.routing.getValues(), Param::envAttack),
                           controlBlock.sampleRate, envSignal, controlBlock.sampleCount);
    } else {
        advanceModulators(context, voiceSources.emplace(context.sources));
    }

    const ModulationSources& sources = voiceSources ? *voiceSources : context.sources;
    const ModulatedValues values(context.routing, sources.current);
    advanceGlide(values[Param::glide], controlBlock);
    advanceAudioSources(context, values);
    advanceStages(context, sources, values);
    renderAudioSources(controlBlock.sampleCount);

    clock.advance(controlBlock);
    previousSampleCount = controlBlock.sampleCount;
    isStarting = false;
}

void Voice::advanceModulators(const VoiceContext& context, ModulationSources& sources) {
    const ControlBlock& controlBlock = context.controlBlock;
    writeSources(sources);
    lanes.advance(context.graph.perVoice | lanes.getHandoverLanes(context.routing.getValues()),
                  {context.routing,
                   context.graph,
                   controlBlock,
                   {controlBlock.song, controlBlock.free, clock},
                   context.triggers},
                  sources);
    modEnvelope.render(readEnvelopeShape({context.routing, sources.current}, Param::envAttack),
                       controlBlock.sampleRate, envSignal, controlBlock.sampleCount);
    sources.set(Source::env, modEnvelope.getValue(), modEnvelope.getValue());
    sources.signals[toIndex(Source::env)] = {&envSignal, &envSignal};
}

void Voice::advanceGlide(float glideSeconds, const ControlBlock& controlBlock) {
    const auto seconds = static_cast<float>(controlBlock.getDurationSeconds());
    // A glide no longer than the control block has a step of the full MIDI range, in semitones.
    const float maxStep = glideSeconds > seconds ? glideSemitones * seconds / glideSeconds : 128.0F;
    glidePitch = std::clamp(currentNote.pitch, glidePitch - maxStep, glidePitch + maxStep);
}

void Voice::advanceAudioSources(const VoiceContext& context, const ModulatedValues& values) {
    float transposition = values[Param::pitch];
    if (context.routing.isRouted(Param::pitch) && values.as<bool>(Param::pitchSnap))
        transposition = snapTransposition(transposition, currentNote, context.routing.getPatch());
    const float velocity = expression.getVelocity();
    const AudioSourceContext sourceContext{
        .controlBlock = context.controlBlock,
        .routing = context.routing,
        .graph = context.graph,
        .values = values,
        .clock = clock,
        .keyNumber = currentNote.key.number,
        .pitch = static_cast<double>(glidePitch) + expression.getBendSemitones() + transposition,
        .velocityGain = mixLinear(1.0F, velocity * velocity, values[Param::velocityAmount]),
        .isStarting = isStarting,
        .startDelaySamples = startDelaySamples};
    oscillators.advance(sourceContext, context.oscillatorState);
    advanceParticles(sourceContext);
    resonator.advance(sourceContext, context.partialDrift, velocity);
}

void Voice::advanceParticles(const AudioSourceContext& context) {
    if (!ParticleSource::isEnabled(context.routing))
        return particles.clear();
    particles.setGain(context.values[Param::particlesLevel], context.velocityGain,
                      context.controlBlock.sampleCount);
    particles.startEvents(
        ParticleSettings::forNote(context.values, context.keyNumber, static_cast<float>(context.pitch)),
        context.routing.getPatch(), context.controlBlock, clock.time.seconds,
        isStarting ? startDelaySamples : 0);
}

void Voice::advanceStages(const VoiceContext& context, const ModulationSources& sources,
                          const ModulatedValues& values) {
    const ControlBlock& controlBlock = context.controlBlock;
    const float keytrackOctaves =
        values[Param::filterKeytrack] * (glidePitch + expression.getBendSemitones() - middleC) / 12.0F;
    filterStage.advance(context.routing, sources, controlBlock, context.response,
                        {isStarting ? keytrackOctaves : previousKeytrackOctaves, keytrackOctaves});
    previousKeytrackOctaves = keytrackOctaves;
    gainStage.advance(context.routing, sources, controlBlock, GainStage::Output::stereo);
    ampEnvelope.render(readEnvelopeShape(values, Param::ampAttack), controlBlock.sampleRate, ampSignal,
                       controlBlock.sampleCount);
}

void Voice::renderAudioSources(int count) {
    // A voice never returns to mono, because the filter's left and right states may still differ.
    isStereo = isStereo || filterStage.isStereo() || oscillators.isStereo() || particles.isStereo() ||
               resonator.isStereo();
    for (int channel = 0; channel < (isStereo ? 2 : 1); ++channel)
        fillLine(audio[channel].data(), 0.0F, 0.0F, count);
    oscillators.render(getChannels(), count);
    particles.render(getChannels(), count);
    if (resonator.isRunning())
        resonator.process(getChannels(), count);
}

void Voice::filterAndMix(std::span<Voice* const> voices, const FilterMix& response, StereoSpan mix,
                         int count) {
    assert(voices.size() <= Filter::maxBatchSize);
    std::array<FilterStage::Pass, Filter::maxBatchSize> passes;
    std::ranges::transform(voices, passes.begin(), [](Voice* voice) {
        return FilterStage::Pass{&voice->filterStage, voice->getChannels()};
    });
    FilterStage::processBatch({passes.data(), voices.size()}, response, 0, count);
    for (const Voice* voice : voices)
        voice->addToMix(mix, count);
}

void Voice::addToMix(StereoSpan mix, int count) const {
    addProduct(mix[0], audio[0].data(), ampSignal.getView(), gainStage.getGain(0).getView(), count);
    addProduct(mix[1], audio[isStereo ? 1 : 0].data(), ampSignal.getView(), gainStage.getGain(1).getView(),
               count);
}

void Voice::renderFadeOut(const FilterMix& response, ControlBlock controlBlock, StereoSpan out, int length) {
    if (hasRendered()) {
        filterStage.freeze(previousSampleCount - 1);
        gainStage.freeze(previousSampleCount - 1);
        for (int chunkStart = 0; chunkStart < length; chunkStart += maxControlBlockSize) {
            const int count = std::min(maxControlBlockSize, length - chunkStart);
            float* gains = ampSignal.getVaryingWritePointer();
            for (int i = 0; i < maxControlBlockSize; ++i) {
                const float progress = static_cast<float>(chunkStart + i + 1) / static_cast<float>(length);
                gains[i] = ampEnvelope.getValue() * smoothstep(1.0F - progress);
            }
            oscillators.freeze();
            particles.freeze();
            controlBlock.sampleCount = count;
            resonator.freeze(controlBlock);
            renderAudioSources(count);
            filterAndMix(std::array{this}, response, {out[0] + chunkStart, out[1] + chunkStart}, count);
        }
    }
    ampEnvelope = {};
}

} // namespace octadrift
