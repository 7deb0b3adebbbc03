#include "Gui/Controls/TextFields.h"

namespace octadrift {

TextField::TextField(const juce::String& title) {
    setTitle(title);
    setFont(createUiFont(13.0F));
    setJustification(juce::Justification::centredLeft);
    setIndents(8, 0);
}

void TextField::setHint(const juce::String& text) {
    if (text == hint)
        return;
    hint = text;
    setHelpText(hint);
    repaint();
}

void TextField::paintOverChildren(juce::Graphics& g) {
    if (isEmpty())
        drawTextLine(g, hint, getLocalBounds().reduced(10, 0), 13.0F, colours::secondary,
                     juce::Justification::centredLeft);
    TextEditor::paintOverChildren(g);
}

void TextField::focusGained(FocusChangeType cause) {
    TextEditor::focusGained(cause);
    heldKeys.clear();
    for (int key = 'a'; key <= 'z'; ++key)
        if (juce::KeyPress::isKeyCurrentlyDown(key))
            heldKeys.push_back(key);
}

bool TextField::keyPressed(const juce::KeyPress& key) {
    if (onDownKey && key == juce::KeyPress::downKey) {
        onDownKey();
        return true;
    }
    return std::find(heldKeys.begin(), heldKeys.end(), key.getTextCharacter()) != heldKeys.end() ||
           TextEditor::keyPressed(key);
}

bool TextField::keyStateChanged(bool isKeyDown) {
    std::erase_if(heldKeys, [](int key) { return !juce::KeyPress::isKeyCurrentlyDown(key); });
    return TextEditor::keyStateChanged(isKeyDown);
}

ValueField::ValueField(const juce::String& title, std::function<void(const juce::String&)> commitCallback)
    : TextField(title), onCommit(std::move(commitCallback)) {
    setJustification(juce::Justification::centred);
    setIndents(2, 0);
    onReturnKey = onFocusLost = [this] { commit(); };
    onEscapeKey = [this] { cancel(); };
}

void ValueField::open(juce::Rectangle<int> area, const juce::String& value, const juce::String& initialText) {
    originalText = value;
    setBounds(area);
    setText(initialText.isEmpty() ? value : initialText, false);
    setVisible(true);
    if (isShowing())
        grabKeyboardFocus();
    moveCaretToEnd();
    if (initialText.isEmpty())
        selectAll();
}

void ValueField::syncValue(const juce::String& value) {
    if (!isVisible() || value == originalText || getText() != originalText)
        return;
    originalText = value;
    setText(value, false);
    selectAll();
}

void ValueField::commit() {
    if (!isVisible())
        return;
    const bool hadFocus = hasKeyboardFocus(true);
    setVisible(false);
    // The displayed text is rounded, so committing it unchanged would alter the value.
    if (getText() != originalText)
        onCommit(getText());
    if (hadFocus)
        getParentComponent()->grabKeyboardFocus();
}

void ValueField::cancel() {
    originalText = getText();
    commit();
}

bool ValueField::keyStateChanged(bool isKeyDown) {
    if (!isKeyDown || !juce::KeyPress::isKeyCurrentlyDown(juce::KeyPress::spaceKey) ||
        getHighlightedText() != originalText)
        return TextField::keyStateChanged(isKeyDown);
    cancel();
    return false;
}

} // namespace octadrift
