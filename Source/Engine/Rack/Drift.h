#pragma once

#include "Dsp/SignalMath.h"
#include "Engine/Modulation/LaneCurve.h"
#include "Engine/Rack/Module.h"
#include "Noise/Blend.h"
#include "Noise/Field.h"
#include "Noise/Hash.h"

#include <numbers>

namespace octadrift {

/// Uncorrelated curves within ±1, as a function of a seed and the song position.
class DriftNoise {
public:
    /// A unique `salt` gives each module different curves.
    explicit DriftNoise(int salt) : stream(salt) {}

    /// Writes `count` curves at `seconds` to `out`, which needs `vectorPadding`. `count` is at most
    /// `maxCount`.
    void read(std::uint32_t requestedSeed, float rateHz, double seconds, float* out, int count);

    static constexpr int maxCount = 272;

private:
    int stream;
    std::optional<std::uint32_t> seed;
    Field field;
};

/// A module's modulation noise: up to 16 curves, on the rack's Drift seed and rate.
class Drift {
public:
    using Curves = std::array<float, 2UZ * vectorPadding>;

    /// `amountId` is the parameter that scales the curves.
    Drift(Param amountId, int salt) : amountParam(amountId), noise(salt) {}

    /// Returns `count` curves at the start of the control block, scaled by `amountParam`.
    Curves read(const ModuleContext& context, int count);

private:
    Param amountParam;
    DriftNoise noise;
};

} // namespace octadrift
