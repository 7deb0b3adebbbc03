#include "Engine/Modulation/Sparsity.h"

#include "Engine/Modulation/LaneCurve.h"
#include "Noise/Blend.h"

namespace octadrift {

Sparsity::Sparsity(const Distribution& distribution, float restFraction, bool isUnipolar)
    : restValue(isUnipolar ? -1.0F : 0.0F), amount(std::min(restFraction / 0.05F, 1.0F)) {
    // This fraction of the events' time is at full height.
    constexpr float fullHeightFraction = 0.05F;
    constexpr float minSpan = 0.01F;
    const auto makeSide = [&](float direction, float eventFraction) {
        const auto getValue = [&](float tailFraction, float limit) {
            const float quantile =
                distribution.getQuantile(direction > 0.0F ? 1.0F - tailFraction : tailFraction);
            return mixLinear(limit, std::tanh(laneDrive * quantile), amount);
        };
        const float threshold = getValue(eventFraction, restValue);
        const float peak = getValue(fullHeightFraction * eventFraction, direction);
        return Side{threshold, direction / std::max(direction * (peak - threshold), minSpan)};
    };
    upper = makeSide(1.0F, (isUnipolar ? 1.0F : 0.5F) * (1.0F - restFraction));
    if (!isUnipolar)
        lower = makeSide(-1.0F, 0.5F * (1.0F - restFraction));
}

float Sparsity::computeHeight(const Side& side, float value) const {
    const float progress = std::clamp((value - side.threshold) * side.inverseSpan, 0.0F, 1.0F);
    return mixLinear(progress, smoothstep(progress), amount);
}

void Sparsity::apply(float* values, int count) const {
    for (int i = 0; i < count; ++i)
        values[i] = restValue + (1.0F - restValue) * computeHeight(upper, values[i]) -
                    computeHeight(lower, values[i]);
}

} // namespace octadrift
