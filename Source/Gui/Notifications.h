#pragma once

#include "Model/Param.h"
#include "Platform/JuceVersions.h"

namespace octadrift {

struct Notification {
    juce::String text;
    bool isError = false;
    int serialNumber = 0; ///< Tells apart two postings of the same text.
    bool operator==(const Notification&) const = default;
};

/// Returns `text` with its first letter in upper case.
juce::String capitaliseText(const juce::String& text);

/// Holds the editor's latest status message, which the MessageBubble displays. Message thread only.
class Notifications {
public:
    explicit Notifications(Product editorProduct) : product(editorProduct) {}

    void postMessage(const juce::String& text) { store({.text = text}); }
    /// Posts `message` as an error, with parameter keys replaced by display names.
    void postError(const std::string& message);
    /// Calls `postError` with the current exception's message. Call only inside a catch block.
    void postCurrentException();
    /// Runs `action`, and posts the message of any exception as an error.
    void runAndPostErrors(const std::function<void()>& action);
    void clear() { store({}); }

    /// Returns the latest notification, or an empty one 10 s after it was posted.
    [[nodiscard]] Notification getLatest() const;

private:
    void store(const Notification& notification);

    Product product;
    Notification latest;
    juce::uint32 postTimeMs = 0;
};

} // namespace octadrift
