#pragma once

#include "Dsp/ModeBank.h"
#include "Model/Param.h"

namespace octadrift {

/// Returns the partials of the object that `kind` names, which must not be `off`. Only `seeded` reads `seed`.
/// Saved songs depend on these values.
PartialSet makePartials(ResonatorKind kind, std::uint32_t seed);

} // namespace octadrift
