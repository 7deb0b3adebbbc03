#pragma once

#include "Dsp/Signal.h"
#include "Engine/Time/ControlBlock.h"

namespace octadrift {

/// A gain that mutes a signal and restores it without a click.
class MuteFade {
public:
    MuteFade() { gain.setConstant(1.0F); }

    /// Makes the gain fall to 0, stay there for one control block, and return to 1.
    void start() { isFalling = true; }
    /// Sets the gain to 0 or 1 with no fade.
    void jumpTo(bool isMuted);

    /// While `isMuted`, the gain falls to 0 and stays there.
    void advance(const ControlBlock& controlBlock, bool isMuted);

    [[nodiscard]] const Signal& getGain() const { return gain; }

private:
    /// Longer than the fade-out of the voices that a panic stops, so that they cannot feed a cleared module.
    static constexpr double fadeSeconds = 0.01;

    Signal gain;
    float fadeProgress = 1.0F;
    bool isFalling = false;
};

} // namespace octadrift
