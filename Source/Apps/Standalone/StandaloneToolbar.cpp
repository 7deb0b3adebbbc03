#include "Apps/Standalone/StandaloneToolbar.h"

#include "Model/ErrorMessages.h"
#include "Platform/Files.h"

namespace octadrift {
namespace {

/// JUCE's device selector at the editor's scale. The panel's height follows the selector's.
class DevicePanel final : public juce::Component {
public:
    DevicePanel(juce::AudioDeviceManager& devices, int inputCount, float editorScale)
        : scale(editorScale), selector(devices, 0, inputCount, 1, 2, true, true, false, false) {
        for (Component* component : std::initializer_list<Component*>{&selector, &doneButton}) {
            component->setTransform(juce::AffineTransform::scale(scale));
            addAndMakeVisible(component);
        }
        selector.setItemHeight(26);
        selector.setBounds(0, titleHeight, width, 1);
    }

    void paint(juce::Graphics& g) override {
        g.addTransform(juce::AffineTransform::scale(scale));
        drawTextLine(g, "Audio / MIDI", {24, 16, 200, 24}, 15.0F, colours::text,
                     juce::Justification::centredLeft, FontWeight::bold);
    }

    void childBoundsChanged(Component* /*child*/) override {
        doneButton.setBounds(width - 120, selector.getBottom(), 96, 28);
        setSize(juce::roundToInt(width * scale),
                juce::roundToInt(static_cast<float>(doneButton.getBottom() + 20) * scale));
    }

private:
    static constexpr int width = 540;
    static constexpr int titleHeight = 40;

