#pragma once

#include "Apps/Standalone/DeviceController.h"
#include "Apps/Standalone/StandaloneProcessor.h"

namespace octadrift {

/// Hosts the plug-in in the standalone application: provides audio and MIDI devices and a song position, and
/// saves any change of state once per second.
class StandaloneHost final : private juce::Timer {
public:
    explicit StandaloneHost(Product product);
    ~StandaloneHost() override;

    /// Returns the manager for the device dialog. Later changes to it count as the user's selection, and are
    /// saved.
    juce::AudioDeviceManager& beginDeviceSelection();
    [[nodiscard]] bool hasAudioDevice() const { return devices->hasAudioDevice(); }
    /// Describes the current audio device error or save error. Empty if there is none.
    [[nodiscard]] juce::String getErrorMessage() const;

    StandaloneProcessor plugin;

private:
    void timerCallback() override;
    void restoreState();
    void saveIfChanged(const juce::File& file, const std::string& text, std::string& lastText);
    void saveChanges();

    std::unique_ptr<DeviceController> devices;
    juce::File stateFile, devicesFile;
    std::string savedState, savedDevices;
    juce::String saveError;
    std::optional<std::uint32_t> capturedRevision;
    bool hasSelectedDevices = false;
    bool isAudioRunning = true;
};

} // namespace octadrift
