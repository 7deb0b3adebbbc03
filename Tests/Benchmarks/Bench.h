#pragma once

#include "Plugin/Processor.h"
#include "Support/Patches.h"
#include "Support/ScriptedPlayHead.h"

namespace octadrift::bench {

using test::makeEffectPatch;
using test::makeInstrumentPatch;

/// The duration of each call of a function, in nanoseconds.
class Timings {
public:
    /// Calls `work` at least `minCallCount` times, and for at least `minSeconds`. `betweenCalls` is not
    /// timed.
    static Timings measure(const std::function<void()>& work, int minCallCount = 50,
                           const std::function<void()>& betweenCalls = {}, double minSeconds = 0.2);

    /// Returns the median of the means of `segmentCount` segments. A shared machine may run at half speed for
    /// seconds, so each duration is normalised by the stb_perlin time measured around it.
    [[nodiscard]] double getMean(std::size_t segmentCount = 9) const;
    [[nodiscard]] double getPercentile(double fraction) const;

private:
    std::vector<double> times;
    std::vector<double> referenceTimes; ///< The stb_perlin time for each entry of `times`.
};

/// The reference time: nanoseconds per sample of stb_perlin's 8-octave fBm, as the 5th percentile of 3000
/// measurements at the first call.
double getReferenceNanoseconds();

/// Prints a row for work that took `nanoseconds` per sample. `target` is the minimum speed relative to
/// stb_perlin.
void reportSpeed(const std::string& name, double nanoseconds, double target = 0.0,
                 const std::string& note = {});
/// Prints a row for `value`, and marks it if it exceeds a non-zero `limit`.
void reportValue(const std::string& name, double value, const char* unitLabel, double limit = 0.0);

/// Returns the 99.9th percentile of `timings`, as a percentage of a block's duration.
double computePeakLoadPercent(const Timings& timings, int blockSize, double sampleRate = 48000.0);

/// A prepared processor with test input: held notes for the instrument, and noise for the effect.
struct ProcessorFixture {
    struct Setup {
        int voiceCount = 16;
        int lowestNote = 48;
        int keyRange = 31; ///< The voices are spread evenly over this many keys.
        int blockSize = 256;
        double sampleRate = 48000.0;
        bool isSilent = false;
        double warmUpSeconds = 0.3;
    };

    ProcessorFixture(const Patch& patch, const Setup& requestedSetup);

    void queueNoteOns();
    /// Refills the input and advances the transport by one block.
    void prepareNextBlock();
    void process() { processor.processBlock(audio, midi); }
    Timings measureBlocks(int minBlockCount = 200);
    /// Returns nanoseconds per sample, for one voice or for the effect.
    double measureSampleCost();

    Setup setup;
    test::ScriptedPlayHead playHead;
    Processor processor;
    juce::AudioBuffer<float> audio, input;
    juce::MidiBuffer midi;
    std::int64_t samplePosition = 0;
};

void benchmarkNoise();
void benchmarkVoices();
void benchmarkEffects();
void benchmarkRack();
void benchmarkSlot();
void benchmarkTextures();
void benchmarkPins();
void benchmarkKinds();
void benchmarkSizes();
void benchmarkPresets();
void benchmarkBursts();
void benchmarkWorstCases();
void benchmarkWorstTextures();
void benchmarkRandomPatches();
void benchmarkInstances();
void benchmarkLinks();
void benchmarkEditor();
void benchmarkBrowser();
void benchmarkCommandLine();

} // namespace octadrift::bench
