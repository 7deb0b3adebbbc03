#include "Hosting/OfflinePlugin.h"

#include "Hosting/PluginCatalog.h"
#include "Model/Text.h"
#include "Platform/MessageThread.h"

namespace octadrift {

namespace {

struct PendingDeletions {
    std::mutex lock;
    std::vector<PluginInstance*> instances;
};

PendingDeletions& getPendingDeletions() {
    static PendingDeletions pending;
    return pending;
}

} // namespace

void DeferredPluginDeleter::operator()(PluginInstance* instance) const {
    {
        const std::scoped_lock lock(getPendingDeletions().lock);
        getPendingDeletions().instances.push_back(instance);
    }
    // The message thread may be waiting for this thread, to cancel an export.
    if (juce::MessageManager::existsAndIsCurrentThread())
        deletePending();
    else
        juce::MessageManager::callAsync(&deletePending);
}

void DeferredPluginDeleter::deletePending() {
    std::vector<PluginInstance*> instances;
    {
        const std::scoped_lock lock(getPendingDeletions().lock);
        instances.swap(getPendingDeletions().instances);
    }
    for (PluginInstance* instance : instances)
        delete instance;
}

OfflinePlugin loadOfflinePlugin(const SlotContent& content, const Patch& patch, double sampleRate,
                                const ProgressCallback& progress) {
    const ProgressCallback checkCancelled = [&progress](double /*fraction*/) { progress(0.0); };
    const InstalledPlugin plugin = requirePlugin(content.reference, checkCancelled);
    OfflinePlugin instance;
    runOnMessageThread(
        [&] {
            instance.reset(
                PluginInstance::load(plugin, content, patch, {sampleRate, /*isOffline=*/true}).release());
        },
        [&] {
            checkCancelled(0.0);
            return true;
        });
    for (int index = 0; index < mappingCount; ++index)
        if (patch.mappingKeys[index] != 0 &&
            instance->getParameters().findByKey(patch.mappingKeys[index]) == nullptr)
            throw UserError("mapping " + std::to_string(index + 1) + " names the parameter " +
                            quoteText(content.mappings[index].id) + ", which " +
                            quoteText(content.reference.name) + " does not have");
    return instance;
}

} // namespace octadrift
