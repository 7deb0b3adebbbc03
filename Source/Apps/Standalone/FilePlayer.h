#pragma once

#include "Platform/JuceVersions.h"
#include "Platform/Task.h"

namespace octadrift {

/// A whole audio file in memory, in stereo.
struct AudioClip {
    static constexpr int maxMinutes = 15;

    /// Throws a UserError if `file` cannot be decoded, is empty, or is longer than `maxMinutes`.
    static AudioClip load(const juce::File& file, const ProgressCallback& reportProgress);

    juce::File file;
    juce::AudioBuffer<float> samples;
    double sampleRate = 0.0;
};

/// Plays an AudioClip in a loop, at any output sample rate. Not thread-safe. Only `swapClip`'s caller frees
/// memory.
class FilePlayer {
public:
    /// Exchanges the player's clip with `other`, and returns to the start.
    void swapClip(std::optional<AudioClip>& other);
    [[nodiscard]] bool hasClip() const { return clip.has_value(); }

    /// Moves to where the loop is `seconds` after its first start.
    void seek(double seconds);
    /// Replaces the first two channels of `audio`, if there is a clip. A change of `isPlaying` fades over one
    /// block.
    void render(juce::AudioBuffer<float>& audio, double sampleRate, bool isPlaying);

private:
    /// Writes `count` samples of `channel`, and returns how many of `samples` were read.
    int readChannel(const juce::AudioBuffer<float>& samples, int channel, double speedRatio, float* output,
                    int count);

    std::optional<AudioClip> clip;
    std::array<juce::WindowedSincInterpolator, 2> interpolators;
    int readIndex = 0;
    bool wasPlaying = true;
};

} // namespace octadrift
