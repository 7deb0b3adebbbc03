#include "Benchmarks/Bench.h"

#include "Support/InstructionSets.h"

#include <chrono>
#include <cstdio>

#include <stb_perlin.h>

namespace octadrift::bench {

namespace {

using Clock = std::chrono::steady_clock;

double measureNanoseconds(const std::function<void()>& work) {
    const Clock::time_point start = Clock::now();
    work();
    return std::chrono::duration<double, std::nano>(Clock::now() - start).count();
}

double computePercentile(std::vector<double> values, double fraction) {
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(fraction * static_cast<double>(values.size() - 1))];
}

double measureReferenceTime() {
    static int blockIndex = 0;
    std::array<volatile float, 256> out{};
    std::vector<double> times(9);
    for (double& time : times)
        time = measureNanoseconds([&] {
            const auto start = static_cast<float>(blockIndex++ % 1000);
            for (int i = 0; i < 256; ++i)
                out[i] = stb_perlin_fbm_noise3(start + static_cast<float>(i) * 0.004F, 0.37F, 0.71F, 2.0F,
                                               0.5F, 8);
        });
    return computePercentile(times, 0.5) / 256.0;
}

} // namespace

Timings Timings::measure(const std::function<void()>& work, int minCallCount,
                         const std::function<void()>& betweenCalls, double minSeconds) {
    Timings timings;
    const auto end = Clock::now() + std::chrono::duration<double>(minSeconds);
    double referenceTime = measureReferenceTime();
    for (bool isDone = false; !isDone;) {
        const Clock::time_point calibrationTime = Clock::now() + std::chrono::milliseconds(10);
        do {
            if (betweenCalls)
                betweenCalls();
            timings.times.push_back(measureNanoseconds(work));
            isDone = static_cast<int>(timings.times.size()) >= minCallCount && Clock::now() >= end;
        } while (!isDone && Clock::now() < calibrationTime);
        const double previousReferenceTime = std::exchange(referenceTime, measureReferenceTime());
        timings.referenceTimes.resize(timings.times.size(), 0.5 * (previousReferenceTime + referenceTime));
    }
    return timings;
}

double Timings::getMean(std::size_t segmentCount) const {
    const std::size_t length = std::max<std::size_t>(times.size() / segmentCount, 1);
    std::vector<double> means(times.size() / length);
    for (std::size_t call = 0; call < means.size() * length; ++call)
        means[call / length] += times[call] / referenceTimes[call] / static_cast<double>(length);
    return computePercentile(means, 0.5) * getReferenceNanoseconds();
}

double Timings::getPercentile(double fraction) const {
    return computePercentile(times, fraction);
}

double getReferenceNanoseconds() {
    static const double nanoseconds = [] {
        std::vector<double> referenceTimes(3000);
        std::ranges::generate(referenceTimes, measureReferenceTime);
        return computePercentile(referenceTimes, 0.05);
    }();
    return nanoseconds;
}

void reportSpeed(const std::string& name, double nanoseconds, double target, const std::string& note) {
    const double ratio = getReferenceNanoseconds() / nanoseconds;
    std::printf("  %-56s %7.2f ns %7.3g x stb", name.c_str(), nanoseconds, ratio);
    if (target > 0.0)
        std::printf("  target %g%s", target, ratio < target ? "  SHORT" : "");
    std::printf("  %s\n", note.c_str());
}

void reportValue(const std::string& name, double value, const char* unitLabel, double limit) {
    std::printf("  %-56s %7.2f %s", name.c_str(), value, unitLabel);
    if (limit > 0.0)
        std::printf("  limit %g%s", limit, value > limit ? "  OVER" : "");
    std::printf("\n");
}

double computePeakLoadPercent(const Timings& timings, int blockSize, double sampleRate) {
    return 1e-7 * timings.getPercentile(0.999) * sampleRate / blockSize;
}

