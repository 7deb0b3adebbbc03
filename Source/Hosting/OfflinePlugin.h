#pragma once

#include "Hosting/PluginInstance.h"
#include "Platform/Task.h"

namespace octadrift {

/// Deletes an instance on the message thread, without waiting for that thread.
struct DeferredPluginDeleter {
    void operator()(PluginInstance* instance) const;
    /// Deletes the instances that are still waiting. For the message thread.
    static void deletePending();
};
using OfflinePlugin = std::unique_ptr<PluginInstance, DeferredPluginDeleter>;

/// Finds and loads the plug-in of `content` for a render. Any thread may call it while the message thread
/// dispatches messages. Throws a UserError if the plug-in is missing or fails to load.
OfflinePlugin loadOfflinePlugin(const SlotContent& content, const Patch& patch, double sampleRate,
                                const ProgressCallback& progress);

} // namespace octadrift
