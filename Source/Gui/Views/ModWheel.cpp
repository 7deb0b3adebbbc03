#include "Gui/Views/ModWheel.h"
#include "Gui/Accessibility.h"

namespace octadrift {

ModWheel::ModWheel(EditorSession& session) : Slider(LinearBar, NoTextBox) {
    setTitle("Mod wheel");
    setTooltip("The modulation wheel: the Wheel source.");
    setRange(0.0, 127.0, 1.0);
    setWantsKeyboardFocus(true);
    setMouseClickGrabsKeyboardFocus(false);
    onValueChange = [this, &session] {
        session.getEditorLink().pushKeyMessage(
            {MidiMessage::controlChange, midiCc::wheel, static_cast<std::uint8_t>(getValue())});
    };
}

void ModWheel::syncPosition(float position) {
    if (position != lastEnginePosition && !isMouseButtonDown())
        setValue(127.0 * position, juce::dontSendNotification);
    lastEnginePosition = position;
}

std::unique_ptr<juce::AccessibilityHandler> ModWheel::createAccessibilityHandler() {
    return makeAccessibilityHandler(*this, {.role = juce::AccessibilityRole::slider,
                                            .getValue = [this] { return getTextFromValue(getValue()); },
                                            .press = [this] { grabKeyboardFocus(); },
                                            .setValue =
                                                [this](const juce::String& text) {
                                                    setValue(getValueFromText(text),
                                                             juce::sendNotificationSync);
                                                }});
}

void ModWheel::paint(juce::Graphics& g) {
    drawControlBackground(g, *this);
    g.setColour(colours::secondary.withAlpha(0.35F));
    g.fillRoundedRectangle(
        getLocalBounds().toFloat().withWidth(static_cast<float>(getWidth() * getValue() / 127.0)),
        smallCornerRadius);
    drawTextLine(g, "Wheel", getLocalBounds(), 12.5F, colours::text);
    drawFocusOutline(g, *this);
}

} // namespace octadrift
