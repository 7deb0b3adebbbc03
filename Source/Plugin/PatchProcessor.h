#pragma once

#include "Hosting/PluginLoader.h"
#include "Model/DocumentStore.h"
#include "Plugin/ControllerGestures.h"
#include "Plugin/HostParameter.h"
#include "Plugin/Links/LinkSynchroniser.h"
#include "Plugin/MidiLearn.h"

#include <mutex>

namespace octadrift {

/// The non-audio part of a processor: its parameters, document and saved state.
/// Any thread but the audio thread may call these members.
class PatchProcessor : public juce::AudioProcessor, public DocumentStore {
public:
    [[nodiscard]] Product getProduct() const { return productType; }
    [[nodiscard]] const ParameterTable& getParameterTable() const {
        return ParameterTable::forProduct(productType);
    }
    [[nodiscard]] HostParameter& getHostParameter(Param id) const;

    [[nodiscard]] Patch getPatch() const { return sharedPatch.load(); }
    [[nodiscard]] float getValue(Param id) const final { return sharedPatch.getValue(id); }
    /// Changes whenever the patch or the rest of the document changes.
    [[nodiscard]] std::uint32_t getRevision() const { return sharedPatch.getRevision() + documentRevision; }
    [[nodiscard]] Document getDocument() const final;
    [[nodiscard]] EditState getEditState() const final;

    void setValue(Param id, float value) final;
    void changeState(const EditState& from, const EditState& to) final;
    void capturePluginState() final { pluginLoader.captureState(); }
    /// For the message thread.
    void publishLaneEdit(int lane, const LaneFields& fields) final;
    void beginAutomationGesture(Param id) final { getHostParameter(id).beginChangeGesture(); }
    void endAutomationGesture(Param id) final { getHostParameter(id).endChangeGesture(); }
    /// Replaces the patch with no undo step, for tests and benchmarks that have no document. The key pitches
    /// of `next` are played as given, and are not saved.
    void setPatch(const Patch& next);

    /// Stores the zoom and the size. The parameters are those of Workspace.
    void setEditorLayout(float scale, std::optional<float> width = {}, std::optional<float> height = {});
    void setSelectedSource(const std::string& source);
    void setVarySettings(const VarySettings& settings);

    /// Replaces the entire state, as when the host restores a song. Throws a UserError if `document` is for
    /// the other plug-in.
    void loadDocument(const Document& document);

    /// One message for each part of the host's state or the preset that is preserved but could not be read.
    [[nodiscard]] std::vector<std::string> listStateErrors() const;
    /// The data that `getStateInformation` returns, with the hosted plug-in's state as it was last captured.
    [[nodiscard]] std::string serialiseState() const;

    [[nodiscard]] int getRestoreCount() const final { return restoreCount; }
    /// Returns and clears the message of the latest exception in a host call or a timer.
    [[nodiscard]] std::optional<std::string> consumeError();
    MidiLearn& getMidiLearn() { return midiLearn; }
    PluginLoader& getPluginLoader() { return pluginLoader; }
    /// Returns the key of the hosted parameter that the user touched first since the last call, or 0. For the
    /// message thread.
    std::uint64_t consumeTouchedKey() { return std::exchange(touchedKey, 0); }
    /// Sends the host notifications that the audio thread may not send: latency, MIDI mappings and parameters
    /// set by controllers or in a hosted editor. Also exchanges the edits of linked lanes. Call it 20 times a
    /// second on the message thread.
    void flushHostNotifications();

    void getStateInformation(juce::MemoryBlock& destination) override;
    void setStateInformation(const void* data, int size) override;
    const juce::String getName() const override { return toJuce(getDisplayName(productType)); }

    // Expose only one program: hosts set the program on load, which would overwrite the restored state.
    int getNumPrograms() override { return 1; }
    int getCurrentProgram() override { return 0; }
    void setCurrentProgram(int /*index*/) override {}
    const juce::String getProgramName(int /*index*/) override { return "Default"; }
    void changeProgramName(int /*index*/, const juce::String& /*name*/) override {}

protected:
    PatchProcessor(Product product, const BusesProperties& buses);

    /// Reports the latency to the host. Takes a lock, so not for the audio thread.
    void updateLatency();
    /// Stores the current exception's message for `consumeError`. Call only inside a catch block.
    void storeCurrentException();

    SharedPatch sharedPatch;
    MidiLearn midiLearn;
    PluginLoader pluginLoader;
    std::atomic<int> reportedHostedLatency =
        0; ///< The hosted plug-in's part of the latency that the host was told.
    std::atomic<double> preparedSampleRate = 48000.0;
    /// Set by the audio thread, and cleared by `flushHostNotifications`.
    std::atomic<bool> hasMpeConfiguration = false;

private:
    /// A saved state that could not be loaded. `serialiseState` returns its bytes unchanged until the first
    /// edit.
    struct RejectedState {
        std::string bytes, reason;
        Baseline baseline; ///< The content that stayed active in place of `bytes`.
    };

    [[nodiscard]] std::optional<RejectedState> getRejectedState() const;
    /// The caller holds `documentLock`.
    [[nodiscard]] EditState readEditState() const;
    /// Loads a preset from the host's own menu, as the editor's browser would.
    void loadHostPreset(const Document& preset);
    /// Stores `next` with the key pitches and mapping keys of `presetInfo`. The caller holds `documentLock`.
    void storePatch(Patch next, const Patch& previous);
    void notifyValueChanges(const ParameterValues& from, const ParameterValues& to);
    /// Marks the MPE setup as a song setting instead of a preset override. Called after a controller's MPE
    /// configuration message, which may repeat the values that a preset applied.
    void assignMpeSetupToSong();
    void notifyNonParameterChange();
    /// Copies the edits in the hosted editor to the parameters that are mapped to them.
    void applyHostedEdits(PluginInstance& instance);

    Product productType;
    std::atomic<std::uint32_t> documentRevision = 0;
    std::atomic<int> restoreCount = 0;
    ControllerGestures controllerGestures;
    std::uint64_t touchedKey = 0;
    std::recursive_mutex latencyLock;

    mutable std::mutex documentLock; ///< Guards the members below, and serialises patch stores.
    PresetInfo presetInfo;
    ScalaTuning parsedTuning; ///< The text from which `keyPitches` was computed.
    std::optional<KeyPitches> keyPitches;
    Workspace workspace;
    std::optional<Baseline> baseline;
    PresetOverrides overrides;
    std::optional<std::string> pendingError;
    std::optional<RejectedState> rejectedState;

    LinkSynchroniser linkSynchroniser{*this}; ///< For the message thread. `documentLock` does not guard it.
};

} // namespace octadrift
