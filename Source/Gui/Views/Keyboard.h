#pragma once

#include "Gui/View.h"

namespace octadrift {

/// The on-screen keyboard, played with the mouse or the computer keyboard. Also highlights notes from MIDI
/// input.
///
/// JUCE 7's MidiKeyboardComponent is not used, because every input handler would have to be overridden. It
/// tracks the mouse and the computer keys separately, so releasing either ends a note that the other still
/// holds. It derives a key's note from the current octave, so a note stays on if Z or X is pressed while its
/// key is down. It also has no latch.
class Keyboard final : public View {
public:
    explicit Keyboard(EditorSession& owner);
    ~Keyboard() override;

    /// While Latch is enabled, a note stays on until its key is pressed again.
    void setLatch(bool isOn);
    /// Releases all notes, including latched ones. Latch stays enabled.
    void releaseAllNotes();

    void update() override;
    void paint(juce::Graphics& g) override;
    std::unique_ptr<juce::AccessibilityHandler> createAccessibilityHandler() override;
    void mouseDown(const juce::MouseEvent& event) override { mouseDrag(event); }
    void mouseDrag(const juce::MouseEvent& event) override;
    void mouseUp(const juce::MouseEvent& event) override;
    bool keyPressed(const juce::KeyPress& key) override;
    bool keyStateChanged(bool isKeyDown) override;

private:
    using NoteSet = std::bitset<128>;

    [[nodiscard]] juce::Rectangle<float> getKeyBounds(int note) const;
    void pressNote(int note, int velocity);
    /// Sends the note-off, unless Latch, the mouse or another computer key still holds `note`.
    void releaseNote(int note);
    void sendNoteOff(int note);

    NoteSet activeNotes, highlightedNotes;
    int mouseNote = -1;
    std::map<int, int> notesByKeyCode;
    int baseNote = 60;
    bool isLatchEnabled = false;
};

} // namespace octadrift
