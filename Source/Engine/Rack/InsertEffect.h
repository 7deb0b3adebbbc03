#pragma once

#include "Engine/Rack/DryWetMix.h"
#include "Engine/Rack/Module.h"
#include "Engine/Rack/SmoothedValue.h"
#include "Engine/Rack/Tail.h"

namespace octadrift {

/// Base class of the rack's effects. Implements the on/off fade, the dry/wet mix, and an idle state that
/// skips processing during silence.
class InsertEffect : public Module {
public:
    void clear() final;
    bool beginControlBlock(const ModuleContext& context) final;
    void process(StereoSpan audio, int offset, int count) final;
    [[nodiscard]] double getTailSeconds() const final { return isActive ? maxDecaySeconds : 0.0; }

protected:
    /// Without `mixId`, the subclass does its own mixing, and the effect fades out and in to change its kind.
    InsertEffect(Param switchId, std::optional<Param> mixId) : switchParam(switchId), mixParam(mixId) {}

    /// Applies the control block's parameter values, immediately if `skipSmoothing`. Returns the tail at
    /// those values.
    virtual Tail updateParameters(const ModuleContext& context, bool skipSmoothing) = 0;
    /// Replaces the input in `audio` with the wet signal.
    virtual void render(StereoBuffer& audio, int offset, int count) = 0;
    /// Clears the delay lines and filter states.
    virtual void resetState() = 0;

    int activeKind = 0; ///< The value of `switchParam` that is being rendered. 0 is off.

private:
    void enterIdleState();
    /// True if Mix is 0 with no time-varying route, so that the effect can be treated as off. A running
    /// effect waits for `maxDrySeconds` first, so that a brief 0 keeps its tail. Updates `drySeconds`.
    bool isFullyDry(const ModuleContext& context);
    /// Fades the wet signal to silence, or to `input` if the subclass does its own mixing.
    void fadeTail(float* wetSamples, const float* input, int offset, int count) const;

    Param switchParam;
    std::optional<Param> mixParam;
    SmoothedValue fadeGain;
    DryWetMix mix;
    /// The current block's context, stored while idle. Passed to `updateParameters` if input arrives.
    std::optional<ModuleContext> idleContext;
    const Signal* tailGain = nullptr;
    /// The maximum since the effect became active, because a route may shorten the decay only briefly.
    double maxDecaySeconds = 0.0;
    bool isActive = false;
    bool hasSignal = false;
    double silentSeconds = 0.0, drySeconds = 0.0;
    StereoBuffer buffer{};
};

} // namespace octadrift
