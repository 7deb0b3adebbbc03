#pragma once

#include "Engine/Particles/ParticleSource.h"
#include "Engine/Rack/Module.h"

namespace octadrift {

/// The effect's particles, which it adds to the signal beside the bed.
class EffectParticles final : public Module {
public:
    void clear() override;
    /// Renders the full control block into `audio`, which `process` adds to the signal.
    bool beginControlBlock(const ModuleContext& context) override;
    void process(StereoSpan out, int offset, int count) override;
    [[nodiscard]] double getTailSeconds() const override { return maxParticleSeconds; }

    /// True while the effect has input signal. If false, a stopped transport starts no events.
    bool hasInput = false;

private:
    ParticleSource source;
    StereoBuffer audio{};
    bool hasAudio = false;
};

} // namespace octadrift