    float scale;
    juce::AudioDeviceSelectorComponent selector;
    PushButton doneButton{"Done", "Close this dialog. Changes apply immediately.",
                          [this] { getTopLevelComponent()->setVisible(false); }};
};

} // namespace

StandaloneToolbar::StandaloneToolbar(StandaloneHost& owner, EditorSession& editorSession)
    : host(owner), session(editorSession) {
    setOpaque(true);
    for (PushButton* button : getButtons())
        addAndMakeVisible(button);
    for (PushButton* button : {&muteButton, &clipButton})
        button->setVisible(getInfo(host.plugin.getProduct()).hasAudioInput);
    playButton.setToggleable(true);
    muteButton.setToggleState(true, juce::dontSendNotification);
    muteButton.setClickingTogglesState(true);
    muteButton.onClick = [this] {
        host.plugin.isInputMuted = muteButton.getToggleState();
        muteButton.setButtonText(muteButton.getToggleState() ? "Input muted" : "Input live");
    };
    recordButton.setColour(juce::TextButton::buttonOnColourId, colours::warning);
    timerCallback();
    startTimerHz(4);
}

StandaloneToolbar::~StandaloneToolbar() {
    session.fileDialog.close();
    runAndReportErrors([this] { host.plugin.recorder.stop(); });
    dialog.deleteAndZero();
}

void StandaloneToolbar::runAndReportErrors(const std::function<void()>& action) {
    try {
        action();
    } catch (...) {
        reportError(describeCurrentException());
    }
}

void StandaloneToolbar::showDeviceDialog() {
    if (dialog != nullptr)
        return;
    juce::DialogWindow::LaunchOptions options;
    const int inputCount = host.plugin.getMainBusNumInputChannels();
    options.content.setOwned(new DevicePanel(host.beginDeviceSelection(), inputCount, getTransform().mat00));
    options.resizable = false;
    options.dialogTitle = "Audio / MIDI";
    options.dialogBackgroundColour = colours::panel;
    options.componentToCentreAround = getTopLevelComponent();
    dialog = options.launchAsync();
}

void StandaloneToolbar::toggleRecording() {
    Recorder& recorder = host.plugin.recorder;
    runAndReportErrors([&] {
        if (recorder.isRecording()) {
            recorder.stop();
            lastMessage = "Saved " + recorder.getFile().getFullPathName();
            return;
        }
        const juce::String name =
            host.plugin.getName() + juce::Time::getCurrentTime().formatted(" %Y-%m-%d %H-%M-%S");
        const juce::File directory =
            juce::File::getSpecialLocation(juce::File::userMusicDirectory).getChildFile("Octadrift");
        recorder.start(directory.getNonexistentChildFile(name, ".wav"), host.plugin.getSampleRate());
    });
}

void StandaloneToolbar::setPlaying(bool shouldPlay) {
    host.plugin.transport.setPlaying(shouldPlay);
    timerCallback();
}

void StandaloneToolbar::loadClip(const juce::File& file) {
    lastMessage = "Reading " + file.getFileName();
    clipTask.start(
        [file](const ProgressCallback& reportProgress) { return AudioClip::load(file, reportProgress); });
}

void StandaloneToolbar::pollClip() {
    std::optional<AudioClip> clip = clipTask.poll();
    if (!clip)
        return;
    session.playingFile = clip->file;
    lastMessage.clear();
    host.plugin.setClip(std::move(clip));
}

void StandaloneToolbar::toggleClip() {
    if (!hasClip())
        return session.fileDialog.showOpenDialog("Play a file", "",
                                                 [this](const juce::File& file) { loadClip(file); });
    session.playingFile = juce::File();
    lastMessage.clear();
    host.plugin.setClip(std::nullopt);
}

void StandaloneToolbar::timerCallback() {
    Recorder& recorder = host.plugin.recorder;
    runAndReportErrors([&] { recorder.drainQueue(); });
    runAndReportErrors([this] { pollClip(); });
    clipButton.setButtonText(hasClip() ? "Close the file" : "Play a file...");
    playButton.setToggleState(host.plugin.transport.isPlaying(), juce::dontSendNotification);
    // A WAV file has one sample rate, so a change of rate stops the recording.
    if (recorder.isRecording() && recorder.getSampleRate() != host.plugin.getSampleRate())
        toggleRecording();
    recordButton.setToggleState(recorder.isRecording(), juce::dontSendNotification);
    recordButton.setButtonText(recorder.isRecording() ? "Finish" : "Record");
    recordButton.setEnabled(recorder.isRecording() || host.hasAudioDevice());

    if (const juce::String text = getStatusText(); text != displayedText) {
        displayedText = text;
        repaint();
    }
}

juce::String StandaloneToolbar::getStatusText() const {
    if (juce::String error = host.getErrorMessage(); error.isNotEmpty())
        return error;
    if (const Recorder& recorder = host.plugin.recorder; recorder.isRecording())
        return "Recording " + juce::String(static_cast<int>(recorder.getRecordedSeconds())) + " s to " +
               recorder.getFile().getFullPathName();
    if (lastMessage.isNotEmpty())
        return lastMessage;
    if (!host.plugin.transport.isPlaying())
        return "The song is stopped. As in a DAW, the lanes keep moving.";
    if (!muteButton.isVisible())
        return "The keys from A to L play. Z and X change the octave.";
    if (hasClip())
        return session.playingFile.getFileName() + " plays in a loop, in place of the input.";
    return juce::String("Drop an audio file here to hear the effect.") +
           (muteButton.getToggleState() ? " The input starts muted, to prevent acoustic feedback." : "");
}

void StandaloneToolbar::paint(juce::Graphics& g) {
    g.fillAll(colours::panel);
    drawTextLine(g, displayedText,
                 getLocalBounds()
                     .withLeft((clipButton.isVisible() ? clipButton : recordButton).getRight() + 14)
                     .withTrimmedRight(12),
                 12.0F, host.getErrorMessage().isEmpty() ? colours::secondary : colours::warning,
                 juce::Justification::centredLeft);
}

std::array<PushButton*, 7> StandaloneToolbar::getButtons() {
    return {&settingsButton, &playButton, &stopButton, &rewindButton,
            &recordButton,   &muteButton, &clipButton};
}

void StandaloneToolbar::resized() {
    juce::Rectangle<int> area = getLocalBounds().reduced(16, 6);
    for (PushButton* button : getButtons()) {
        const bool isWide = button == &settingsButton || button == &muteButton || button == &clipButton;
        button->setBounds(area.removeFromLeft(isWide ? 110 : 72).withTrimmedRight(6));
    }
}

} // namespace octadrift
