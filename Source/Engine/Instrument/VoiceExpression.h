#pragma once

#include "Engine/Modulation/Routing.h"
#include "Engine/Notes/HeldKeys.h"

namespace octadrift {

/// One note's smoothed performance values: bend, wheel, pressure, slide, velocity and key.
class VoiceExpression {
public:
    /// Sets every value to that of `note` with no smoothing.
    void jumpTo(const Note& note, const HeldKeys& keys, const ParameterValues& values);
    /// Smooths the values by one control block.
    void advance(const Note& note, const HeldKeys& keys, const Routing& routing, float smoothingRate) {
        if (settledRevisions != std::pair(keys.getExpressionRevision(), routing.getRevision()))
            advanceSmoothers(note, keys, routing, smoothingRate);
    }
    /// While `isDown` is false, the MPE member expression is frozen, because the channel may be reused for
    /// another note. Call it for a new note too.
    void setKeyDown(bool isDown) {
        isKeyDown = isDown;
        settledRevisions.reset();
    }
    void writeSources(ModulationSources& sources) const;

    [[nodiscard]] float getBendSemitones() const { return bend.getValue(); }
    [[nodiscard]] float getVelocity() const { return velocity.getValue(); }

private:
    void advanceSmoothers(const Note& note, const HeldKeys& keys, const Routing& routing,
                          float smoothingRate);
    /// Returns each smoother, paired with its target value.
    std::array<std::pair<Smoother*, float>, 6> readTargets(const Note& note, const HeldKeys& keys,
                                                           const ParameterValues& values);

    bool isKeyDown = false;
    /// The revisions of the keys and the routing at which every value had settled.
    std::optional<std::pair<std::uint32_t, std::uint32_t>> settledRevisions;
    Expression memberExpression; ///< From the note's MPE member channel.
    Smoother bend, wheel, pressure, slide, velocity, key;
};

} // namespace octadrift
