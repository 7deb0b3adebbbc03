#include "Model/StageDefaults.h"

#include "Model/SectionEdits.h"

namespace octadrift {

namespace {

bool isAtDefault(const Patch& patch, Param id) {
    return patch.values[id] == getParameterSpec(id).defaultValue;
}

/// Makes a voice's resonator a plucked string. An oscillator that the user has shaped keeps playing through
/// it.
void preparePluck(Patch& patch) {
    if (isAtDefault(patch, Param::resonatorStrike))
        patch.values[Param::resonatorStrike] = 0.7F;
    if (isAtDefault(patch, Param::ampRelease))
        patch.values[Param::ampRelease] = patch.values[Param::resonatorDecay];
    Patch withInitOscillator = patch;
    resetSection(withInitOscillator, Section::osc1);
    if (withInitOscillator == patch)
        patch.disableSection(Section::osc1);
}

} // namespace

void addStage(Patch& patch, Section section) {
    patch.values[getInfo(section).enableParam] = getInfo(section).enabledValue;
    if (section != Section::resonator)
        return;
    if (getInfo(patch.product).isInstrument)
        preparePluck(patch);
    else if (isAtDefault(patch, Param::resonatorMix))
        patch.values[Param::resonatorMix] = 0.5F; // The input stays audible, and the ringing has headroom.
}

} // namespace octadrift
