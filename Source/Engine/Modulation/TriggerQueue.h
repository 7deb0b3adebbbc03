#pragma once

#include "Engine/Time/ControlBlock.h"
#include "Model/Param.h"

#include <array>
#include <optional>

namespace octadrift {

/// The time of a lane's last trigger, and the lane's noise at that time.
struct Trigger {
    double beats = 0.0; ///< On the free clock, which transport jumps do not affect.
    std::array<float, 2> noise{};
    double seconds = 0.0; ///< On the free clock too.

    bool operator==(const Trigger&) const = default;
};

/// Queues note and onset triggers until the control block in which they are due.
class TriggerQueue {
public:
    /// The trigger is due in the first control block that starts at or after `freeBeats` on the free clock.
    /// It is dropped if the queue is full.
    void addTrigger(TriggerMode mode, double freeBeats) {
        if (pendingCount < pending.size())
            pending[pendingCount++] = {mode, freeBeats};
    }

    void advance(const ControlBlock& controlBlock);

    /// The beat of the last trigger of `mode` that is due in the current control block, if any.
    [[nodiscard]] std::optional<double> getDueBeats(TriggerMode mode) const {
        return dueBeats[static_cast<std::size_t>(mode)];
    }

private:
    std::array<std::pair<TriggerMode, double>, 64> pending{};
    std::size_t pendingCount = 0;
    std::array<std::optional<double>, 3> dueBeats;
};

} // namespace octadrift
