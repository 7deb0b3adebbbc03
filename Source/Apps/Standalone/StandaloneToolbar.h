#pragma once

#include "Apps/Standalone/StandaloneHost.h"
#include "Gui/Controls/Buttons.h"
#include "Gui/EditorSession.h"
#include "Gui/ErrorReporter.h"

namespace octadrift {

/// The toolbar below the editor: buttons for devices, the transport, recording and the input, and a status
/// message.
class StandaloneToolbar final : public juce::Component, public ErrorReporter, private juce::Timer {
public:
    StandaloneToolbar(StandaloneHost& owner, EditorSession& editorSession);
    ~StandaloneToolbar() override;

    void reportError(const std::string& message) override { lastMessage = capitaliseText(toJuce(message)); }
    /// Decodes `file` in the background, and then plays it in a loop.
    void loadClip(const juce::File& file);
    void setPlaying(bool shouldPlay);

    void paint(juce::Graphics& g) override;
    void resized() override;

private:
    void timerCallback() override;
    void showDeviceDialog();
    void toggleRecording();
    [[nodiscard]] bool hasClip() const { return session.playingFile != juce::File(); }
    void toggleClip();
    void pollClip();
    [[nodiscard]] std::array<PushButton*, 7> getButtons();
    [[nodiscard]] juce::String getStatusText() const;
    void runAndReportErrors(const std::function<void()>& action);

    StandaloneHost& host;
    EditorSession& session;
    PushButton settingsButton{"Audio / MIDI", "Choose the audio device and the MIDI ports.",
                              [this] { showDeviceDialog(); }};
    PushButton playButton{"Play", "Start the song. Space starts and stops it.", [this] { setPlaying(true); }};
    PushButton stopButton{"Stop", "Stop the song where it is.", [this] { setPlaying(false); }};
    PushButton rewindButton{"Rewind", "Go to the start of the loop, or to bar 1.",
                            [this] { host.plugin.rewind(); }};
    PushButton recordButton{"Record", "Record the output to a WAV file.", [this] { toggleRecording(); }};
    PushButton muteButton{"Input muted", "Unmute the input only if no microphone picks up the speakers."};
    PushButton clipButton{
        "Play a file...",
        "Play an audio file in a loop, through the effect. You can also drop one on the window.",
        [this] { toggleClip(); }};
    Task<AudioClip> clipTask;

    SafePointer<juce::DialogWindow> dialog;
    juce::String lastMessage, displayedText;
};

} // namespace octadrift
