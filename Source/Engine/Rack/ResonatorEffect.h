#pragma once

#include "Engine/Rack/InsertEffect.h"
#include "Engine/Resonator/Resonator.h"

namespace octadrift {

/// The effect's resonator, at a fixed pitch or at that of the latest note.
class ResonatorEffect final : public InsertEffect {
public:
    ResonatorEffect() : InsertEffect(Param::resonator, Param::resonatorMix) {}

    /// Returns the note that the resonator rings at, before Tune, as a fractional note number.
    static float getNotePitch(const ModulatedValues& values, const NoteClock& latestNote);

private:
    Tail updateParameters(const ModuleContext& context, bool skipSmoothing) override;
    void render(StereoBuffer& audio, int offset, int count) override {
        resonator.process({audio[0].data(), audio[1].data()}, offset, count);
    }
    void resetState() override {
        resonator.clear();
        drift.clear();
    }

    Resonator resonator;
    PartialDrift drift;
    SmoothedValue pitch;
};

} // namespace octadrift
