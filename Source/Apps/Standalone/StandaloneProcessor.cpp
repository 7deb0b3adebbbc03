#include "Apps/Standalone/StandaloneProcessor.h"

namespace octadrift {

void StandaloneProcessor::processBlock(juce::AudioBuffer<float>& audio, juce::MidiBuffer& midi) {
    TransportPosition current = getHostAdapter().getClock().getSongPosition();
    current.beatsPerSecond = getValue(Param::tempo) / 60.0;
    const StandaloneTransport::Block block = transport.beginBlock(current);
    blockPosition = block.position;
    if (isInputMuted)
        audio.clear();
    if (block.seekSeconds)
        filePlayer.seek(*block.seekSeconds);
    filePlayer.render(audio, getSampleRate(), blockPosition.isPlaying == true);
    PluginProcessor::processBlock(audio, midi);
    recorder.pushBlock(audio);
    hasProcessedBlock = true;
}

void StandaloneProcessor::rewind() {
    float beat = 0.0F;
    for (int lane = 0; lane < laneCount; ++lane)
        if (getValue(getLaneParam(lane, LaneKey::loop)) > 0.0F)
            beat = std::max(beat, getValue(getLaneParam(lane, LaneKey::loopStart)));
    transport.seek(beat);
}

void StandaloneProcessor::setClip(std::optional<AudioClip> clip) {
    // The previous clip is freed on return, outside the lock.
    const juce::ScopedLock lock(getCallbackLock());
    filePlayer.swapClip(clip);
    if (filePlayer.hasClip()) {
        transport.seek(0.0);
        transport.setPlaying(true);
    }
}

} // namespace octadrift
