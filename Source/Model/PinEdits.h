#pragma once

#include "Model/Pins.h"

#include <functional>
#include <set>

namespace octadrift {

/// A pin with its selection flag, so that the selection survives reordering.
struct SelectablePin {
    Pin pin;
    bool isSelected;

    bool operator==(const SelectablePin&) const = default;
};

/// A working copy of one lane's pins. The edits below keep every pin within its ranges, but only `sortPins`
/// restores the order.
using SelectablePins = std::vector<SelectablePin>;

enum class PinEdge : std::uint8_t { both, low, high };

SelectablePins makeSelectablePins(std::span<const Pin> pins, const std::set<int>& selectedIndices);
std::vector<Pin> extractPins(const SelectablePins& pins);
std::set<int> extractSelectedIndices(const SelectablePins& pins);
/// Sorts by beat. Pins on the same beat keep their order.
void sortPins(SelectablePins& pins);

/// Moves the selected pins by `beatDelta`, or by less if one would leave the range 0 to `maxPinBeat`. They
/// keep their spacing.
void offsetSelectedBeats(SelectablePins& pins, double beatDelta);
/// Adds `valueDelta` to `edge` of each selected pin. A single edge stops at the other one, and `both`
/// preserves the distance between them.
void offsetSelectedValues(SelectablePins& pins, PinEdge edge, float valueDelta);
void offsetBend(Pin& pin, float bendDelta);
void removeSelectedPins(SelectablePins& pins);

/// Confines the effect of a new pin at `beat`: on each side with no pin within `distanceBeats`, adds an
/// unselected pin at that distance. `createPin` returns the pin that preserves the existing corridor at a
/// beat.
void addGuardPins(SelectablePins& pins, double beat, double distanceBeats,
                  const std::function<Pin(double)>& createPin);

/// Returns a few pins with a narrow corridor that follows `points`, which are closed pins sorted by beat.
std::vector<Pin> fitPinsToCurve(std::span<const Pin> points);

/// Returns pins that repeat the corridor between the pins `first` and `last`, under a pin loop of that
/// length. Those of `pins` that lie between them are kept.
std::vector<Pin> makeLoopedPins(std::span<const Pin> pins, const Pin& first, const Pin& last);

} // namespace octadrift
