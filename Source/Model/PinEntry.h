#pragma once

#include "Model/Pins.h"

#include <functional>

namespace octadrift {

/// The position and length of one bar, in beats.
struct BarExtent {
    double startBeat, lengthBeats;
};

/// Parses "BAR[:BEAT]", where both count from 1, and returns the beat from 0. `getBar` takes an index from 0.
/// Throws a UserError for invalid text.
double parseBarPosition(std::string_view text, const std::function<BarExtent(int)>& getBar);

/// Parses the text of the editor's pin field: "BAR[:BEAT] LOW [HIGH [BEND]]". Bars and beats count from 1,
/// and a value without a unit is a percentage unless its magnitude is below 1. `getBar` takes an index from
/// 0. Throws a UserError for invalid text.
Pin parsePinEntry(std::string_view text, const std::function<BarExtent(int)>& getBar);

} // namespace octadrift
