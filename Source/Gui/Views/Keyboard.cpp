#include "Gui/Views/Keyboard.h"
#include "Gui/Accessibility.h"

namespace octadrift {
namespace {

constexpr int minKeyboardNote = 24;
constexpr int maxKeyboardNote = 96;
constexpr int whiteKeyCount = 43;

bool isBlackKey(int note) {
    return juce::MidiMessage::isMidiNoteBlack(note);
}

} // namespace

Keyboard::Keyboard(EditorSession& owner) : View(owner) {
    setComponentID("keyboard");
    setTitle("Keyboard");
    setHelpText("The keys from A to L play. Z and X change the octave.");
    setWantsKeyboardFocus(true);
}

Keyboard::~Keyboard() {
    releaseAllNotes();
}

void Keyboard::setLatch(bool isOn) {
    isLatchEnabled = isOn;
    if (!isOn)
        releaseAllNotes();
}

void Keyboard::pressNote(int note, int velocity) {
    // Send one note-on per note-off, however many inputs hold the note.
    if (activeNotes[note] && !isLatchEnabled)
        return;
    const bool isUnlatching = isLatchEnabled && activeNotes[note];
    activeNotes[note] = !isUnlatching;
    session.getEditorLink().pushKeyMessage({MidiMessage::noteOn, static_cast<std::uint8_t>(note),
                                            static_cast<std::uint8_t>(isUnlatching ? 0 : velocity)});
}

void Keyboard::releaseNote(int note) {
    const bool isHeldByKey =
        std::ranges::any_of(notesByKeyCode, [note](const auto& key) { return key.second == note; });
    if (!isLatchEnabled && note >= 0 && note != mouseNote && !isHeldByKey)
        sendNoteOff(note);
}

void Keyboard::sendNoteOff(int note) {
    if (activeNotes[note])
        session.getEditorLink().pushKeyMessage({MidiMessage::noteOff, static_cast<std::uint8_t>(note), 0});
    activeNotes[note] = false;
}

void Keyboard::releaseAllNotes() {
    for (int note = 0; note < static_cast<int>(activeNotes.size()); ++note)
        sendNoteOff(note);
}

juce::Rectangle<float> Keyboard::getKeyBounds(int note) const {
    constexpr std::array<float, 12> keyOffsets{0, 0.63F, 1, 1.77F, 2, 3, 3.6F, 4, 4.7F, 5, 5.8F, 6};
    const float width = static_cast<float>(getWidth() + 1) / whiteKeyCount;
    const int octave = (note - minKeyboardNote) / 12;
    const float x = width * (static_cast<float>(7 * octave) + keyOffsets[note % 12]);
    const auto height = static_cast<float>(getHeight());
    return isBlackKey(note) ? juce::Rectangle(x, -4.0F, 0.58F * width, 0.6F * height + 4.0F)
                            : juce::Rectangle(x, 0.0F, width - 1.0F, height);
}

void Keyboard::update() {
    updateViewState(highlightedNotes, activeNotes | session.getSnapshot().pressedKeys);
    // A key released while another window has the focus sends no event, so poll the key states.
    if (!notesByKeyCode.empty())
        keyStateChanged(false);
}

void Keyboard::paint(juce::Graphics& g) {
    for (const bool isBlackPass : {false, true}) {
        for (int note = minKeyboardNote; note <= maxKeyboardNote; ++note) {
            if (isBlackKey(note) != isBlackPass)
                continue;
            if (highlightedNotes[note])
                g.setColour(colours::getColour(Source::lane1).darker(isBlackPass ? 0.4F : 0.0F));
            else
                g.setColour(isBlackPass ? colours::window : juce::Colour(0xFFC9CBD6));
            g.fillRoundedRectangle(getKeyBounds(note), 2.5F);
            if (note % 12 == 0)
                drawTextLine(g, "C" + juce::String(note / 12 - 1),
                             getKeyBounds(note).toNearestInt().removeFromBottom(16), 9.5F, colours::track);
        }
    }
}

void Keyboard::mouseDrag(const juce::MouseEvent& event) {
    int hitNote = -1;
    for (int note = minKeyboardNote; note <= maxKeyboardNote; ++note)
        if (getKeyBounds(note).expanded(0.5F, 0.0F).contains(event.position) &&
            (hitNote < 0 || isBlackKey(note)))
            hitNote = note;
    if (hitNote == mouseNote)
        return;
    releaseNote(std::exchange(mouseNote, hitNote));
    if (hitNote >= 0)
        pressNote(hitNote,
                  60 + juce::roundToInt(67.0F * event.position.y / getKeyBounds(hitNote).getBottom()));
}

void Keyboard::mouseUp(const juce::MouseEvent& /*event*/) {
    releaseNote(std::exchange(mouseNote, -1));
}

bool Keyboard::keyPressed(const juce::KeyPress& key) {
    if (key.getModifiers().isCommandDown() || key.getModifiers().isAltDown())
        return false;
    const juce::juce_wchar character = juce::CharacterFunctions::toLowerCase(key.getTextCharacter());
    if (character == 'z' || character == 'x') {
        baseNote = std::clamp(baseNote + (character == 'z' ? -12 : 12), 12, 96);
        session.notifications.postMessage("The A key now plays C" + juce::String(baseNote / 12 - 1));
        return true;
    }
    const int semitoneOffset = character == 0 ? -1 : juce::String("awsedftgyhujkolp").indexOfChar(character);
    if (semitoneOffset < 0)
        return false;
    const bool isAutoRepeat = notesByKeyCode.contains(key.getKeyCode());
    if (!isAutoRepeat) {
        notesByKeyCode[key.getKeyCode()] = baseNote + semitoneOffset;
        pressNote(baseNote + semitoneOffset, 100);
    }
    return true;
}

bool Keyboard::keyStateChanged(bool /*isKeyDown*/) {
    const bool hasFocus = session.root.getParentComponent()->hasKeyboardFocus(true);
    for (const auto& [keyCode, note] : std::map(notesByKeyCode)) {
        if (!hasFocus || !juce::KeyPress::isKeyCurrentlyDown(keyCode)) {
            notesByKeyCode.erase(keyCode);
            releaseNote(note);
        }
    }
    return false;
}

std::unique_ptr<juce::AccessibilityHandler> Keyboard::createAccessibilityHandler() {
    return makeAccessibilityHandler(*this, {.role = juce::AccessibilityRole::group,
                                            .getValue =
                                                [this] {
                                                    return "The A key plays " +
                                                           juce::MidiMessage::getMidiNoteName(baseNote, true,
                                                                                              true, 4);
                                                },
                                            .press = [this] { grabKeyboardFocus(); }});
}

} // namespace octadrift
