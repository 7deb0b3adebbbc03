#pragma once

#include "Engine/Time/BarGrid.h"
#include "Model/PinEntry.h"
#include "Platform/JuceVersions.h"

namespace octadrift {

/// Formats `beat` as bar or bar:beat, such as "17" or "17:2.5".
juce::String formatBarPosition(const BarGrid& bars, double beat);

/// Returns a function that gives the extent of a bar, for the parsers of Model/PinEntry.h.
std::function<BarExtent(int)> makeBarLookup(const BarGrid& bars);

} // namespace octadrift
