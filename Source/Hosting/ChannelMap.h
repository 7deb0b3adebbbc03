#pragma once

#include "Engine/Slot/HostedPlugin.h"
#include "Platform/JuceVersions.h"

namespace octadrift {

/// Connects the slot's stereo signal and sidechain to the channels of a hosted plug-in's buffer.
struct ChannelMap {
    /// Requests a stereo main bus, and reads the result. Call it before `prepareToPlay`.
    static ChannelMap configureBuses(juce::AudioPluginInstance& processor);

    /// Fills every channel of `buffer`. A mono input gets the mean of left and right.
    void copyInput(const HostedBlock& block, juce::AudioBuffer<float>& buffer) const;
    /// A plug-in with no output, such as a meter, leaves `block.audio` unchanged.
    void copyOutput(const juce::AudioBuffer<float>& buffer, const HostedBlock& block) const;

    bool isInstrument = false;
    int bufferChannelCount = 0;
    int inputCount = 0, outputCount = 0; ///< From the buffer's first channel. At most 2.
    int firstSidechainChannel = 0, sidechainCount = 0;
};

} // namespace octadrift
