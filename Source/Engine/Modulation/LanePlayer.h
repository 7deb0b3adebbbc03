#pragma once

#include "Engine/Modulation/Lane.h"
#include "Engine/Modulation/LaneForecast.h"
#include "Engine/Modulation/LaneGraph.h"
#include "Engine/Time/Clocks.h"

#include <functional>

namespace octadrift {

/// The inputs of the lanes during one control block.
struct LaneContext {
    const Routing& routing;
    const LaneGraph& graph;
    const ControlBlock& controlBlock;
    Clocks clocks; ///< At the control block's first sample.
    const TriggerQueue& triggers;
};

/// Runs a Lane on the clock of its mode, with the settings from the patch, the routes and the triggers.
class LanePlayer {
public:
    void stop();

    /// Returns true if the lane restarted. If `shouldFade`, a restart fades from the lane's last value, or
    /// from its value in `sources` if it replaces the shared lane in the middle of a note.
    bool beginControlBlock(int laneIndex, const LaneContext& context, const ModulationSources& sources,
                           bool shouldFade);

    /// Computes one batch and returns true, if the control block needs another. `transformSettings` may
    /// modify the lane's settings.
    template <typename SettingsTransform = std::identity>
    bool computeBatchIfNeeded(const LaneContext& context, const SourceValues& sources,
                              SettingsTransform transformSettings = {}) {
        constexpr double slowRelockSeconds = 2.0;
        // The bed takes two more seconds to converge, and the total must be within three.
        constexpr double fastRelockSeconds = 0.4;
        if (!needsBatch())
            return false;
        const LaneForecast forecast{context.routing, context.graph, context.clocks, sources};
        lane.computeNextBatch(transformSettings(forecast.getSettings(index, sources, trigger)),
                              forecast.getPoint(index, sources, trigger),
                              context.graph.modulatesBed[index] ? fastRelockSeconds : slowRelockSeconds);
        return true;
    }

    /// Writes the control block's samples to `out`, and returns the left and right signals, which are the
    /// same for a mono lane.
    std::array<const Signal*, 2> render(const ControlBlock& controlBlock, std::array<Signal, 2>& out,
                                        bool unfaded = false) const;

    [[nodiscard]] bool isRunning() const { return index >= 0; }
    [[nodiscard]] bool needsBatch() const { return isRunning() && lane.needsPointsFor(endSeconds); }
    [[nodiscard]] bool isFadingIn() const { return isRunning() && lane.isFadingIn(); }

    Lane lane;
    LaneMode mode = LaneMode::song;
    /// The times of the control block's first and last samples, on the lane's clock.
    double startSeconds = 0.0, endSeconds = 0.0;

    std::optional<Trigger> trigger;

private:
    bool consumeTrigger(TriggerMode triggerMode, bool isNewNote, const LaneContext& context,
                        const ModulationSources& sources);

    int index = -1;
    std::uint32_t pinRevision = 0;
};

} // namespace octadrift
