#include "Hosting/PluginLoader.h"

#include "Hosting/OfflinePlugin.h"
#include "Hosting/PluginCatalog.h"
#include "Model/ErrorMessages.h"
#include "Platform/MessageThread.h"

#include <thread>

namespace octadrift {

namespace {

/// How long to wait for a message thread that may be waiting for the caller.
constexpr std::chrono::seconds messageThreadTimeout(10);

} // namespace

void PluginLoader::disconnect() {
    if (!hasEverLoaded)
        return;
    const auto deleteInstances = [this] {
        isLoadPending = hasInstance = false;
        search.cancel();
        instance.reset();
        retiredInstances.clear();
        DeferredPluginDeleter::deletePending();
    };
    if (!runOnMessageThread(deleteInstances, messageThreadTimeout))
        deleteInstances();
}

void PluginLoader::unload() {
    if (!hasInstance)
        return;
    runOnMessageThread([this] { retireInstance(); }, messageThreadTimeout);
}

void PluginLoader::load(std::chrono::milliseconds searchTimeout) {
    hasEverLoaded = mustBounceWait = isLoadPending = true;
    const auto deadline = std::chrono::steady_clock::now() + searchTimeout;
    while (runOnMessageThread([this] { synchronise(); }, messageThreadTimeout) && isLoadPending &&
           std::chrono::steady_clock::now() < deadline)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

void PluginLoader::setSampleRate(double newSampleRate) {
    if (sampleRate.exchange(newSampleRate) != newSampleRate && hasInstance)
        runOnMessageThread([this] { poll(); }, messageThreadTimeout);
}

void PluginLoader::captureState() const {
    const auto capture = [this] {
        if (instance && loadedState)
            loadedState->setText(instance->saveState());
    };
    if (hasInstance)
        runOnMessageThread(capture, messageThreadTimeout);
}

bool PluginLoader::waitUntilLoaded() {
    if (!isLoadPending || !mustBounceWait)
        return false;
    load(std::chrono::hours(1));
    mustBounceWait = false;
    return true;
}

void PluginLoader::restartForBounce() {
    const auto restart = [this] {
        if (instance)
            instance->restart(getSetup());
    };
    if (hasInstance)
        runOnMessageThread(restart, messageThreadTimeout);
}

void PluginLoader::poll() {
    if (isLoadPending)
        synchronise();
    if (instance)
        instance->changeSetup(getSetup());
    updateLatency();
    deleteReleasedInstances();
}

void PluginLoader::updateLatency() {
    latencySamples = instance ? instance->getLatencySamples() : 0;
}

void PluginLoader::deleteReleasedInstances() {
    std::erase_if(retiredInstances,
                  [this](const auto& retired) { return !exchange->isInUse(retired.get()); });
}

void PluginLoader::retry() {
    if (const std::optional<SlotContent> content = readSlot().second)
        CrashMarker::removeAbandonedMarkers(content->reference);
    retireInstance();
    load({});
}

void PluginLoader::retireInstance() {
    exchange->publish(nullptr);
    search.cancel();
    if (instance && loadedState) {
        instance->closeEditor();
        loadedState->setText(instance->saveState());
        retiredInstances.push_back(std::move(instance));
    }
    deleteReleasedInstances();
    hasInstance = false;
    loadedState.reset();
    status = Status::empty;
}

void PluginLoader::createInstance(const InstalledPlugin& plugin, const SlotContent& content,
                                  const Patch& patch) {
    if (isHostedByOctadrift && NestingMarker::isOctadrift(plugin))
        throw UserError("an Octadrift inside Octadrift cannot host a third");
    const CrashMarker marker(content.reference);
    instance = PluginInstance::load(plugin, content, patch, getSetup());
    exchange->publish(instance.get());
    hasInstance = true;
    status = Status::running;
}

void PluginLoader::synchronise() {
    const auto [patch, content] = readSlot();
    try {
        std::optional<InstalledPlugin> plugin;
        if (loadedState != content.transform([](const SlotContent& requested) { return requested.state; })) {
            retireInstance();
            if (content)
                plugin = beginLoading(*content);
        } else if (status == Status::searching) {
            plugin = search.poll();
        }
        if (plugin && content)
            createInstance(*plugin, *content, patch);
    } catch (const MissingPluginError&) {
        status = Status::missing;
    } catch (...) {
        status = Status::failed;
        error = describeCurrentException();
    }
    updateLatency();
    isLoadPending = status == Status::searching;
}

std::optional<InstalledPlugin> PluginLoader::beginLoading(const SlotContent& content) {
    loadedState = content.state;
    if (CrashMarker::hasCrashed(content.reference)) {
        status = Status::suspended;
        return std::nullopt;
    }
    status = Status::searching;
    std::optional<InstalledPlugin> plugin = findPluginWithoutScan(content.reference);
    if (!plugin)
        search.start([reference = content.reference](const ProgressCallback& progress) {
            return requirePlugin(reference, progress);
        });
    return plugin;
}

} // namespace octadrift
