#include "Apps/Standalone/StandaloneHost.h"

#include "Model/ErrorMessages.h"
#include "Platform/AtomicFile.h"
#include "Presets/PresetFile.h"

namespace octadrift {

StandaloneHost::StandaloneHost(Product product)
    : plugin(product),
      stateFile(getUserDirectory().getChildFile("Standalone/" + toJuce(getKey(product)) + presetExtension)),
      devicesFile(stateFile.withFileExtension("xml")) {
    restoreState();
    plugin.rewind();
    devices = std::make_unique<DeviceController>(plugin, juce::parseXML(devicesFile).get());
    startTimer(1000);
}

StandaloneHost::~StandaloneHost() {
    stopTimer();
    capturedRevision.reset();
    saveChanges();
}

juce::AudioDeviceManager& StandaloneHost::beginDeviceSelection() {
    if (!hasSelectedDevices)
        savedDevices = devices->serialiseSelection();
    hasSelectedDevices = true;
    return devices->manager;
}

void StandaloneHost::restoreState() {
    juce::MemoryBlock state;
    if (!stateFile.loadFileAsData(state))
        return;
    plugin.setStateInformation(state.getData(), static_cast<int>(state.getSize()));
    // Backs up a state file that failed to load, because the first edit would overwrite the only copy.
    if (const juce::File backupFile = stateFile.withFileExtension("unreadable");
        plugin.getRestoreCount() == 0)
        stateFile.copyFileTo(
            backupFile.hasIdenticalContentTo(stateFile) ? backupFile : backupFile.getNonexistentSibling());
}

void StandaloneHost::saveIfChanged(const juce::File& file, const std::string& text, std::string& lastText) {
    if (text == lastText)
        return;
    try {
        file.getParentDirectory().createDirectory();
        writeFile(file, text);
        lastText = text;
        saveError.clear();
    } catch (...) {
        saveError = toJuce(describeCurrentException());
    }
}

void StandaloneHost::saveChanges() try {
    // A hosted plug-in's state can be large, and changes with its modulation. So read it only after an edit.
    if (capturedRevision != plugin.getRevision())
        plugin.capturePluginState();
    capturedRevision = plugin.getRevision();
    saveIfChanged(stateFile, plugin.serialiseState(), savedState);
    if (hasSelectedDevices)
        saveIfChanged(devicesFile, devices->serialiseSelection(), savedDevices);
} catch (...) {
    saveError = toJuce(describeCurrentException());
}

void StandaloneHost::timerCallback() try {
    isAudioRunning = plugin.hasProcessedBlock.exchange(false);
    devices->openNewMidiInputs();
    saveChanges();
} catch (...) {
    saveError = toJuce(describeCurrentException());
}

juce::String StandaloneHost::getErrorMessage() const {
    if (hasAudioDevice())
        return isAudioRunning ? saveError : "The audio device has stopped. Choose one under Audio / MIDI.";
    const juce::String reason = devices->getOpenError().trim().replace("\n", " ");
    return "No audio device is open" + (reason.isEmpty() ? "" : " (" + reason + ")") +
           ". Choose one under Audio / MIDI.";
}

} // namespace octadrift
