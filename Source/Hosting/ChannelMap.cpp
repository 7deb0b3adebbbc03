#include "Hosting/ChannelMap.h"

namespace octadrift {

namespace {

/// JUCE makes a mono bus of each LV2 port that is in no group, so buses that are all mono count as one.
int getMainChannelCount(const juce::AudioPluginInstance& processor, bool isInput) {
    const int totalCount =
        isInput ? processor.getTotalNumInputChannels() : processor.getTotalNumOutputChannels();
    return totalCount == processor.getBusCount(isInput) ? totalCount
                                                        : processor.getChannelCountOfBus(isInput, 0);
}

void copyToChannels(std::array<const float*, 2> source, juce::AudioBuffer<float>& buffer, int firstChannel,
                    int channelCount) {
    const int count = buffer.getNumSamples();
    if (channelCount == 1) {
        buffer.copyFrom(firstChannel, 0, source[0], count, 0.5F);
        buffer.addFrom(firstChannel, 0, source[1], count, 0.5F);
    } else if (channelCount == 2) {
        buffer.copyFrom(firstChannel, 0, source[0], count);
        buffer.copyFrom(firstChannel + 1, 0, source[1], count);
    }
}

} // namespace

ChannelMap ChannelMap::configureBuses(juce::AudioPluginInstance& processor) {

    juce::AudioProcessor::BusesLayout layout = processor.getBusesLayout();
    for (juce::Array<juce::AudioChannelSet>* buses : {&layout.inputBuses, &layout.outputBuses})
        if (!buses->isEmpty() && buses->getFirst().size() != 2)
            buses->set(0, juce::AudioChannelSet::stereo());
    if (processor.checkBusesLayoutSupported(layout))
        processor.setBusesLayout(layout);

    const int totalInputCount = processor.getTotalNumInputChannels();
    const int mainInputCount = getMainChannelCount(processor, /*isInput=*/true);
    const int mainOutputCount = getMainChannelCount(processor, /*isInput=*/false);
    ChannelMap map;
    map.bufferChannelCount = std::max({totalInputCount, processor.getTotalNumOutputChannels(), 1});
    map.outputCount = std::min(mainOutputCount, 2);
    map.isInstrument =
        map.outputCount > 0 && (totalInputCount == 0 || processor.getPluginDescription().isInstrument);
    if (!map.isInstrument) {
        map.inputCount = std::min(mainInputCount, map.outputCount == 1 ? 1 : 2);
        // The inputs of a surround plug-in are all main ones. Otherwise those after the main ones are a
        // sidechain.
        map.firstSidechainChannel = mainInputCount == mainOutputCount ? mainInputCount : map.inputCount;
    }
    map.sidechainCount = std::min(totalInputCount - map.firstSidechainChannel, 2);
    return map;
}

void ChannelMap::copyInput(const HostedBlock& block, juce::AudioBuffer<float>& buffer) const {
    for (int channel = inputCount; channel < bufferChannelCount; ++channel)
        std::fill_n(buffer.getWritePointer(channel), block.sampleCount, 0.0F);
    copyToChannels({block.audio[0], block.audio[1]}, buffer, 0, inputCount);
    if (block.sidechain[0] != nullptr)
        copyToChannels(block.sidechain, buffer, firstSidechainChannel, sidechainCount);
}

void ChannelMap::copyOutput(const juce::AudioBuffer<float>& buffer, const HostedBlock& block) const {
    if (outputCount == 0)
        return;
    for (int channel = 0; channel < 2; ++channel)
        std::copy_n(buffer.getReadPointer(channel % outputCount), block.sampleCount, block.audio[channel]);
}

} // namespace octadrift
