#pragma once

#include "Apps/ArdourRestartFilter.h"
#include "Plugin/Processor.h"

namespace octadrift {

/// The processor of the released plug-ins: adds the editor to Processor, and loads the starter preset.
class PluginProcessor : public Processor, private juce::Timer {
public:
    explicit PluginProcessor(Product product);
    ~PluginProcessor() override { stopTimer(); }

    /// The processor that the calling thread constructed last. JUCE's LV2 wrapper has no accessor for it.
    static PluginProcessor*& getLastCreatedOnThread();

    [[nodiscard]] bool hasEditor() const override { return true; }
    juce::AudioProcessorEditor* createEditor() override;

    void setStateInformation(const void* data, int size) override;
    void addListener(juce::AudioProcessorListener* listener) override;
    void removeListener(juce::AudioProcessorListener* listener) override;

private:
    void timerCallback() override;

    ArdourRestartFilter restartFilter;
};

} // namespace octadrift
