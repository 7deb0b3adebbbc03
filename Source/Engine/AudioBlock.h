#pragma once

#include "Dsp/Signal.h"
#include "Model/Param.h"

namespace octadrift {

/// The host's channel buffers, processed in place. Every pointer but `main[0]` may be null.
struct AudioBlock {
    StereoSpan main{};
    std::array<float*, laneCount> cv{}; // Lanes without a bus use it only for an export.
    /// May alias the buffers of any output bus but the main one.
    std::array<const float*, 2> sidechain{};
    bool hasMonoInput = false;
    /// The right channel of each stereo CV output, which carries the same signal as `cv`.
    std::array<float*, laneCount> cvRight{};

    [[nodiscard]] bool isMono() const { return main[1] == nullptr; }
    /// The main channels from `startSample` on.
    [[nodiscard]] StereoSpan getMainChannels(int startSample) const {
        return {main[0] + startSample, isMono() ? nullptr : main[1] + startSample};
    }
};

} // namespace octadrift
