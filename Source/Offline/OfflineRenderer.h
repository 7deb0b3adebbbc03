#pragma once

#include "Engine/Engine.h"
#include "Engine/Notes/RpnDecoder.h"
#include "Model/Document.h"
#include "Offline/MidiSequence.h"
#include "Offline/NoteInput.h"
#include "Offline/RenderSettings.h"
#include "Platform/JuceVersions.h"
#include "Platform/Task.h"

namespace octadrift {

/// Drives one stereo engine without a host. Sample 0 corresponds to `RenderSettings::startSeconds`.
class OfflineRenderer {
public:
    /// Fills `audio` with the stereo input that starts at sample `position`.
    using InputReader = std::function<void(std::int64_t position, juce::AudioBuffer<float>& audio)>;

    /// Rendering starts at `firstSample`, and ramps with no time range end at sample `length`. If
    /// `cvLaneIndex` is not negative, a third output channel has that lane's CV. `renderSettings` and
    /// `hostedPlugin` must outlive the renderer.
    OfflineRenderer(const RenderSettings& renderSettings, NoteInput notes, std::int64_t firstSample,
                    std::int64_t length, InputReader input = {}, int cvLaneIndex = -1,
                    InputReader sidechain = {}, HostedPlugin* hostedPlugin = nullptr);

    /// Renders one latency-compensated block, which ends at or before sample `end` (exclusive).
    const juce::AudioBuffer<float>& renderNextBlock(std::int64_t end);
    /// Returns the control changes that the lanes sent during the last block.
    [[nodiscard]] std::span<const TimedMidi> getCcMessages() const { return engine->getCcMessages(); }

    [[nodiscard]] std::span<const TimedMidi> getNoteMessages() const { return engine->getNoteMessages(); }

    /// Returns the index of the next output sample.
    [[nodiscard]] std::int64_t getPosition() const { return inputPosition - latencySamples; }
    [[nodiscard]] double getTailSeconds() const { return engine->getTailSeconds(); }
    /// Acts as a host's Stop: the bed ends, and effect tails decay.
    void stopTransport() { engine->getClock().setPlaying(false); }

private:
    [[nodiscard]] TransportPosition getTransportPosition() const;
    void updateSignatures();
    void applyRamps();
    void dispatchMessage(MidiMessage message);
    void renderWithMessages(const AudioBlock& block, int count);
    void process(std::int64_t requestedCount);

    const RenderSettings& settings;
    NoteInput noteInput;
    std::optional<TimedMessage> pendingMessage;
    InputReader readInput, readSidechain;
    std::int64_t rampLength;
    std::int64_t inputPosition;
    double firstBeat = 0.0; ///< The song beat of sample 0.
    int latencySamples = 0; ///< Includes `hostedLatencySamples`.
    int hostedLatencySamples;

    int cvLane;
    std::unique_ptr<Engine> engine;
    RpnDecoder rpnDecoder;
    juce::AudioBuffer<float> audio, sidechainAudio;
};

} // namespace octadrift
