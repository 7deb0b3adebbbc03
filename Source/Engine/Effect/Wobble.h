#pragma once

#include "Dsp/CrossfadeTap.h"
#include "Engine/Rack/Module.h"

#include <numbers>

namespace octadrift {

/// Pitch modulation by a delay that one lane varies around a fixed latency. The pitch shift is proportional
/// to the slope of the delay time.
class Wobble final : public Module {
public:
    static constexpr double latencySeconds = 0.02;
    /// The maximum deviation of the delay time on either side of `latencySeconds`.
    static constexpr double maxDeviationSeconds = 0.0185;
    /// The lane slope, per second, that shifts the pitch by one cent.
    static constexpr double slopePerCent = std::numbers::ln2 / 1200.0 / maxDeviationSeconds;

    static int computeLatencySamples(double sampleRate, bool isOn = true) {
        return isOn ? static_cast<int>(std::lround(latencySeconds * sampleRate)) : 0;
    }
    /// Converts the wobble lane's settings to those of the delay curve, whose values are fractions of
    /// `maxDeviationSeconds`.
    static LaneSettings makeDelaySettings(LaneSettings lane, const Routing& routing,
                                          const SourceValues& sources, const TransportPosition& position);

    /// The wobble is first in the chain, so it reads the history of the chain's input. The caller writes
    /// that, with room for twice the latency.
    explicit Wobble(std::span<const SincDelayLine, 2> inputHistory) : input(inputHistory) {}

    void prepare(double sampleRate) override;

    void clear() override;

    bool beginControlBlock(const ModuleContext& context) override;
    void process(StereoSpan audio, int offset, int count) override;
    /// `input` also carries the dry signal, so a panic does not clear it.
    [[nodiscard]] double getTailSeconds() const override { return latencySeconds + maxDeviationSeconds; }

    [[nodiscard]] int getLatencySamples(const ParameterValues& values) const override {
        return values.as<bool>(Param::wobble) ? latencySamples : 0;
    }

private:
    /// True if anything other than time or other lanes has changed the delay curve since the previous call.
    bool detectEdit(const ModuleContext& context, int lane);

    std::span<const SincDelayLine, 2> input;
    std::array<CrossfadeTap, 2> taps;
    int latencySamples = 0;
    Smoother switchSmoother;
    Signal fadeGain;
    LanePlayer lanePlayer;
    std::pair<LaneSettings, float> previousSettings; ///< The second is the lane's Offset.
    float routeSum = 0.0F;
    double secondsSinceEdit = 0.0;
};

} // namespace octadrift
