#include "Offline/RenderPass.h"

#include "Engine/Particles/ParticleSettings.h"
#include "Engine/Rack/Delay.h"
#include "Model/UserError.h"
#include "Offline/MultichannelRenderer.h"
#include "Offline/SeamlessLoop.h"

namespace octadrift {
namespace {

constexpr double maxPreRollSeconds = 30.0;
/// A hosted plug-in's own report of its tail is not reliable.
constexpr double assumedHostedTailSeconds = 15.0;

/// Estimates the time that the particles, resonator, delay and reverb take to decay by 90 dB at their
/// unmodulated settings.
double estimateTailSeconds(const RenderSettings& settings) {
    const Patch& patch = settings.document.patch;
    const Routing routing(patch);
    const auto isAudible = [&](Section section, Param mix) {
        return patch.isSectionEnabled(section) && (routing.getSteadyStateValue(mix) > 0.0F ||
                                                   std::ranges::any_of(routing.getRoutesTo(mix),
                                                                       [](const Routing::ActiveRoute& route) {
                                                                           return !isMacro(route.source);
                                                                       }) ||
                                                   std::ranges::count(settings.ramps, mix, &Ramp::id) > 0);
    };
    double seconds = settings.usesHostedPlugin() ? assumedHostedTailSeconds : 0.0;
    if (patch.isSectionEnabled(Section::particles))
        seconds += maxParticleSeconds;
    if (isAudible(Section::resonator, Param::resonatorMix))
        seconds += 1.5 * routing.getSteadyStateValue(Param::resonatorDecay);
    if (isAudible(Section::reverb, Param::reverbMix))
        seconds += 1.5 * routing.getSteadyStateValue(Param::reverbDecay);
    if (isAudible(Section::delay, Param::delayMix))
        seconds +=
            Delay::computeDelaySeconds(ModulatedValues(routing, SourceValues{}),
                                       settings.tempoMap.getPositionAt(0.0).beatsPerSecond) *
            (1.0 - 4.5 / std::log10(std::max(routing.getSteadyStateValue(Param::delayFeedback), 1e-3F)));
    return seconds;
}

/// True if a loop must restart its notes in every cycle, because they end or decay to silence.
bool isRetriggeredEachCycle(const RenderJob& job) {
    const Patch& patch = job.settings.document.patch;
    const bool isOnlyStruck =
        patch.isSectionEnabled(Section::resonator) && patch.values[Param::resonatorStrike] > 0.0F &&
        std::ranges::none_of(voiceSourceSections,
                             [&patch](Section source) { return patch.isSectionEnabled(source); });
    const bool decaysToSilence = patch.values[Param::ampSustain] == 0.0F || isOnlyStruck;
    return job.sequence || job.holdSeconds ||
           (!job.notes.empty() && decaysToSilence && !patch.values.as<bool>(Param::notes));
}

/// Returns the time to render before a loop, so that held notes settle and earlier cycles' tails overlap its
/// start.
double computePreRollSeconds(const RenderJob& job) {
    const ParameterValues& values = job.settings.document.patch.values;
    const double settleSeconds = 0.25 + std::max(values[Param::ampAttack] + values[Param::ampDecay],
                                                 values[Param::envAttack] + values[Param::envDecay]);
    double noteSeconds = settleSeconds;
    if (job.sequence)
        noteSeconds = std::min(job.sequence->lengthSeconds + values[Param::ampRelease], maxPreRollSeconds);
    else if (isRetriggeredEachCycle(job))
        noteSeconds += values[Param::ampRelease];
    return noteSeconds + std::min(estimateTailSeconds(job.settings), maxPreRollSeconds);
}

/// Returns the hold time, shortened if the note decays to silence sooner, so that it does not extend the
/// file.
double computeHoldSeconds(const RenderJob& job) {
    const Patch& patch = job.settings.document.patch;
    const Routing routing(patch);
    const auto modulatesAmp = [](const Routing::ActiveRoute& route) {
        return !isMacro(route.source) && getParameterSpec(route.target).section == Section::amp;
    };
    const bool decaysToSilence = routing.getSteadyStateValue(Param::ampSustain) == 0.0F &&
                                 !patch.values.as<bool>(Param::notes) && job.settings.ramps.empty() &&
                                 std::ranges::none_of(routing.getActiveRoutes(), modulatesAmp);
    const double holdSeconds = job.holdSeconds.value_or(0.0);
    return decaysToSilence
               ? std::min(holdSeconds, routing.getSteadyStateValue(Param::ampAttack) +
                                           2.0 * routing.getSteadyStateValue(Param::ampDecay) + 0.1)
               : holdSeconds;
}

/// Combines the job's notes and MIDI sequence. For a loop, `startSeconds` is the negative pre-roll start.
NoteInput makeNoteInput(const RenderJob& job, double startSeconds, double lengthSeconds) {
    const bool isRetriggered = job.isLoop && isRetriggeredEachCycle(job);
    NoteInput noteInput;
    const auto noteSequence = std::make_shared<MidiSequence>();
    if (isRetriggered)
        for (const int note : job.notes)
            noteSequence->messages.push_back(
                {0.0, {MidiMessage::noteOn, static_cast<std::uint8_t>(note), 100}});
    if (job.holdSeconds)
        for (const int note : job.notes)
            noteSequence->messages.push_back(
                {computeHoldSeconds(job), {MidiMessage::noteOff, static_cast<std::uint8_t>(note), 0}});
    if (!job.isLoop)
        std::ranges::transform(job.notes, std::back_inserter(noteInput.heldNotes), makeHeldNote);
    else if (!isRetriggered)
        noteInput.heldNotes = makeLoopedNotes(job.settings.document.patch, job.notes, lengthSeconds);

    MessageGenerator allMessages = makeMessageGenerator(noteSequence);
    if (job.sequence)
        allMessages = mergeMessages(allMessages, makeMessageGenerator(job.sequence));
    noteInput.nextMessage =
        isRetriggered ? makeLoopedMessages(allMessages, startSeconds, lengthSeconds) : allMessages;
    return noteInput;
}

/// One render of a job from its first sample to its last. Call either `renderLoop` or `renderOnce`.
class RenderPass {
public:
    RenderPass(const RenderJob& renderJob, const AudioSink& output, const ProgressCallback& reportProgress)
        : job(renderJob), settings(renderJob.settings), sink(output), progress(reportProgress),
          length(computeRenderLength(job)),
          loopCrossfadeLength(job.isLoop ? std::min(length / 2, settings.toSamples(1.0)) : 0),
          firstSample(job.isLoop ? -loopCrossfadeLength - settings.toSamples(computePreRollSeconds(job)) : 0),
          renderer(job, makeNoteInput(job, toSeconds(firstSample), toSeconds(length)), firstSample, length,
                   progress) {}

