#pragma once

#include "Model/Patch.h"

namespace octadrift {

/// Switches `section` on, for a user who adds it to the chain. A resonator also gets the settings that make
/// it useful at once, which its Init values are not.
void addStage(Patch& patch, Section section);

} // namespace octadrift
