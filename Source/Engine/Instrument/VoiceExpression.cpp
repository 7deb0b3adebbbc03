#include "Engine/Instrument/VoiceExpression.h"

namespace octadrift {

std::array<std::pair<Smoother*, float>, 6>
VoiceExpression::readTargets(const Note& note, const HeldKeys& keys, const ParameterValues& values) {
    const MidiKey inputKey = note.sourceKey.value_or(note.key);
    if (const MpeSetup mpe = MpeSetup::fromValues(values); isKeyDown || !mpe.isOn)
        memberExpression = keys.getMemberExpression(inputKey, mpe);
    const Expression expression = keys.getChannels().computeExpression(memberExpression, values);
    return {{{&bend, expression.bend},
             {&wheel, expression.wheel},
             {&pressure, std::max(expression.pressure, keys.getKeyPressure(inputKey))},
             {&slide, expression.slide},
             {&velocity, note.velocity},
             {&key, std::min((static_cast<float>(note.key.number) - middleC) / middleC, 1.0F)}}};
}

void VoiceExpression::jumpTo(const Note& note, const HeldKeys& keys, const ParameterValues& values) {
    for (const auto& [smoother, target] : readTargets(note, keys, values))
        smoother->jumpTo(target);
}

void VoiceExpression::advanceSmoothers(const Note& note, const HeldKeys& keys, const Routing& routing,
                                       float smoothingRate) {
    settledRevisions = {keys.getExpressionRevision(), routing.getRevision()};
    for (const auto& [smoother, target] : readTargets(note, keys, routing.getValues())) {
        if (smoother->isSettledAt(target))
            continue;
        smoother->advanceTowards(target, smoothingRate);
        settledRevisions.reset();
    }
}

void VoiceExpression::writeSources(ModulationSources& sources) const {
    sources.set(Source::velocity, velocity);
    sources.set(Source::key, key);
    sources.set(Source::wheel, wheel);
    sources.set(Source::pressure, pressure);
    sources.set(Source::slide, slide);
}

} // namespace octadrift
