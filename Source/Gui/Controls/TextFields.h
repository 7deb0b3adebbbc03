#pragma once

#include "Gui/Drawing.h"

namespace octadrift {

/// A single-line text editor in the theme's font.
class TextField : public juce::TextEditor {
public:
    explicit TextField(const juce::String& title);
    /// Sets the text that an empty field displays. Unlike JUCE's, it stays while the field has the focus.
    void setHint(const juce::String& text);

    void paintOverChildren(juce::Graphics& g) override;
    void focusGained(FocusChangeType cause) override;
    bool keyPressed(const juce::KeyPress& key) override;
    bool keyStateChanged(bool isKeyDown) override;

    std::function<void()> onDownKey;

private:
    /// Letter keys that were already down, playing notes, when the field gained the focus. Their auto-repeats
    /// are ignored.
    std::vector<int> heldKeys;
    juce::String hint;
};

/// A text field that overlays a value during text entry. Calls `onCommit` only if the user has changed the
/// text.
class ValueField final : public TextField {
public:
    ValueField(const juce::String& title, std::function<void(const juce::String&)> commitCallback);

    /// Opens the field in `area`, showing `value` selected, or `initialText` if that is not empty.
    void open(juce::Rectangle<int> area, const juce::String& value, const juce::String& initialText);
    /// Replaces the text with `value`, unless the user has edited it.
    void syncValue(const juce::String& value);
    /// Closes the field, and calls `onCommit` if the text has changed.
    void commit();
    /// Closes the field, and discards its text.
    void cancel();

    /// A single click opens the field and no value starts with a space, so while the text is unedited, Space
    /// closes the field and goes to the host.
    bool keyStateChanged(bool isKeyDown) override;

private:
    std::function<void(const juce::String&)> onCommit;
    juce::String originalText;
};

} // namespace octadrift
