#pragma once

#include "Model/Patch.h"

namespace octadrift {

/// Sets up `lane` to make rare dips in Level.
void makeDropoutLane(Patch& patch, int lane);

/// Sets up the effect's `lane` to turn Mix down to zero wherever it is pinned at full height. It starts at
/// rest throughout.
void makeBypassLane(Patch& patch, int lane);

} // namespace octadrift
