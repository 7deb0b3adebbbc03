#pragma once

#include "Engine/Instrument/VoiceOscillators.h"
#include "Engine/Rack/DryWetMix.h"
#include "Engine/Resonator/Resonator.h"

namespace octadrift {

/// The stage of a voice that rings at its note, between the audio sources and the filter. In each control
/// block, call `advance` or `freeze`, and then `process`.
class VoiceResonator {
public:
    void advance(const AudioSourceContext& context, const PartialDrift& drift, float velocity) {
        if (isRunning() || context.values.as<ResonatorKind>(Param::resonator) != ResonatorKind::off)
            updateSettings(context, drift, velocity);
    }

    /// Prepares a control block in which no parameter changes.
    void freeze(const ControlBlock& controlBlock);
    /// Call it only while `isRunning()`. `audio` may be mono unless `isStereo()`.
    void process(StereoSpan audio, int count);

    [[nodiscard]] bool isStereo() const { return isRunning() && resonator.isStereo(); }

    [[nodiscard]] bool isRunning() const { return activeKind != ResonatorKind::off; }

private:
    void updateSettings(const AudioSourceContext& context, const PartialDrift& drift, float velocity);

    ResonatorKind activeKind = ResonatorKind::off; ///< Keeps its value while the resonator fades out.
    DryWetMix mix;
    Resonator resonator;
};

} // namespace octadrift
