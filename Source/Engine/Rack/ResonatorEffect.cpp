#include "Engine/Rack/ResonatorEffect.h"

#include "Engine/Notes/NoteEvent.h"

namespace octadrift {

float ResonatorEffect::getNotePitch(const ModulatedValues& values, const NoteClock& latestNote) {
    return values.as<bool>(Param::resonatorKeytrack) && latestNote.effectPitch
               ? *latestNote.effectPitch
               : toPitch(values[Param::resonatorPitch]);
}

Tail ResonatorEffect::updateParameters(const ModuleContext& context, bool skipSmoothing) {
    const ModulatedValues values = context.getValues();
    pitch.advanceTowards(getNotePitch(values, context.clocks.note), context.controlBlock, skipSmoothing);
    drift.advance(context.routing, context.sources.current, context.controlBlock);
    const ResonatorSettings settings =
        ResonatorSettings::fromValues(values, static_cast<ResonatorKind>(activeKind), pitch.getValue());
    resonator.beginControlBlock(settings, context.controlBlock, drift, 0);
    // Two periods of the lowest partial, in which two others may also cancel.
    constexpr double gapSeconds = 0.5;
    return {gapSeconds, gapSeconds + settings.decaySeconds * Tail::decayNepers / std::log(1000.0)};
}

} // namespace octadrift
