#include "Plugin/Host/HostAdapter.h"

namespace octadrift {

void HostAdapter::prepare(double sampleRate) {
    engine.prepare(sampleRate);
    transport.restart();
}

void HostAdapter::queuePosition(int sample, const HostPosition& position) {
    if (appliedCount == queuedCount)
        appliedCount = queuedCount = 0;
    // If the queue is full, overwrite the last entry, so that the latest position is kept.
    queuedCount = std::min(queuedCount + 1, positionQueue.size());
    positionQueue[queuedCount - 1] = {sample, position};
}

bool HostAdapter::handleResets(const Block& block, bool isPlaying) {
    // LV2 never calls reset, and a bounce must not depend on what was played before it.
    const bool isStarting = block.isOffline && isPlaying && !wasPlaying;
    const bool isNewBounce = block.isOffline && (block.wasReset || !wasOffline || (isStarting && hasBounced));
    if (isNewBounce)
        engine.reset(ResetScope::playbackAndInput);
    else if (isStarting)
        engine.reset(ResetScope::playback); // The input since going offline is this bounce's pre-roll.
    else if (block.wasReset)
        engine.stopAllSound(); // A real-time reset may be only a seek, so keep the free clock.
    if (isNewBounce || isStarting)
        transport.restart();
    hasBounced = block.isOffline && (hasBounced || isPlaying);
    wasOffline = block.isOffline;
    wasPlaying = isPlaying;
    return isNewBounce;
}

void HostAdapter::applyPosition(const HostPosition& position) {
    wasPlaying &= position.isPlaying.value_or(true);
    transport.applyReport(position, engine.getPatch().values[Param::tempo]);
}

bool HostAdapter::beginBlock(const Block& block) {
    HostPosition position = block.position;
    while (appliedCount < queuedCount && positionQueue[appliedCount].sample <= 0)
        position = positionQueue[appliedCount++].position;
    const bool isNewBounce = handleResets(block, position.isPlaying.value_or(wasPlaying));
    engine.beginBlock();
    // The lanes run at the hosted plug-in's input. Ardour's position is that of the output, and other hosts'
    // that of the input.
    engine.getClock().setOutputLag(traits.isArdour ? -block.hostedLatencySamples
                                                   : engine.getLatencySamples());
    applyPosition(position);

    blockLength = block.length;
    // Ardour splits its blocks at the loop's end itself, and its positions exceed that end by the latency.
    loop = position.loop && engine.getClock().isPlaying() && !traits.isArdour ? position.getSanitised().loop
                                                                              : std::nullopt;
    wrapSample = findLoopWrapSample(0);
    return isNewBounce;
}

int HostAdapter::findLoopWrapSample(int startSample) const {
    if (!loop)
        return blockLength;
    const TransportPosition current = engine.getClock().getSongPosition();
    const double samplesToLoopEnd = std::ceil(
        (loop->end - current.beats) / current.beatsPerSecond / engine.getClock().getSamplePeriod() - 0.01);

    return samplesToLoopEnd >= 1.0 && startSample + samplesToLoopEnd < blockLength
               ? startSample + static_cast<int>(samplesToLoopEnd)
               : blockLength;
}

void HostAdapter::render(const AudioBlock& audio, int startSample, int endSample) {
    while (true) {
        const int queuedSample = appliedCount < queuedCount
                                     ? std::min(positionQueue[appliedCount].sample, blockLength)
                                     : blockLength + 1;
        const int loopEndSample = loop && wrapSample < blockLength ? wrapSample : blockLength + 1;
        const int splitSample = std::max(std::min(queuedSample, loopEndSample), startSample);
        engine.render(audio, startSample, std::min(splitSample, endSample));
        if (splitSample > endSample)
            return;
        startSample = splitSample;
        if (queuedSample <= loopEndSample) {
            applyPosition(positionQueue[appliedCount++].position);
        } else if (loop) {
            transport.wrapLoop(loop->end - loop->start);
            wrapSample = findLoopWrapSample(startSample);
        }
    }
}

void HostAdapter::fillSnapshot(Snapshot& snapshot) const {
    engine.fillSnapshot(snapshot);
    snapshot.stoppedPosition = transport.getStoppedPosition();

    snapshot.hasHostTempo = transport.hasHostTempo();
}

} // namespace octadrift
