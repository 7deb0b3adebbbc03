#pragma once

#include "Model/Patch.h"
#include "Offline/SeedSearch.h"

namespace octadrift {

/// Replaces the lane's pins with `shape`. Unless the lane is triggered, it repeats at Pin sync.
void applyPinShape(Patch& patch, int lane, const PinShape& shape);
/// Removes the lane's pins, with their loop and rate.
void removePins(Patch& patch, int lane);

/// Replaces the pins under the sketch with a few that follow it. Those elsewhere keep their corridor, unless
/// they loop.
void makePinsFromSketch(Patch& patch, int lane, std::span<const SketchPoint> points, double barBeats);

/// Holds the lane at the pin value `value` from `startBeat` to `endBeat`, with a step at each end. The
/// corridor elsewhere keeps its pins. Throws a UserError if the pins repeat.
void flattenRange(Patch& patch, int lane, double startBeat, double endBeat, float value);

/// True if the lane loops bars that have pins, and those pins do not repeat.
bool canRepeatPins(const Patch& patch, int lane);
/// Makes the pins of the looped bars repeat through the song, in place of all others.
void repeatPins(Patch& patch, int lane);

} // namespace octadrift
