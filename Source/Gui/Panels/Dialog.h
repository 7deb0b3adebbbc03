#pragma once

#include "Gui/Controls/Buttons.h"
#include "Gui/Controls/TextFields.h"
#include "Gui/View.h"

namespace octadrift {

/// The base class of dialogs: labelled rows in a box over the dimmed editor. Return confirms, and Escape
/// closes.
class Dialog : public View {
public:
    void update() override {}
    void paint(juce::Graphics& g) override;
    void resized() override;
    bool keyPressed(const juce::KeyPress& key) override;

protected:
    Dialog(EditorSession& owner, const juce::String& title, const juce::String& confirmLabel);

    /// Adds a row labelled with the title of `component`. The optional `button` is placed at the row's right
    /// end.
    void addRow(Component& component, Component* button = nullptr, int height = 30);
    void showDialog();
    /// Performs the dialog's action, and returns true to close it. The dialog displays the message of any
    /// exception.
    virtual bool confirm() = 0;
    void setWarning(const juce::String& text) { updateViewState(status, {text, /*isError=*/true}); }
    void setProgressText(const juce::String& text) { updateViewState(status, {text}); }

    PushButton confirmButton;
    int boxWidth = 500;

private:
    struct Row {
        Component* component;
        Component* button;
        int height;
    };

    [[nodiscard]] juce::Rectangle<int> getBoxBounds() const;

    std::vector<Row> rows;
    PushButton cancelButton{"Cancel", "Close this, and change nothing.", [this] { setVisible(false); }};
    Notification status;
};

} // namespace octadrift
