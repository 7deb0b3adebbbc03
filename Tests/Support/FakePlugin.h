#pragma once

#include "Engine/Slot/HostedPlugin.h"
#include "Support/Analysis.h"

#include <array>
#include <vector>

namespace octadrift::test {

/// A hosted plug-in that delays and scales its input, and adds the first mapped value and the left sidechain.
struct FakePlugin final : HostedPlugin {
    explicit FakePlugin(int latency = 0, float outputGain = 1.0F)
        : latencySamples(latency), gain(outputGain) {
        messages.reserve(10000);
    }

    /// Records the mapped values of the next `blockCount` control blocks in `recordedValues`. Allocates here,
    /// so that the audio thread does not.
    void recordMappedValues(std::size_t blockCount) {
        remainingRecordCount = blockCount;
        for (Samples& values : recordedValues)
            values.reserve(values.size() + blockCount);
    }

    void setMappedValues(const std::array<MappedValue, mappingCount>& values) override {
        offset = values[0].value;
        if (remainingRecordCount == 0)
            return;
        --remainingRecordCount;
        for (std::size_t index = 0; index < values.size(); ++index)
            recordedValues[index].push_back(values[index].value);
    }
    void addSysEx(std::span<const std::uint8_t> /*message*/) override {}
    void process(const HostedBlock& block) override {
        for (const auto& [sample, message] : block.midi)
            messages.push_back({elapsedSamples + sample, message});
        for (int i = 0; i < block.sampleCount; ++i, ++elapsedSamples) {
            const float sidechain = block.sidechain[0] != nullptr ? block.sidechain[0][i] : 0.0F;
            for (int channel = 0; channel < 2; ++channel) {
                history[channel][elapsedSamples % historySize] =
                    gain * block.audio[channel][i] + offset + sidechain;
                block.audio[channel][i] =
                    history[channel][(elapsedSamples + historySize - latencySamples) % historySize];
            }
        }
    }
    [[nodiscard]] int getLatencySamples() const override { return latencySamples; }
    [[nodiscard]] bool isInstrument() const override { return isSynthesiser; }
    [[nodiscard]] bool isEditorOpen() const override { return false; }

    static constexpr int historySize = 8192;
    /// The interval between calls of `setMappedValues`.
    static constexpr int samplesPerValue = 64;
    int latencySamples;
    float gain, offset = 0.0F;
    bool isSynthesiser = false;
    int elapsedSamples = 0;
    std::array<std::array<float, historySize>, 2> history{};
    std::vector<TimedMidi> messages;
    std::array<Samples, mappingCount> recordedValues; ///< Indexed by mapping, then control block.
    std::size_t remainingRecordCount = 0;
};

} // namespace octadrift::test
