#pragma once

#include "Model/Patch.h"

#include <bitset>

namespace octadrift {

/// A set of pitch classes. Bit 0 is C.
using PitchClasses = std::bitset<12>;

inline PitchClasses getScalePitchClasses(const ParameterValues& values) {
    // One character per semitone above the root, in the order of Param::scale's choices. Custom has no entry.
    constexpr std::array<std::string_view, 12> scalePatterns{
        "x x xx x x x", "x xx x xx x ", "x xx x x xx ", "xx x x xx x ", "x x x xx x x", "x x xx x xx ",
        "x xx x xx  x", "x x x  x x  ", "x  x x x  x ", "x  x xxx  x ", "x x x x x x ", "xxxxxxxxxxxx"};
    const auto scaleIndex = values.as<std::size_t>(Param::scale);
    PitchClasses classes;
    for (int degree = 0; degree < 12; ++degree) {
        if (scaleIndex < scalePatterns.size())
            classes[(values.as<int>(Param::scaleRoot) + degree) % 12] =
                scalePatterns[scaleIndex][degree] == 'x';
        else
            classes[degree] = values.as<bool>(Param::scaleC + degree);
    }
    return classes;
}

/// Returns the note number in `classes` that is nearest to `pitch`, or nullopt if `classes` is empty.
inline std::optional<int> findNearestScaleNote(PitchClasses classes, float pitch) {
    const auto roundedPitch = static_cast<int>(std::lround(pitch));
    const int direction = pitch > static_cast<float>(roundedPitch) ? 1 : -1;
    for (int distance = 0; distance <= 6; ++distance)
        for (const int note : {roundedPitch + direction * distance, roundedPitch - direction * distance})
            if (classes[(note % 12 + 12) % 12])
                return note;
    return std::nullopt;
}

/// Returns the tuned pitch of the scale's key that is nearest to `keyNumber`, or nullopt if there is none.
inline std::optional<float> snapToScale(const Patch& patch, float keyNumber) {
    return findNearestScaleNote(getScalePitchClasses(patch.values), keyNumber).and_then([&patch](int number) {
        return patch.getKeyPitch(number);
    });
}

} // namespace octadrift
