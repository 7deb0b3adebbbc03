#include "Model/PinEdits.h"
#include "Noise/Blend.h"

namespace octadrift {

SelectablePins makeSelectablePins(std::span<const Pin> pins, const std::set<int>& selectedIndices) {
    SelectablePins result;
    for (int index = 0; index < std::ssize(pins); ++index)
        result.push_back({pins[index], selectedIndices.contains(index)});
    return result;
}

std::vector<Pin> extractPins(const SelectablePins& pins) {
    std::vector<Pin> result(pins.size());
    std::ranges::transform(pins, result.begin(), &SelectablePin::pin);
    return result;
}

std::set<int> extractSelectedIndices(const SelectablePins& pins) {
    std::set<int> indices;
    for (int index = 0; index < std::ssize(pins); ++index)
        if (pins[index].isSelected)
            indices.insert(index);
    return indices;
}

void sortPins(SelectablePins& pins) {
    std::ranges::stable_sort(pins, {}, [](const SelectablePin& entry) { return entry.pin.beat; });
}

void offsetSelectedBeats(SelectablePins& pins, double beatDelta) {
    for (const auto& [pin, isSelected] : pins)
        if (isSelected)
            beatDelta = std::clamp(beatDelta, -pin.beat, maxPinBeat - pin.beat);
    for (auto& [pin, isSelected] : pins)
        if (isSelected)
            pin.beat += beatDelta;
}

void offsetSelectedValues(SelectablePins& pins, PinEdge edge, float valueDelta) {
    for (auto& [pin, isSelected] : pins) {
        if (!isSelected)
            continue;
        if (edge == PinEdge::low) {
            pin.low = std::clamp(pin.low + valueDelta, -1.0F, pin.high);
        } else if (edge == PinEdge::high) {
            pin.high = std::clamp(pin.high + valueDelta, pin.low, 1.0F);
        } else {
            const float clampedDelta = std::clamp(valueDelta, -1.0F - pin.low, 1.0F - pin.high);
            // The sums may exceed the range by a rounding error.
            pin.low = std::max(pin.low + clampedDelta, -1.0F);
            pin.high = std::min(pin.high + clampedDelta, 1.0F);
        }
    }
}

void offsetBend(Pin& pin, float bendDelta) {
    pin.bend = std::clamp(pin.bend + bendDelta, -1.0F, 1.0F);
}

void removeSelectedPins(SelectablePins& pins) {
    std::erase_if(pins, [](const SelectablePin& entry) { return entry.isSelected; });
}

void addGuardPins(SelectablePins& pins, double beat, double distanceBeats,
                  const std::function<Pin(double)>& createPin) {
    for (const double offset : {-distanceBeats, distanceBeats}) {
        const double guardBeat = std::clamp(beat + offset, 0.0, maxPinBeat);
        const bool hasNeighbour = std::ranges::any_of(pins, [&](const SelectablePin& entry) {
            return entry.pin.beat >= std::min(beat, guardBeat) && entry.pin.beat <= std::max(beat, guardBeat);
        });
        if (!hasNeighbour && guardBeat != beat)
            pins.push_back({.pin = createPin(guardBeat), .isSelected = false});
    }
}

std::vector<Pin> fitPinsToCurve(std::span<const Pin> points) {
    constexpr std::size_t maxPinCount = 16;
    constexpr float tolerance = 0.12F, halfWidth = 0.1F;
    // Add the point that is furthest from the corridor's curve, until all are near it.
    std::set<std::size_t> indices{0, points.size() - 1};
    while (indices.size() < maxPinCount) {
        std::pair<float, std::size_t> worst{tolerance, 0};
        for (std::size_t index = 1; index + 1 < points.size(); ++index) {
            const auto next = indices.upper_bound(index);
            const Pin &from = points[*std::prev(next)], &to = points[*next];
            const auto progress =
                static_cast<float>((points[index].beat - from.beat) / std::max(to.beat - from.beat, 1e-9));
            worst = std::max(
                worst,
                {std::abs(mixLinear(from.low, to.low, smoothstep(progress)) - points[index].low), index});
        }
        if (worst.second == 0 || !indices.insert(worst.second).second)
            break;
    }
    std::vector<Pin> pins;
    for (const std::size_t index : indices) {
        const float centre = std::clamp(points[index].low, halfWidth - 1.0F, 1.0F - halfWidth);
        pins.push_back({std::clamp(points[index].beat, 0.0, maxPinBeat), std::max(centre - halfWidth, -1.0F),
                        std::min(centre + halfWidth, 1.0F), 0.0F});
    }
    return pins;
}

std::vector<Pin> makeLoopedPins(std::span<const Pin> pins, const Pin& first, const Pin& last) {
    std::vector<Pin> looped{first};
    std::ranges::copy_if(pins, std::back_inserter(looped),
                         [&](const Pin& pin) { return pin.beat > first.beat && pin.beat < last.beat; });
    looped.push_back(last);
    // A pin loop's passes start at multiples of its length, so the pins past the next multiple wrap to its
    // start.
    const double length = last.beat - first.beat;
    const double passEnd = (std::floor(first.beat / length) + 1.0) * length;
    const auto wrapped = std::ranges::upper_bound(looped, passEnd, {}, &Pin::beat);
    for (Pin& pin : std::span(wrapped, looped.end()))
        pin.beat -= length;
    std::ranges::rotate(looped, wrapped);
    return looped;
}

} // namespace octadrift
