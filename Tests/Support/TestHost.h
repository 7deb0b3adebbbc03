#pragma once

#include "Support/Analysis.h"
#include "Support/Catch.h"
#include "Support/Driver.h"
#include "Support/Patches.h"

#include <functional>

namespace octadrift::test {

/// The audio, CV and MIDI output of one render call. MIDI times are in samples from the start of the call.
struct RenderResult {
    Samples left, right;
    std::array<Samples, originalLaneCount> cv;
    std::vector<CcMessage> ccMessages;
    std::vector<TimedMidi> noteMessages{}, expressionMessages{};
};

struct HostSetup {
    double sampleRate = 48000.0;
    int blockSize = 256;
    double startSeconds = 0.0;
    double bpm = 120.0;
    int inputCount = 2;
    int outputCount = 2;
};

/// A scripted plug-in host. A render fails the test if the RealtimeGuard detects an allocation, a lock or
/// I/O.
class TestHost {
public:
    explicit TestHost(const Patch& initialPatch, const HostSetup& initialSetup = {});

    void applyEdits(const std::string& edits);
    void setPatch(const Patch& newPatch);
    /// Queues a MIDI message, `delaySamples` after the start of the next render.
    void sendMidi(int status, int data1, int data2, int delaySamples = 0);
    void sendNoteOn(int note, int velocity = 127, int delaySamples = 0) {
        sendMidi(MidiMessage::noteOn, note, velocity, delaySamples);
    }
    void sendNoteOff(int note, int delaySamples = 0) {
        sendMidi(MidiMessage::noteOff, note, 0, delaySamples);
    }
    /// Moves the play head. If `songBeats` is omitted, it is computed as if the tempo had been constant.
    void seekTo(double songSeconds, std::optional<double> songBeats = {});

    RenderResult renderSeconds(double seconds) {
        return renderSamples(static_cast<int>(std::lround(seconds * setup.sampleRate)));
    }
    RenderResult renderSamples(int sampleCount);
    /// As `renderSamples`, but with no Catch assertion, so any thread may call it.
    RenderResult renderSamplesUnchecked(int sampleCount);

    void sendLaneAlone(int lane) { driver->sendLaneAlone(lane); }
    void reset() { driver->reset(); }
    PluginExchange& getPluginExchange() { return driver->getPluginExchange(); }
    [[nodiscard]] Snapshot getSnapshot() const { return driver->getSnapshot(); }
    [[nodiscard]] int getLatencySamples() const { return driver->getLatencySamples(); }

    HostSetup setup;
    Patch patch;
    bool isPlaying = true;
    /// Input generators. `seconds` is the total time rendered so far. An empty function gives silence.
    std::function<float(int channel, double seconds)> input, sidechain;
    /// Alters the position reported for each block, to simulate a particular or faulty host.
    std::function<void(HostPosition&)> modifyPosition;
    std::function<void()> onBeforeBlock;

private:
    /// Returns `sampleCount` samples of `source` and one of padding, so that an empty block has a valid
    /// address.
    [[nodiscard]] Samples generateInput(const std::function<float(int, double)>& source, int channel,
                                        int sampleCount) const;

    std::unique_ptr<Driver> driver;
    std::vector<TimedMidi> pendingMidi;
    std::int64_t elapsedSamples = 0;
    std::int64_t positionSamples = 0;
    double positionBeats = 0.0;
};

/// Holds `note` at velocity 127, skips the 50 ms that contain the attack, and renders `sampleCount` samples.
RenderResult renderHeldNote(const Patch& patch, int note, int sampleCount, const HostSetup& setup = {});
/// Renders `seconds` of lane 1's CV output.
Samples renderLaneCv(Patch patch, double seconds, const HostSetup& setup = {});
std::function<float(int, double)> makeSineInput(double frequencyHz, double amplitude = 0.5);
/// Uniform white noise within +/-0.5, as a pure function of `seed`, the channel and the time.
std::function<float(int, double)> makeNoiseInput(std::uint32_t seed);

/// Pink noise from 20 Hz, at about -20 dBFS RMS. It has state, so each call must be for the next sample.
std::function<float(int, double)> makePinkNoiseInput(std::uint32_t seed, double sampleRate);

/// The sample rates at which the figures of the sound are tested.
inline constexpr std::array commonSampleRates{44100.0, 48000.0, 96000.0};

} // namespace octadrift::test
