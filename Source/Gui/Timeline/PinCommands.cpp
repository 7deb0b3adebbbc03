#include "Gui/Timeline/PinCommands.h"

#include "Gui/Timeline/LaneScale.h"
#include "Model/LaneQueries.h"
#include "Model/PinEdits.h"
#include "Model/Sync.h"
#include "Model/UserError.h"

namespace octadrift {

namespace {

std::pair<double, double> getLoopBeats(const Patch& patch, int lane) {
    const double start = patch.values[getLaneParam(lane, LaneKey::loopStart)];
    return {start, start + patch.values[getLaneParam(lane, LaneKey::loop)]};
}

} // namespace

void removePins(Patch& patch, int lane) {
    patch.pins.setLanePins(lane, {});
    for (const LaneKey key : {LaneKey::pinLoop, LaneKey::pinRate, LaneKey::pinSync})
        patch.values[getLaneParam(lane, key)] = 0.0F;
}

void applyPinShape(Patch& patch, int lane, const PinShape& shape) {
    removePins(patch, lane);
    patch.pins.setLanePins(lane, shape.pins);
    if (patch.values.as<bool>(getLaneParam(lane, LaneKey::trigger)))
        return;
    patch.values[getLaneParam(lane, LaneKey::pinLoop)] = shape.loopBeats;
    patch.values[getLaneParam(lane, LaneKey::pinSync)] = static_cast<float>(
        std::ranges::find(syncChoices, shape.loopBeats, &SyncChoice::beats) - syncChoices.begin());
}

void makePinsFromSketch(Patch& patch, int lane, std::span<const SketchPoint> points, double barBeats) {
    if (patch.values[getLaneParam(lane, LaneKey::pinLoop)] > 0.0F)
        removePins(patch, lane);
    const LaneScale scale(patch, lane);
    std::vector<Pin> curve;
    for (const auto& [beat, value] : points) {
        const float edge = std::clamp(scale.heightToPin(scale.valueToHeight(value)), -1.0F, 1.0F);
        curve.push_back({beat, edge, edge, 0.0F});
    }
    const std::vector<Pin> fitted = fitPinsToCurve(curve);
    SelectablePins pins = makeSelectablePins(patch.pins[lane], {});
    std::erase_if(pins, [&fitted](const SelectablePin& entry) {
        return entry.pin.beat >= fitted.front().beat && entry.pin.beat <= fitted.back().beat;
    });
    for (const Pin& end : {fitted.front(), fitted.back()})
        addGuardPins(pins, end.beat, barBeats,
                     [&](double beat) { return Corridor(patch.pins[lane], 0.0).makePin(beat); });

    std::vector<Pin> result = fitted;
    for (const Pin& pin : extractPins(pins))
        if (pin.beat < fitted.front().beat || pin.beat > fitted.back().beat)
            result.push_back(pin);
    patch.pins.setLanePins(lane, result);
}

void flattenRange(Patch& patch, int lane, double startBeat, double endBeat, float value) {
    if (patch.values[getLaneParam(lane, LaneKey::pinLoop)] > 0.0F)
        throw UserError("Flat needs pins that do not repeat. Switch off Pin loop, or use another lane.");
    endBeat = std::min(endBeat, maxPinBeat);
    startBeat = std::min(startBeat, endBeat);
    const std::vector<Pin> previous = patch.pins.copyLanePins(lane);
    const Corridor corridor(previous, 0.0);
    // A short ramp into or out of these bars would be left behind as a spike, so its pins are replaced too.
    const double marginBeats = std::min(0.5, (endBeat - startBeat) / 8.0);
    const auto firstReplaced = std::ranges::lower_bound(previous, startBeat - marginBeats, {}, &Pin::beat);
    const auto firstRetained = std::ranges::upper_bound(previous, endBeat + marginBeats, {}, &Pin::beat);
    const bool startsOnPin = firstReplaced != previous.end() && firstReplaced->beat <= startBeat;
    const bool endsOnPin = firstRetained != previous.begin() && std::prev(firstRetained)->beat >= endBeat;
    Pin entryPin = startsOnPin ? *firstReplaced : corridor.makePin(startBeat);
    Pin exitPin = endsOnPin ? *std::prev(firstRetained) : corridor.makePin(endBeat);
    entryPin.beat = startBeat;
    exitPin.beat = endBeat;

    std::vector<Pin> pins(previous.begin(), firstReplaced);
    if (startBeat > 0.0)
        pins.push_back(entryPin);
    pins.insert(pins.end(), {{startBeat, value, value, 0.0F}, {endBeat, value, value, 0.0F}, exitPin});
    pins.insert(pins.end(), firstRetained, previous.end());
    patch.pins.setLanePins(lane, pins);
}

bool canRepeatPins(const Patch& patch, int lane) {
    const auto [start, end] = getLoopBeats(patch, lane);
    return end > start && patch.values[getLaneParam(lane, LaneKey::pinLoop)] == 0.0F &&
           !countsPinsFromEvent(patch, lane) &&
           std::ranges::any_of(patch.pins[lane],
                               [start, end](const Pin& pin) { return pin.beat >= start && pin.beat <= end; });
}

void repeatPins(Patch& patch, int lane) {
    const auto [start, end] = getLoopBeats(patch, lane);
    const std::vector<Pin> pins = patch.pins.copyLanePins(lane);
    const Corridor corridor(pins, 0.0);
    // At a step, the pass starts after it and ends before it.
    const auto firstAfter = std::ranges::upper_bound(pins, start, {}, &Pin::beat);
    const auto firstAtEnd = std::ranges::find(pins, end, &Pin::beat);
    const bool startsOnPin = firstAfter != pins.begin() && std::prev(firstAfter)->beat == start;
    removePins(patch, lane);
    patch.pins.setLanePins(
        lane, makeLoopedPins(pins, startsOnPin ? *std::prev(firstAfter) : corridor.makePin(start),
                             firstAtEnd != pins.end() ? *firstAtEnd : corridor.makePin(end)));
    patch.values[getLaneParam(lane, LaneKey::pinLoop)] = patch.values[getLaneParam(lane, LaneKey::loop)];
}

} // namespace octadrift
