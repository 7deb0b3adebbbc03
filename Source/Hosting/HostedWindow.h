#pragma once

#include "Platform/JuceVersions.h"

namespace octadrift {

/// The floating window of a hosted plug-in's editor. It stays above the DAW, whichever window has the focus.
class HostedWindow final : public juce::DocumentWindow {
public:
    /// Takes ownership of `editor`. The close button calls `onClose`, which deletes the window.
    HostedWindow(const juce::String& title, juce::AudioProcessorEditor* editor, std::function<void()> onClose)
        : DocumentWindow(title, juce::Colours::black, closeButton), closeCallback(std::move(onClose)) {
        setUsingNativeTitleBar(true);
        setContentOwned(editor, /*resizeToFit=*/true);
        setResizable(editor->isResizable(), false);
        setAlwaysOnTop(true);
        // The top right corner covers the routes, and leaves the lanes and the slot in view.
        if (const juce::Displays::Display* display =
                juce::Desktop::getInstance().getDisplays().getPrimaryDisplay()) {
            constexpr int margin = 40;
            const juce::Rectangle<int> area = compat::getUserBounds(*display).reduced(margin);
            setTopLeftPosition(std::max(area.getRight() - getWidth(), area.getX()), area.getY());
        }
        setVisible(true);
    }
    ~HostedWindow() override { clearContentComponent(); }

private:
    void closeButtonPressed() override {
        const std::function<void()> callback = closeCallback; // The call deletes the member.
        callback();
    }

    std::function<void()> closeCallback;
};

} // namespace octadrift
