#include "Apps/Standalone/FilePlayer.h"

#include "Offline/Audio/AudioInput.h"
#include "Platform/AtomicFile.h"
#include "Platform/Files.h"

namespace octadrift {

AudioClip AudioClip::load(const juce::File& file, const ProgressCallback& reportProgress) {
    AudioInput input(file);
    if (input.getLengthSamples() == 0)
        throw makeFileError("play", file, "it has no samples");
    if (input.getLengthSamples() > std::int64_t{60} * maxMinutes * input.getSampleRate())
        throw makeFileError("play", file, "it is longer than " + std::to_string(maxMinutes) + " minutes");

    const auto length = static_cast<int>(input.getLengthSamples());
    AudioClip clip{file, {2, length}, static_cast<double>(input.getSampleRate())};
    constexpr int chunkLength = 65536;
    juce::AudioBuffer<float> chunk(std::max(input.getChannelCount(), 2), chunkLength);
    for (int start = 0; start < length; start += chunkLength) {
        reportProgress(static_cast<double>(start) / length);
        input.read(start, chunk);
        for (int channel = 0; channel < 2; ++channel)
            clip.samples.copyFrom(channel, start, chunk, channel, 0, std::min(chunkLength, length - start));
    }
    return clip;
}

void FilePlayer::swapClip(std::optional<AudioClip>& other) {
    std::swap(clip, other);
    seek(0.0);
}

void FilePlayer::seek(double seconds) {
    readIndex =
        clip ? static_cast<int>(std::llround(seconds * clip->sampleRate) % clip->samples.getNumSamples()) : 0;
    for (juce::WindowedSincInterpolator& interpolator : interpolators)
        interpolator.reset();
}

int FilePlayer::readChannel(const juce::AudioBuffer<float>& samples, int channel, double speedRatio,
                            float* output, int count) {

    const int length = samples.getNumSamples();
    if (speedRatio != 1.0)
        return interpolators[channel].process(speedRatio, samples.getReadPointer(channel, readIndex), output,
                                              count, length - readIndex, length);
    for (int i = 0; i < count; ++i)
        output[i] = samples.getSample(channel, (readIndex + i) % length);
    return count;
}

void FilePlayer::render(juce::AudioBuffer<float>& audio, double sampleRate, bool isPlaying) {
    const float startGain = wasPlaying ? 1.0F : 0.0F;
    const bool isSilent = !wasPlaying && !isPlaying;
    wasPlaying = isPlaying;
    if (!clip)
        return;
    const AudioClip& source = *clip;
    audio.clear();
    if (isSilent)
        return;
    int readCount = 0;
    for (int channel = 0; channel < std::min(audio.getNumChannels(), 2); ++channel) {
        readCount = readChannel(source.samples, channel, source.sampleRate / sampleRate,
                                audio.getWritePointer(channel), audio.getNumSamples());
        audio.applyGainRamp(channel, 0, audio.getNumSamples(), startGain, isPlaying ? 1.0F : 0.0F);
    }
    // The song does not advance during the fade-out, so the clip does not either.
    if (isPlaying)
        readIndex = (readIndex + readCount) % source.samples.getNumSamples();
}

} // namespace octadrift
