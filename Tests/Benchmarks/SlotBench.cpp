#include "Benchmarks/Bench.h"
#include "Hosting/PluginInstance.h"
#include "Model/SlotEdits.h"
#include "Platform/Files.h"
#include "Probe/ProbeControl.h"

#include <future>

namespace octadrift::bench {

namespace {

InstalledPlugin getProbePlugin() {
    juce::File file = resolvePath(OCTADRIFT_PROBE_FILE);
    while (!file.hasFileExtension("vst3"))
        file = file.getParentDirectory();
    return describeSource(vst3FormatName, file.getFullPathName().toStdString()).front();
}

/// JUCE treats parameter changes on the message thread differently, so measure on another.
double measureOnAudioThread(const std::function<double()>& measure) {
    return std::async(std::launch::async, measure).get();
}

/// Sets `movingCount` parameters before each block.
double measureDirectCost(const InstalledPlugin& plugin, int blockSize, int movingCount) {
    const juce::SharedResourcePointer<PluginFormats> formats;
    const auto processor = formats->createInstance(plugin, 48000.0, blockSize).processor;
    const ChannelMap channels = ChannelMap::configureBuses(*processor);
    processor->prepareToPlay(48000.0, blockSize);
    juce::AudioBuffer<float> audio(channels.bufferChannelCount, blockSize);
    audio.clear();
    juce::MidiBuffer midi;
    constexpr int sampleCount = 256;
    float value = 0.0F;
    const auto process = [&] {
        for (int start = 0; start < sampleCount; start += blockSize) {
            value = value < 0.9F ? value + 0.001F : 0.0F;
            for (int index = 0; index < movingCount; ++index)
                processor->getParameters()[static_cast<int>(test::probeParam::firstSpare) + index]->setValue(
                    value);
            processor->processBlock(audio, midi);
        }
    };
    return measureOnAudioThread([&] { return Timings::measure(process, 200).getMean() / sampleCount; });
}

double measureHostedCost(const InstalledPlugin& plugin, int movingCount,
                         int usedLaneCount = originalLaneCount) {
    Patch patch = makeEffectPatch();
    PresetInfo info;
    choosePlugin(patch, info, plugin.reference, /*isHostedInstrument=*/false);
    for (int index = 0; index < movingCount; ++index) {
        mapParameter(patch, info, index, {std::to_string(test::probeParam::firstSpare + index), {}}, 0.5F);
        patch.connectRoute({getLaneSource(index % usedLaneCount), getMappedParam(index)}, 0.3F);
    }
    const auto instance = PluginInstance::load(plugin, info.plugin.value_or(SlotContent{}), patch, {});
    ProcessorFixture fixture(patch, {});
    fixture.processor.getPluginExchange().publish(instance.get());
    return measureOnAudioThread([&] { return fixture.measureSampleCost(); });
}

} // namespace

void benchmarkSlot() {
    const InstalledPlugin plugin = getProbePlugin();
    // Each row is the median of its differences in 7 rounds, so that a change in machine speed affects both
    // terms.
    std::array<std::array<double, 7>, 4> rows{};
    for (std::size_t round = 0; round < rows[0].size(); ++round) {
        const double emptyCost = ProcessorFixture(makeEffectPatch(), {}).measureSampleCost();
        const double stillCost = measureDirectCost(plugin, 256, 0);
        rows[0][round] = measureHostedCost(plugin, 0) - emptyCost - stillCost;
        const double movingCost = measureHostedCost(plugin, mappingCount) - emptyCost;
        const double directCost = measureDirectCost(plugin, maxControlBlockSize, mappingCount);
        rows[1][round] = movingCost - directCost;
        rows[2][round] = measureHostedCost(plugin, mappingCount, laneCount) - emptyCost - directCost;
        rows[3][round] = movingCost - stillCost;
    }
    for (auto& row : rows)
        std::ranges::sort(row);
    reportSpeed("The slot with no mapping, over the plug-in alone", rows[0][3]);
    reportSpeed("With 16 parameters on four lanes, over the same calls made directly", rows[1][3], 10);
    reportSpeed("The same on eight lanes", rows[2][3], 10);
    reportSpeed("On four lanes, over the plug-in at rest", rows[3][3], 10);
}

} // namespace octadrift::bench
