#pragma once

#include <cmath>

namespace octadrift {

/// Two cascaded one-pole filters that smooth a control value once per control block. A step becomes a curve
/// with a continuous slope, which reaches its target exactly.
class Smoother {
public:
    static constexpr double timeConstant = 0.004;
    /// By how much the output lags a slow change of the target.
    static constexpr double delaySeconds = 2.0 * timeConstant;

    /// The coefficient of each pole for a control block that lasts `seconds`.
    static float computeRate(double seconds) {

        return static_cast<float>(seconds / (seconds + timeConstant));
    }

    void jumpTo(float target) { firstStage = previous = current = target; }

    /// Advances by one control block. Snaps to `target` once both stages are within `tolerance` of it.
    void advanceTowards(float target, float rate, float tolerance = 1e-5F) {
        previous = current;
        firstStage += (target - firstStage) * rate;
        current += (firstStage - current) * rate;
        if (std::abs(target - current) <= tolerance && std::abs(target - firstStage) <= tolerance)
            firstStage = current = target;
    }

    [[nodiscard]] float getPreviousValue() const { return previous; }
    [[nodiscard]] float getValue() const { return current; }
    [[nodiscard]] bool isSettledAt(float target) const {
        return previous == target && current == target && firstStage == target;
    }

private:
    float firstStage = 0.0F;
    float previous = 0.0F;
    float current = 0.0F;
};

} // namespace octadrift
