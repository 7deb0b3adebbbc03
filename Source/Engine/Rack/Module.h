#pragma once

#include "Engine/Modulation/LanePlayer.h"

namespace octadrift {

/// The state that a module reads at the start of a control block.
struct ModuleContext : LaneContext {
    const ModulationSources& sources;
    bool isMono;
    /// A module with a tail multiplies the tail by this gain, and clears its state while the gain is 0:
    /// briefly after a panic or a reset, and during bypass.
    const Signal& tailGain;

    [[nodiscard]] ModulatedValues getValues() const { return {routing, sources.current}; }
};

/// One audio processing stage. Only `prepare` may allocate.
class Module {
public:
    virtual ~Module() = default;

    virtual void prepare(double /*sampleRate*/) {}
    /// Clears the signal state, such as delay lines and filters.
    virtual void clear() = 0;
    /// Reads the settings for one control block. Returns false if `process` need not be called in that block.
    virtual bool beginControlBlock(const ModuleContext& context) = 0;
    /// Processes `count` samples in place, starting `offset` samples into the control block. The buffers have
    /// `vectorPadding`. `audio[1]` is null for mono.
    virtual void process(StereoSpan audio, int offset, int count) = 0;
    /// An upper bound of the output's duration if the input ends now. 0 if the module holds no signal.
    [[nodiscard]] virtual double getTailSeconds() const = 0;
    /// By how many samples the module delays its input at `values`. See LatencyCompensator.
    [[nodiscard]] virtual int getLatencySamples(const ParameterValues& /*values*/) const { return 0; }

    /// Set by `beginControlBlock` if only a patch change can reactivate the module. Chain skips the module
    /// until then.
    bool isSwitchedOff = false;
};

} // namespace octadrift
