#pragma once

#include "Platform/JuceVersions.h"

#include <mutex>

namespace octadrift {

/// Ardour 7.3, which Debian 12 has, loads a VST3 preset under a lock that it also takes when the plug-in
/// requests a restart. JUCE requests one during every load, which would deadlock. This filter stands between
/// JUCE's edit controller and Ardour. It delays each request until `flushRequests`. It does nothing in other
/// hosts, versions and formats.
class ArdourRestartFilter {
public:
    /// Call these two for each of the processor's listeners, among which is the edit controller.
    void addListener(juce::AudioProcessorListener* listener);
    void removeListener(juce::AudioProcessorListener* listener);

    /// Call before a state is loaded.
    void install();
    /// Call regularly on the message thread.
    void flushRequests();

private:
    class Handler;

    std::mutex mutex;
    juce::AudioProcessorListener* controllerListener = nullptr;
};

} // namespace octadrift
