#pragma once

#include "Dsp/Filter.h"
#include "Dsp/Smoother.h"
#include "Engine/Time/ControlBlock.h"
#include "Model/Patch.h"

namespace octadrift {

/// The responses of two filters in series. The second has no resonance, and is off at a slope of 12 dB per
/// octave.
struct FilterMix {
    FilterResponse first, second;

    [[nodiscard]] bool isOff() const { return first.isOff(); }
};

/// Crossfades the filter's response between types and slopes, to avoid clicks. All voices share one instance.
class FilterTypeFade {
public:
    void advance(const ParameterValues& values, const ControlBlock& controlBlock);
    /// Holds the current weights, for audio that is rendered past the end of the control block.
    void freeze();

    [[nodiscard]] const FilterMix& getResponse() const { return stages; }
    /// True if `advance` has nothing to do until the patch changes.
    [[nodiscard]] bool isSettled() const { return hasSettled; }

private:
    [[nodiscard]] std::array<Signal*, 6> getWeightSignals() {
        return {&stages.first.dry,  &stages.first.band,  &stages.first.low,
                &stages.second.dry, &stages.second.band, &stages.second.low};
    }

    std::array<Smoother, 6> weights;
    FilterMix stages;
    bool hasSettled = false;
};

} // namespace octadrift
