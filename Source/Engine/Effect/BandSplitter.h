#pragma once

#include "Dsp/Filter.h"
#include "Engine/Modulation/Routing.h"
#include "Engine/Rack/SmoothedValue.h"

namespace octadrift {

/// Splits the effect's input into the band to be processed and the out-of-band signal, with fourth-order
/// Linkwitz-Riley crossovers. The sum of the two has an all-pass response.
class BandSplitter {
public:
    BandSplitter();

    void clear();
    void beginControlBlock(const Routing& routing, const SourceValues& sources,
                           const ControlBlock& controlBlock) {
        if (isActive() || controlBlock.needsPatchUpdate())
            updateCoefficients({routing, sources}, routing, controlBlock);
    }
    /// Replaces `audio` with the in-band signal, and writes the remainder to `outOfBand`.
    void split(StereoSpan audio, StereoBuffer& outOfBand, int offset, int count);

    /// True until `settleSeconds` after both crossovers are disabled, so that the out-of-band signal drains
    /// from the compensation delay.
    [[nodiscard]] bool isActive() const { return disabledSeconds < settleSeconds; }

    [[nodiscard]] double getTailSeconds() const;

private:
    static constexpr double settleSeconds = 0.05;

    void updateCoefficients(const ModulatedValues& values, const Routing& routing,
                            const ControlBlock& controlBlock);

    struct Crossover {
        SmoothedValue fadeGain;
        float log2Cutoff = 0.0F;
        FilterCoefficients tuning;
        FilterResponse passResponse;
        std::array<Filter, 4> filters;
    };

    std::array<Crossover, 2> crossovers; ///< Low, then high.
    FilterResponse allPass;
    double disabledSeconds = settleSeconds;
};

} // namespace octadrift