    void renderLoop() {
        while (renderer.getPosition() < -loopCrossfadeLength)
            renderNextBlock(-loopCrossfadeLength);
        const juce::AudioBuffer<float> preRoll = renderToBuffer(0);
        renderUntil(length - loopCrossfadeLength);
        juce::AudioBuffer<float> loopEnd = renderToBuffer(length);
        applyLoopCrossfade(loopEnd, preRoll, settings.sampleRate);
        writeToSink(loopEnd);
    }

    void renderOnce() {
        const Patch& patch = settings.document.patch;
        const bool hasMelody = patch.values.as<bool>(Param::notes);
        if (job.holdSeconds && hasMelody && !job.sequence) {
            renderUntil(std::min(settings.toSamples(*job.holdSeconds), length));
            renderer.stopTransport();
        }
        if (job.holdSeconds && !settings.lengthSeconds && !job.sequence && !hasMelody)
            return renderTail();
        renderUntil(length);
        const bool hasAutomaticLength =
            !settings.lengthSeconds && (job.holdSeconds || (job.sequence && job.notes.empty()));
        if (getInfo(patch.product).isInstrument ? hasAutomaticLength : job.rendersTail) {
            if (job.rendersTail || hasMelody)
                renderer.stopTransport();
            renderTail();
        }
    }

private:
    [[nodiscard]] double toSeconds(std::int64_t samples) const {
        return static_cast<double>(samples) / settings.sampleRate;
    }

    const juce::AudioBuffer<float>& renderNextBlock(std::int64_t end) {
        progress(std::min(static_cast<double>(renderer.getPosition() - firstSample) /
                              static_cast<double>(length - firstSample),
                          1.0));
        return renderer.renderNextBlock(end);
    }

    void writeToSink(const juce::AudioBuffer<float>& audio) {
        const int count = audio.getNumSamples();
        if (job.holdSeconds)
            peak = std::max(peak, audio.getMagnitude(0, count));
        if (!job.isMono)
            return sink(audio.getArrayOfReadPointers(), count);
        mono.setSize(1, count, false, false, true);
        mono.clear();
        for (int channel = 0; channel < audio.getNumChannels(); ++channel)
            mono.addFrom(0, 0, audio, channel, 0, count, 1.0F / static_cast<float>(audio.getNumChannels()));
        sink(mono.getArrayOfReadPointers(), count);
    }

    void renderUntil(std::int64_t end) {
        while (renderer.getPosition() < end)
            writeToSink(renderNextBlock(end));
    }