ProcessorFixture::ProcessorFixture(const Patch& patch, const Setup& requestedSetup)
    : setup(requestedSetup), processor(patch.product), audio(2, requestedSetup.blockSize),
      input(2, requestedSetup.blockSize) {
    processor.setPatch(patch);
    processor.setPlayHead(&playHead);
    processor.setRateAndBufferSizeDetails(setup.sampleRate, setup.blockSize);
    processor.prepareToPlay(setup.sampleRate, setup.blockSize);
    midi.ensureSize(1 << 16);
    test::Random random(1);
    for (int channel = 0; channel < 2; ++channel)
        for (int i = 0; i < setup.blockSize; ++i)
            input.setSample(channel, i, setup.isSilent ? 0.0F : random.nextFloat() - 0.5F);
    prepareNextBlock();
    if (!setup.isSilent && patch.product == Product::instrument)
        queueNoteOns();
    for (; static_cast<double>(samplePosition) < setup.warmUpSeconds * setup.sampleRate; prepareNextBlock())
        process();
}

void ProcessorFixture::queueNoteOns() {
    const int step = std::max((setup.keyRange - 1) / std::max(setup.voiceCount - 1, 1), 1);
    for (int voice = 0; voice < setup.voiceCount; ++voice)
        midi.addEvent(juce::MidiMessage::noteOn(1, setup.lowestNote + voice * step, juce::uint8{100}), 0);
}

void ProcessorFixture::prepareNextBlock() {
    const double seconds = static_cast<double>(samplePosition) / setup.sampleRate;
    playHead.position = {seconds, 2.0 * seconds, 120.0, 4.0, true};
    samplePosition += setup.blockSize;
    audio.makeCopyOf(input, true);
    midi.clear();
}

Timings ProcessorFixture::measureBlocks(int minBlockCount) {
    process();
    return Timings::measure([this] { process(); }, minBlockCount, [this] { prepareNextBlock(); });
}

double ProcessorFixture::measureSampleCost() {
    const bool hasVoices = processor.getProduct() == Product::instrument && !setup.isSilent;
    return measureBlocks().getMean() / setup.blockSize / (hasVoices ? setup.voiceCount : 1);
}

} // namespace octadrift::bench

int main(int argumentCount, char** arguments) { // NOLINT(bugprone-exception-escape)
    using namespace octadrift::bench;
    const juce::ScopedJuceInitialiser_GUI juceLifetime;
    const juce::StringArray requestedGroups(arguments + 1, argumentCount - 1);
    const auto runGroup = [&requestedGroups](const char* name, const std::string& detail,
                                             void (*runBenchmarks)()) {
        if (!requestedGroups.isEmpty() && !requestedGroups.contains(name))
            return;
        std::printf("\n%s %s\n", name, detail.c_str());
        runBenchmarks();
        std::fflush(stdout);
    };

    std::printf("%s. One sample of stb_perlin's 8-octave fBm takes %.1f ns.\n",
                juce::SystemStats::getCpuModel().toRawUTF8(), getReferenceNanoseconds());
    // Runs first, before the data that instances share is initialised.
    runGroup("instances", "", benchmarkInstances);
    runGroup("links", "", benchmarkLinks);

    octadrift::test::forEachInstructionSet([&](const std::string& instructionSet) {
        if (instructionSet == "SSSE3" || instructionSet == "SCALAR" || instructionSet == "EMU128")
            return;
        runGroup("noise", instructionSet, benchmarkNoise);
        runGroup("voices", instructionSet, benchmarkVoices);
        runGroup("effects", instructionSet, benchmarkEffects);
        runGroup("rack", instructionSet, benchmarkRack);
        runGroup("textures", instructionSet, benchmarkTextures);
        runGroup("costliest", instructionSet, benchmarkWorstCases);
        runGroup("costliest-textures", instructionSet, benchmarkWorstTextures);
        runGroup("search", instructionSet, benchmarkRandomPatches);
    });
    runGroup("slot", "", benchmarkSlot);
    runGroup("pins", "", benchmarkPins);
    runGroup("kinds", "", benchmarkKinds);
    runGroup("sizes", "", benchmarkSizes);
    runGroup("presets", "", benchmarkPresets);
    runGroup("bursts", "", benchmarkBursts);

    runGroup("editor", "", benchmarkEditor);
    runGroup("browser", "", benchmarkBrowser);
    runGroup("commands", "", benchmarkCommandLine);
    return 0;
}
