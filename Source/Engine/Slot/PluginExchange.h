#pragma once

#include "Engine/Rack/LatencyCompensator.h"
#include "Engine/Slot/HostedPlugin.h"
#include "Engine/Slot/ModulationDelay.h"

#include <atomic>
#include <memory>

namespace octadrift {

/// Hands a hosted plug-in from its owner's thread to the audio thread, with no lock. The owner keeps
/// ownership, and may delete a plug-in once `isInUse` is false: `acquired` is a hazard pointer.
class PluginExchange {
public:
    /// The memory that latency compensation needs, which an engine that never hosts a plug-in does not
    /// allocate.
    struct Delays {
        enum Line : std::uint8_t {
            slotInput = 0,
            dry = 2,
            outOfBand = 4,
            firstCv = 6,
            count = firstCv + originalLaneCount
        };

        Delays() { audio.prepare(maxHostedLatencySamples); }

        LatencyCompensator audio{Line::count};
        ModulationDelay modulation;
    };

    /// For the owner. Null empties the slot.
    void publish(HostedPlugin* plugin) {
        if (plugin != nullptr && !delays)
            delays = std::make_unique<Delays>();
        published = plugin;
    }
    [[nodiscard]] bool isInUse(const HostedPlugin* plugin) const {
        return plugin == published || plugin == acquired;
    }

    /// For the audio thread. The result may be compared, but not dereferenced.
    [[nodiscard]] const HostedPlugin* peek() const { return published.load(std::memory_order_relaxed); }
    /// Releases the previous plug-in, and returns the latest one.
    HostedPlugin* acquire() {
        while (true) {
            HostedPlugin* const plugin = published;
            acquired = plugin;
            if (plugin == published)
                return plugin;
        }
    }
    /// Valid from the first time that `acquire` returns a plug-in.
    [[nodiscard]] Delays& getDelays() const { return *delays; }

private:
    std::atomic<HostedPlugin*> published = nullptr, acquired = nullptr;
    std::unique_ptr<Delays> delays;
};

} // namespace octadrift