    /// The loudness meter needs at least 400 ms of audio.
    [[nodiscard]] bool isTooShortToMeasure() const {
        return job.targetLufs && toSeconds(renderer.getPosition()) <= 0.5;
    }

    /// Trims trailing silence. A `step` that is 80 dB below a one-shot's peak, or below -120 dBFS in an
    /// effect's tail, is written only if a louder step follows, such as a delay repeat.
    void deferIfSilent(juce::AudioBuffer<float> step) {
        constexpr std::size_t maxStoredSteps = 1000;
        const float threshold = job.holdSeconds ? 1e-4F * std::min(peak, 1.0F) : 1e-6F;
        const bool isSilent =
            step.getMagnitude(0, step.getNumSamples()) <= threshold && !isTooShortToMeasure();
        deferredSteps.push_back(std::move(step));
        if (isSilent) {
            if (deferredSteps.size() > maxStoredSteps) {
                deferredSteps.pop_front();
                ++discardedStepCount;
            }
            return;
        }
        if (discardedStepCount > 0) {
            juce::AudioBuffer<float> silence(job.getRenderChannelCount(),
                                             deferredSteps.front().getNumSamples());
            silence.clear();
            for (; discardedStepCount > 0; --discardedStepCount)
                writeToSink(silence);
        }
        for (; !deferredSteps.empty(); deferredSteps.pop_front())
            writeToSink(deferredSteps.front());
    }

    /// Renders until the engines report no tail. Uses steps of 10 ms, so that the length is independent of
    /// the block size.
    void renderTail() {
        // The maximum reported tail is a timeout, in case modulation sustains a feedback loop.
        double timeoutSeconds = 0.0;
        double tailSeconds = 0.0;
        do {
            const std::int64_t stepEnd = renderer.getPosition() + settings.toSamples(0.01);
            if (job.holdSeconds || job.rendersTail || settings.usesHostedPlugin())
                deferIfSilent(renderToBuffer(stepEnd));
            else
                renderUntil(stepEnd);
            tailSeconds = renderer.getTailSeconds();
            timeoutSeconds = std::max(timeoutSeconds, tailSeconds);
        } while ((tailSeconds > 0.0 && toSeconds(renderer.getPosition() - length) < timeoutSeconds) ||
                 isTooShortToMeasure());
    }

    juce::AudioBuffer<float> renderToBuffer(std::int64_t end) {
        const std::int64_t start = renderer.getPosition();
        juce::AudioBuffer<float> buffer(job.getRenderChannelCount(), static_cast<int>(end - start));
        while (renderer.getPosition() < end) {
            const auto offset = static_cast<int>(renderer.getPosition() - start);
            const juce::AudioBuffer<float>& block = renderNextBlock(end);
            for (int channel = 0; channel < buffer.getNumChannels(); ++channel)
                buffer.copyFrom(channel, offset, block, channel, 0, block.getNumSamples());
        }
        return buffer;
    }

    const RenderJob& job;
    const RenderSettings& settings;
    const AudioSink& sink;
    const ProgressCallback& progress;
    std::int64_t length, loopCrossfadeLength, firstSample;
    MultichannelRenderer renderer;
    juce::AudioBuffer<float> mono;
    std::deque<juce::AudioBuffer<float>> deferredSteps;
    /// Steps dropped from the front of `deferredSteps`. They are written as zeros if a louder step follows.
    std::int64_t discardedStepCount = 0;
    float peak = 0.0F;
};

} // namespace

std::int64_t computeRenderLength(const RenderJob& job) {
    const RenderSettings& settings = job.settings;
    double seconds = job.isLoop ? defaultRenderSeconds : job.holdSeconds.value_or(defaultRenderSeconds);
    if (settings.lengthSeconds)
        seconds = *settings.lengthSeconds;
    else if (job.input)
        seconds = static_cast<double>(job.input->getLengthSamples()) / settings.sampleRate;
    else if (job.sequence && job.isLoop)
        seconds = settings.tempoMap.getSecondsAt(job.sequence->findNextBarLine(
            settings.tempoMap.getPositionAt(job.sequence->lengthSeconds).beats));
    else if (job.sequence)
        seconds = std::max(job.sequence->lastNoteEndSeconds, job.holdSeconds.value_or(0.0));
    if (seconds > maxRenderSeconds)
        throw UserError("the render length exceeds the limit of 24 hours");
    return std::max<std::int64_t>(settings.toSamples(seconds), 1);
}

void runRenderPass(const RenderJob& job, const AudioSink& sink, const ProgressCallback& progress) {
    RenderPass pass(job, sink, progress);
    if (job.isLoop)
        pass.renderLoop();
    else
        pass.renderOnce();
}

} // namespace octadrift
