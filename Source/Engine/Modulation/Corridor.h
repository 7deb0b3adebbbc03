#pragma once

#include "Model/Pins.h"

namespace octadrift {

/// The lower and upper bounds of a lane at any beat, interpolated between its pins.
class Corridor {
public:
    struct Edges {
        float low = -1.0F;
        float high = 1.0F;
    };

    Corridor() = default;
    /// Keeps a reference to `lanePins`. If `loopBeats` is above 0, the pins in the loop pass that contains
    /// the first pin repeat.
    Corridor(std::span<const Pin> lanePins, double loopBeats);

    /// Compares the pins by address and count only. A lane detects edits through Routing::getPinRevision.
    bool operator==(const Corridor& other) const {
        return pins.data() == other.pins.data() && pins.size() == other.pins.size() &&
               loopLengthBeats == other.loopLengthBeats;
    }
    [[nodiscard]] bool isEmpty() const { return pins.empty(); }
    [[nodiscard]] double getLoopStart() const { return loopStartBeats; }
    /// 0 if the pins do not loop.
    [[nodiscard]] double getLoopLength() const { return loopLengthBeats; }
    /// The corridor that applies before a lane's first trigger.
    [[nodiscard]] Corridor withLastPinOnly() const { return isEmpty() ? *this : Corridor(pins.last(1), 0.0); }

    /// Writes the edges at `count` beats, `step` apart, from `firstBeat`. Two pins on the same beat make a
    /// linear transition that lasts `transitionBeats`.
    void read(double firstBeat, double step, double transitionBeats, float* low, float* high,
              int count) const;
    [[nodiscard]] Edges getEdges(double beat) const;
    /// Returns the pin at `beat` that has the edges there.
    [[nodiscard]] Pin makePin(double beat) const {
        const Edges edges = getEdges(beat);
        return {beat, edges.low, edges.high, 0.0F};
    }

private:
    /// An `index` outside the list addresses another loop pass or, with no loop, a distant copy of the first
    /// or last pin.
    [[nodiscard]] Pin getPin(std::int64_t index) const;
    /// The index, as for `getPin`, of the last pin at or before `beat`.
    [[nodiscard]] std::int64_t findLastPinIndex(double beat) const;

    std::span<const Pin> pins;
    double loopLengthBeats = 0.0;
    double loopStartBeats = 0.0;
};

} // namespace octadrift
