#pragma once

#include "Dsp/ParticleBank.h"
#include "Engine/Particles/ParticleSchedule.h"
#include "Engine/Time/ControlBlock.h"

namespace octadrift {

/// Renders a stream of particles, for one voice or for the effect. In each control block, call `setGain`,
/// then `startEvents` if there are to be new ones, and then `render`.
class ParticleSource {
public:
    /// True if Level is above off, or a route can raise it. The events must then run, even while inaudible.
    static bool isEnabled(const Routing& routing);

    void clear();
    /// Ramps to the gain of `levelDb` times `velocityGain` over the control block.
    void setGain(float levelDb, float velocityGain, int sampleCount);
    /// Keeps the gain constant in the next control block.
    void freeze() { gain.setConstant(previousGain.value_or(0.0F)); }
    /// Starts the events of `controlBlock`, which begins at `seconds`, from its sample `firstSample` on.
    void startEvents(const ParticleSettings& settings, const Patch& patch, const ControlBlock& controlBlock,
                     double seconds, int firstSample = 0);
    /// Adds the control block to `audio`. A mono `audio` gets the left channel.
    void render(StereoSpan audio, int count);

    /// True if an event is in progress.
    [[nodiscard]] bool isActive() const { return bank.size() > 0; }
    /// True if an event has been off centre since `clear`.
    [[nodiscard]] bool isStereo() const { return hasPannedEvent; }

private:
    void addEvent(const ParticleEvent& event, const ParticleSettings& settings, float peakGain,
                  float delaySamples, float sampleRate);

    ParticleSchedule schedule;
    ParticleBank bank;
    std::optional<float> previousGain;
    Signal gain;
    bool hasPannedEvent = false;
};

} // namespace octadrift
