#include "Gui/Notifications.h"

#include "Model/ErrorMessages.h"

namespace octadrift {

juce::String capitaliseText(const juce::String& text) {
    return text.substring(0, 1).toUpperCase() + text.substring(1);
}

void Notifications::postError(const std::string& message) {
    store({.text = toJuce(replaceKeysWithNames(message, product)), .isError = true});
}

void Notifications::postCurrentException() {
    postError(describeCurrentException());
}

void Notifications::runAndPostErrors(const std::function<void()>& action) {
    try {
        action();
    } catch (...) {
        postCurrentException();
    }
}

Notification Notifications::getLatest() const {
    constexpr juce::uint32 timeoutMs = 10000;
    return juce::Time::getMillisecondCounter() - postTimeMs < timeoutMs ? latest : Notification{};
}

void Notifications::store(const Notification& notification) {
    const int serialNumber = latest.serialNumber + 1;
    latest = notification;
    latest.serialNumber = serialNumber;
    postTimeMs = juce::Time::getMillisecondCounter();
}

} // namespace octadrift
