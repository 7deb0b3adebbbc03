#pragma once

#include "Model/Patch.h"

#include <span>

namespace octadrift {

/// A familiar waveform, as a starting point for an oscillator. The members are the parameters that shape a
/// cycle.
struct StartingWave {
    std::string_view name;
    /// A cycle is a path through noise, so only some seeds come near the textbook shape.
    std::optional<int> seed{};
    std::string_view kind = "perlin", curve = "quintic";
    float octaves = 1.0F, cells = 2.0F, persistence = 0.5F, body = 0.0F, fray = 0.0F;
    int unison = 1;
};

std::span<const StartingWave> getStartingWaves();

/// Gives oscillator `generator` the waveform `wave`. Its level, tuning and routes stay.
void applyStartingWave(ParameterValues& values, Generator generator, const StartingWave& wave);

/// Returns the wave that oscillator `generator` has, or null.
const StartingWave* findStartingWave(const ParameterValues& values, Generator generator);

} // namespace octadrift
