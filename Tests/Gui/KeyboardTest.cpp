#include "Support/Catch.h"
#include "Support/EditorFixture.h"
#include "Support/Mouse.h"
#include "Support/Patches.h"

namespace octadrift::test {
namespace {

void typeKeys(Keyboard& keyboard, std::string_view characters) {
    for (const char character : characters)
        keyboard.keyPressed(juce::KeyPress(character, {}, character));
}

juce::MouseEvent makeMiddleCEvent(Keyboard& keyboard) {
    const juce::Point position(static_cast<float>(keyboard.getWidth()) * 21.5F / 43.0F,
                               static_cast<float>(keyboard.getHeight() - 4));
    return makeMouseEvent(keyboard, position, position);
}

/// Renders 0.5 s, and returns the peak of the next block.
double measureFinalPeak(Processor& processor) {
    processBlocks(processor, 94);
    return measurePeak(processBlocks(processor, 1));
}

} // namespace

// With no window, `keyStateChanged` sees every typed key as released.
TEST_CASE("Keyboard: a note typed on two keys ends when both are released") {
    EditorFixture fixture(makeInstrumentPatch("amp_release=0.01"));
    Keyboard& keyboard = *fixture.editor->getContent().getKeyboard();
    typeKeys(keyboard, "kxa");
    CHECK(measureFinalPeak(fixture.processor) > 0.01);
    keyboard.keyStateChanged(false);
    CHECK(measureFinalPeak(fixture.processor) < 1e-6);
}

TEST_CASE("Keyboard: a typed and clicked note ends at the last release") {
    EditorFixture fixture(makeInstrumentPatch("amp_release=0.01"));
    Keyboard& keyboard = *fixture.editor->getContent().getKeyboard();
    typeKeys(keyboard, "a");
    keyboard.mouseDown(makeMiddleCEvent(keyboard));
    keyboard.mouseUp(makeMiddleCEvent(keyboard));
    CHECK(measureFinalPeak(fixture.processor) > 0.01);
    keyboard.keyStateChanged(false);
    CHECK(measureFinalPeak(fixture.processor) < 1e-6);
}

TEST_CASE("Keyboard: Panic ends latched and pedalled notes, and keeps the wheel") {
    EditorFixture fixture(makeInstrumentPatch("amp_release=0.01"));
    Keyboard& keyboard = *fixture.editor->getContent().getKeyboard();
    keyboard.setLatch(true);
    typeKeys(keyboard, "a");
    juce::MidiBuffer midi;
    midi.addEvent(juce::MidiMessage::controllerEvent(1, midiCc::wheel, 127), 0);
    midi.addEvent(juce::MidiMessage::controllerEvent(16, midiCc::sustain, 127), 0);
    midi.addEvent(juce::MidiMessage::noteOn(16, 40, juce::uint8{100}), 0);
    processBlocks(fixture.processor, 1, midi);
    fixture.clickButton("Panic");
    CHECK(measureFinalPeak(fixture.processor) < 1e-6);

    midi.clear();
    midi.addEvent(juce::MidiMessage::noteOn(16, 41, juce::uint8{100}), 0);
    midi.addEvent(juce::MidiMessage::noteOff(16, 41), 200);
    processBlocks(fixture.processor, 1, midi);
    fixture.processor.getEditorLink().setEditorVisible(true);
    CHECK(measureFinalPeak(fixture.processor) < 1e-6);
    fixture.getSession().refresh();
    CHECK(fixture.getSession().getSnapshot().wheel == 1.0F);

    EditorFixture effectEditor(makeEffectPatch());
    CHECK(findComponent<juce::Button>(*effectEditor.editor, "Panic").getTooltip().isNotEmpty());
}

} // namespace octadrift::test
