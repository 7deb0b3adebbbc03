#pragma once

#include "Hosting/ChannelMap.h"
#include "Hosting/HostedParameters.h"
#include "Hosting/HostedWindow.h"
#include "Hosting/PluginFormats.h"
#include "Model/Patch.h"

namespace octadrift {

/// A running VST3, LV2 or AU. Apart from the members of HostedPlugin, use it only on the message thread.
class PluginInstance final : public HostedPlugin,
                             private juce::AudioPlayHead,
                             private juce::AudioProcessorListener {
public:
    struct Setup {
        double sampleRate = 48000.0;
        bool isOffline = false;

        bool operator==(const Setup&) const = default;
    };

    /// Loads `plugin` with the state of `content`, and sets its mapped parameters to their values in `patch`.
    /// Throws a MissingPluginError, or another UserError that names the plug-in.
    static std::unique_ptr<PluginInstance> load(const InstalledPlugin& plugin, const SlotContent& content,
                                                const Patch& patch, const Setup& setup);
    ~PluginInstance() override;
    PluginInstance(const PluginInstance&) = delete;
    PluginInstance& operator=(const PluginInstance&) = delete;

    /// Both of these silence the plug-in while they run. `restart` also removes its tails and notes.
    void changeSetup(const Setup& newSetup);
    void restart(const Setup& newSetup);
    /// Returns the state as Base64.
    [[nodiscard]] std::string saveState() const;
    /// Returns true once after the plug-in reports a change of its state that no parameter shows.
    bool consumeStateChange() { return hasStateChange.exchange(false); }

    /// Opens the editor, or brings it to the front. Returns false if the plug-in has none.
    bool openEditor();
    void closeEditor();

    HostedParameters& getParameters() { return parameters; }
    [[nodiscard]] const HostedParameters& getParameters() const { return parameters; }
    [[nodiscard]] const ChannelMap& getChannelMap() const { return channelMap; }
    /// Not limited to `maxHostedLatencySamples`.
    [[nodiscard]] int getDeclaredLatencySamples() const { return declaredLatencySamples; }

    void setMappedValues(const std::array<MappedValue, mappingCount>& values) override;
    void addSysEx(std::span<const std::uint8_t> message) override;
    void process(const HostedBlock& block) override;
    [[nodiscard]] int getLatencySamples() const override {
        return std::clamp(getDeclaredLatencySamples(), 0, maxHostedLatencySamples);
    }
    [[nodiscard]] bool isInstrument() const override { return channelMap.isInstrument; }
    [[nodiscard]] bool isEditorOpen() const override { return hasWindow; }

private:
    PluginInstance(const InstalledPlugin& plugin, const SlotContent& content, const Setup& initialSetup);

    [[nodiscard]] bool isLv2() const;
    void start(const juce::MemoryBlock& state, const Patch& patch);
    void restoreState(const juce::MemoryBlock& state);
    void prepare();
    /// An LV2 reports its latency, and a VST3 takes its parameter values, only when it processes.
    void processSilence();
    void updatePosition(const HostedBlock& block);

    [[nodiscard]] juce::Optional<PositionInfo> getPosition() const override { return position; }
    void audioProcessorParameterChanged(juce::AudioProcessor* /*source*/, int /*index*/,
                                        float /*value*/) override {}
    void audioProcessorChanged(juce::AudioProcessor* source, const ChangeDetails& details) override;

    const InstalledPlugin installedPlugin;
    Setup setup;
    juce::SharedResourcePointer<PluginFormats> formats;
    PluginFormats::Result created;
    juce::AudioPluginInstance& processor = *created.processor;
    const ChannelMap channelMap = ChannelMap::configureBuses(processor);
    HostedParameters parameters;
    std::unique_ptr<HostedWindow> window;
    std::atomic<int> declaredLatencySamples = 0;
    std::atomic<bool> hasWindow = false, hasStateChange = false;

    /// Guards the members below. The audio thread only tries it, and outputs silence if that fails.
    juce::SpinLock processLock;
    juce::AudioBuffer<float> buffer{channelMap.bufferChannelCount, maxControlBlockSize};
    juce::MidiBuffer midi;
    PositionInfo position;
    bool hasProcessed = false; ///< Since it was prepared.
};

} // namespace octadrift
