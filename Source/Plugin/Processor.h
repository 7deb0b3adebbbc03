#pragma once

#include "Engine/Notes/RpnDecoder.h"
#include "Model/History.h"
#include "Platform/Task.h"
#include "Plugin/EditorLink.h"
#include "Plugin/MidiOutput.h"
#include "Plugin/PatchProcessor.h"
#include "Plugin/PlayHead.h"
#include "Plugin/RpnSorter.h"

namespace octadrift {

/// The audio processor of both plug-ins and the standalone app. Has no editor: a subclass in Apps/ adds one.
class Processor : public PatchProcessor {
public:
    explicit Processor(Product product);
    ~Processor() override;

    EditorLink& getEditorLink() { return editorLink; }
    /// For the message thread. The processor owns the history, so that it outlives the editor.
    History& getHistory() { return history; }
    /// The running export, which also outlives the editor. Its result is the created file or directory.
    Task<juce::File>& getExportTask() { return exportTask; }
    PluginExchange& getPluginExchange() { return engine->getPluginExchange(); }
    /// For the audio thread.
    HostAdapter& getHostAdapter() { return hostAdapter; }

    void prepareToPlay(double sampleRate, int maxBlockSize) override;
    void releaseResources() override {}
    void reset() override { needsReset = true; }
    void processBlock(juce::AudioBuffer<float>& audio, juce::MidiBuffer& midi) override;
    void processBlockBypassed(juce::AudioBuffer<float>& audio, juce::MidiBuffer& midi) override;
    using AudioProcessor::processBlock;
    using AudioProcessor::processBlockBypassed;

    [[nodiscard]] bool isBusesLayoutSupported(const BusesLayout& layout) const override;
    [[nodiscard]] double getTailLengthSeconds() const override;
    [[nodiscard]] juce::AudioProcessorParameter* getBypassParameter() const override;
    [[nodiscard]] bool acceptsMidi() const override;
    [[nodiscard]] bool producesMidi() const override { return true; }
    [[nodiscard]] bool supportsMPE() const override { return getInfo(getProduct()).isInstrument; }
    [[nodiscard]] bool hasEditor() const override { return false; }
    juce::AudioProcessorEditor* createEditor() override { return nullptr; }

protected:
    /// Called once per host block, on the audio thread.
    virtual HostPosition readHostPosition();

private:
    static BusesProperties makeBuses(Product product);

    void process(juce::AudioBuffer<float>& audio, juce::MidiBuffer& midi, bool isBypassed);
    AudioBlock mapChannels(juce::AudioBuffer<float>& audio) const;
    void refreshPatch(bool isBypassed);
    /// Blocks until a hosted plug-in is ready, if the host is offline.
    void prepareHostedPlugin();
    /// Renders the block between the events of `midi`, and applies each on its sample.
    void renderWithEvents(const AudioBlock& block, int count, const juce::MidiBuffer& midi, bool isBypassed);
    /// Stores the parameter that an RPN sets in `sharedPatch`, from where it reaches the engine and the host.
    void applyRpnMessage(MidiMessage message);
    void flushRpnMessages();

    EditorLink editorLink;
    History history;
    Task<juce::File> exportTask;
    std::atomic<bool> needsReset = false;

    /// Some hosts call `prepareToPlay` during `processBlock`. The audio thread only tries this lock, and
    /// outputs silence if that fails.
    juce::SpinLock prepareLock;

    // For the audio thread only.
    std::unique_ptr<Engine> engine;
    HostAdapter hostAdapter{*engine, getHostTraits(wrapperType)};
    MidiOutput midiOutput;
    RpnSorter rpnSorter;
    RpnDecoder rpnDecoder;
    double processedSeconds = 0.0; ///< Up to the start of the block.
    Patch audioPatch;
    std::uint32_t audioPatchRevision = 0;
    bool wasBypassed = false;
};

} // namespace octadrift
