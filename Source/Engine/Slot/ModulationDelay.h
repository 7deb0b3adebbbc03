#pragma once

#include "Engine/Rack/Module.h"

#include <vector>

namespace octadrift {

/// Delays the modulation sources and the song position by a hosted plug-in's latency, so that the modules
/// after it move in time with the audio that they receive.
class ModulationDelay {
public:
    /// Records the sources of `context`, and returns the context of `delaySamples` earlier, until the next
    /// call. Before the recording reaches back that far, it has the oldest sources.
    const ModuleContext& advance(const ModuleContext& context, int delaySamples);
    const ModuleContext& advance(ModuleContext&&, int) = delete; ///< The result may be the argument.

private:
    struct Entry {
        std::int64_t endSample = 0;
        SourceValues values{};
    };
    /// Enough for the longest latency in control blocks of 16 samples.
    static constexpr std::int64_t capacity = 8192;

    [[nodiscard]] const Entry& getEntry(std::int64_t index) const {
        return history[static_cast<std::size_t>(index % capacity)];
    }
    SourceValues interpolateAt(std::int64_t sample);

    std::vector<Entry> history =
        std::vector<Entry>(capacity); ///< A ring, with one entry for each control block.
    std::int64_t entryCount = 0, readIndex = 0, elapsedSamples = 0;
    ControlBlock controlBlock;
    ModulationSources sources;
    std::optional<ModuleContext> delayedContext;
};

} // namespace octadrift
