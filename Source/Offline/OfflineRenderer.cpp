#include "Offline/OfflineRenderer.h"

#include "Noise/Blend.h"

namespace octadrift {

OfflineRenderer::OfflineRenderer(const RenderSettings& renderSettings, NoteInput notes,
                                 std::int64_t firstSample, std::int64_t length, InputReader input,
                                 int cvLaneIndex, InputReader sidechain, HostedPlugin* hostedPlugin)
    : settings(renderSettings), noteInput(std::move(notes)), readInput(std::move(input)),
      readSidechain(std::move(sidechain)), rampLength(length), inputPosition(firstSample),
      hostedLatencySamples(hostedPlugin != nullptr ? hostedPlugin->getLatencySamples() : 0),
      cvLane(cvLaneIndex), engine(std::make_unique<Engine>(renderSettings.document.patch.product)) {
    if (noteInput.nextMessage)
        pendingMessage = noteInput.nextMessage();
    engine->prepare(settings.sampleRate);
    engine->setPatch(settings.document.patch);
    engine->getPluginExchange().publish(hostedPlugin);
    if (settings.loop)
        engine->setRenderLoop(*settings.loop);
    latencySamples = hostedLatencySamples;
    applyRamps();
    latencySamples += engine->getLatencySamples();
    firstBeat = settings.resumeSnapshot
                    ? settings.resumeSnapshot->song.beats
                    : settings.startBeats.value_or(settings.startSeconds *
                                                   settings.tempoMap.getPositionAt(0.0).beatsPerSecond);
    TransportClock& clock = engine->getClock();
    clock.setTempo(getTransportPosition().beatsPerSecond * 60.0);
    clock.locate(getTransportPosition().seconds, getTransportPosition().beats);
    clock.setOutputLag(engine->getLatencySamples());
    if (settings.resumeSnapshot)
        engine->resumeFrom(*settings.resumeSnapshot);
    while (getPosition() < firstSample)
        process(firstSample - getPosition());
}

TransportPosition OfflineRenderer::getTransportPosition() const {
    const double elapsedSeconds = static_cast<double>(inputPosition) / settings.sampleRate;
    if (settings.resumeSnapshot)
        return settings.resumeSnapshot->song.offsetBySeconds(elapsedSeconds);
    const TransportPosition time = settings.tempoMap.getPositionAt(elapsedSeconds);
    return {settings.startSeconds + elapsedSeconds, firstBeat + time.beats, time.beatsPerSecond};
}

/// Passes the current time signature to the engine, with the following ones that the block may reach.
void OfflineRenderer::updateSignatures() {
    constexpr std::ptrdiff_t maxSignatureCount = 16;
    // By default, bars are 4/4 from the start of the song, not from the first rendered sample.
    if (settings.signatures.size() == 1 && settings.signatures[0] == Bar{})
        return;
    const auto toSongBar = [this](const Bar& bar) {
        return Bar{bar.index, firstBeat + bar.startBeat, bar.lengthBeats};
    };
    const double beat = engine->getClock().getOutputPosition().beats - firstBeat;
    const auto nextSignature = std::ranges::upper_bound(settings.signatures.begin() + 1,
                                                        settings.signatures.end(), beat, {}, &Bar::startBeat);
    BarGrid grid(toSongBar(*std::prev(nextSignature)));
    for (const Bar& bar :
         std::span(nextSignature, std::min(settings.signatures.end() - nextSignature, maxSignatureCount)))
        grid.addSignatureChange(toSongBar(bar));
    engine->getClock().setBars(grid);
}

void OfflineRenderer::applyRamps() {
    // As the lanes do, ramps run at the hosted plug-in's input.
    const auto position = static_cast<double>(getPosition() + hostedLatencySamples);
    const double elapsedSeconds = position / settings.sampleRate;
    Patch patch = engine->getPatch();
    // A parameter's first ramp holds its start value until it starts. Each later ramp overrides it from its
    // own start.
    std::bitset<paramCount> isSet;
    for (const Ramp& ramp : settings.ramps) {
        const double fraction = ramp.timeRange
                                    ? (settings.startSeconds + elapsedSeconds - ramp.timeRange->getStart()) /
                                          ramp.timeRange->getLength()
                                    : position / static_cast<double>(rampLength);
        if (fraction >= 0.0 || !isSet[toIndex(ramp.id)])
            patch.values[ramp.id] = patch.getTable()[ramp.id].constrain(mixLinear(
                ramp.startValue, ramp.endValue, static_cast<float>(std::clamp(fraction, 0.0, 1.0))));
        isSet.set(toIndex(ramp.id));
    }
    engine->setPatch(patch);
}

void OfflineRenderer::dispatchMessage(MidiMessage message) {
    if (const std::optional<Patch> patch = rpnDecoder.decodeMessage(message, engine->getPatch()))
        engine->setPatch(*patch);
    engine->handleMidi(message);
}

/// Renders `count` samples, and splits the block at each pending MIDI message.
void OfflineRenderer::renderWithMessages(const AudioBlock& block, int count) {
    int renderedCount = 0;
    for (; pendingMessage; pendingMessage = noteInput.nextMessage()) {
        const auto [seconds, message, repeatCount] = *pendingMessage;
        const std::int64_t sample =
            std::max<std::int64_t>(settings.toSamples(seconds) - inputPosition, renderedCount);
        if (sample >= count)
            break;
        engine->render(block, renderedCount, static_cast<int>(sample));
        renderedCount = static_cast<int>(sample);
        for (std::uint32_t repeatIndex = 0; repeatIndex < repeatCount; ++repeatIndex)
            dispatchMessage(message);
    }
    engine->render(block, renderedCount, count);
}

/// Renders up to `requestedCount` samples, limited by the block size and the next tempo change.
void OfflineRenderer::process(std::int64_t requestedCount) {
    const double elapsedSeconds = static_cast<double>(inputPosition) / settings.sampleRate;
    const double samplesUntilTempoChange = std::ceil(
        (settings.tempoMap.findNextChangeSeconds(elapsedSeconds) - elapsedSeconds) * settings.sampleRate);
    const auto count =
        static_cast<int>(std::clamp(std::min(samplesUntilTempoChange, static_cast<double>(requestedCount)),
                                    1.0, static_cast<double>(settings.blockSize)));

    if (!settings.ramps.empty())
        applyRamps();
    TransportClock& clock = engine->getClock();
    if (const TransportPosition current = getTransportPosition();
        std::abs(current.beatsPerSecond - clock.getSongPosition().beatsPerSecond) > 1e-12) {
        clock.setTempo(current.beatsPerSecond * 60.0);
        clock.correctBeats(current.beats);
    }

    updateSignatures();
    audio.setSize(cvLane < 0 ? 2 : 3, count, false, false, true);
    audio.clear();
    if (readInput)
        readInput(inputPosition, audio);
    AudioBlock block{{audio.getWritePointer(0), audio.getWritePointer(1)}};
    if (readSidechain) {
        sidechainAudio.setSize(2, count, false, false, true);
        sidechainAudio.clear();
        readSidechain(inputPosition, sidechainAudio);
        block.sidechain = {sidechainAudio.getReadPointer(0), sidechainAudio.getReadPointer(1)};
    }
    if (cvLane >= 0)
        block.cv[cvLane] = audio.getWritePointer(2);

    const juce::ScopedNoDenormals noDenormals;
    engine->beginBlock();
    for (const Note& note : noteInput.heldNotes)
        engine->startNote(note);
    noteInput.heldNotes.clear();
    renderWithMessages(block, count);
    inputPosition += count;
}

const juce::AudioBuffer<float>& OfflineRenderer::renderNextBlock(std::int64_t end) {
    process(end - getPosition());
    return audio;
}

} // namespace octadrift
