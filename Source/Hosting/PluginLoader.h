#pragma once

#include "Engine/Slot/PluginExchange.h"
#include "Hosting/LoadMarkers.h"
#include "Hosting/PluginInstance.h"
#include "Platform/Task.h"

namespace octadrift {

/// Keeps a processor's engine supplied with the plug-in that its document names. Plug-ins are created,
/// prepared, saved and deleted on the message thread, which the members that say so hand their work to.
class PluginLoader {
public:
    enum class Status : std::uint8_t {
        empty,
        searching, ///< A scan is looking for the plug-in.
        running,
        missing,
        failed,
        suspended ///< The last attempt to load it crashed the process.
    };
    /// Returns the document's current patch and slot.
    using SlotReader = std::function<std::pair<Patch, std::optional<SlotContent>>()>;

    explicit PluginLoader(SlotReader slotReader) : readSlot(std::move(slotReader)) {}

    /// Call `connect` first, and `disconnect` before `engineExchange` is destroyed.
    void connect(PluginExchange& engineExchange) { exchange = &engineExchange; }
    void disconnect();

    // For any thread but the audio thread.
    /// Saves and removes the plug-in. Call it before the document gets another one, so that this one receives
    /// none of the other's values.
    void unload();
    /// Loads the document's plug-in. If that needs a scan, it waits for up to `searchTimeout`, and `poll`
    /// does the rest.
    void load(std::chrono::milliseconds searchTimeout);
    void setSampleRate(double newSampleRate);
    /// Writes the plug-in's state to the document.
    void captureState() const;

    // For the audio thread. Only an offline host may call the last two, which block.
    void setOffline(bool isHostOffline) { isOffline.store(isHostOffline, std::memory_order_relaxed); }
    /// Returns true if it had to wait.
    bool waitUntilLoaded();
    void restartForBounce();

    /// For any thread.
    [[nodiscard]] int getLatencySamples() const { return latencySamples; }

    // For the message thread.
    /// Call it from a timer.
    void poll();
    /// Tries again after a failure or a crash.
    void retry();
    [[nodiscard]] Status getStatus() const { return status; }
    /// Why the status is `failed`.
    [[nodiscard]] const std::string& getError() const { return error; }
    /// Null unless the status is `running`.
    [[nodiscard]] PluginInstance* getInstance() const { return instance.get(); }

private:
    void synchronise();
    void retireInstance();
    /// Deletes the retired instances that the audio thread has released.
    void deleteReleasedInstances();
    void updateLatency();
    /// Returns the plug-in if it is known, and otherwise starts a search or suspends it.
    std::optional<InstalledPlugin> beginLoading(const SlotContent& content);
    void createInstance(const InstalledPlugin& plugin, const SlotContent& content, const Patch& patch);
    [[nodiscard]] PluginInstance::Setup getSetup() const { return {sampleRate, isOffline}; }

    SlotReader readSlot;
    PluginExchange* exchange = nullptr;
    const bool isHostedByOctadrift = NestingMarker::existsForThisThread();

    std::atomic<double> sampleRate = 48000.0;
    std::atomic<int> latencySamples = 0;
    std::atomic<bool> isOffline = false;
    std::atomic<bool> hasInstance = false;
    std::atomic<bool> isLoadPending = false;
    std::atomic<bool> mustBounceWait =
        false; ///< Cleared by the first wait, so that a timeout is not repeated.
    std::atomic<bool> hasEverLoaded = false;

    Status status = Status::empty;
    std::string error;
    std::optional<SharedPluginState> loadedState; ///< Of the content that `status` describes.
    std::unique_ptr<PluginInstance> instance;
    std::vector<std::unique_ptr<PluginInstance>>
        retiredInstances; ///< Until the audio thread has released them.
    Task<InstalledPlugin> search;
};

} // namespace octadrift
