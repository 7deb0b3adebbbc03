#pragma once

#include <cstdint>
#include <utility>

// Typed parameter indices, generated from the rows in Model/Rows. Saved data uses keys, never these indices.
namespace octadrift {

enum class Product : std::uint8_t { instrument, fx };

inline constexpr int laneCount = 8;
/// The lanes of formats 1 and 2. Only these have CV buses, and the released parameters that select a lane
/// keep this range.
inline constexpr int originalLaneCount = 4;
static_assert(laneCount >= originalLaneCount);
inline constexpr int oscillatorCount = 2;
inline constexpr int macroCount = 4;
inline constexpr int routeCount = 32;
/// The number of parameters that can be mapped to those of a hosted plug-in.
inline constexpr int mappingCount = 16;

/// An owner of a set of noise parameters: an oscillator, the bed, the particles or a lane.
enum class Generator : std::uint8_t { osc1, osc2, bed, particles, lane1, lastLane = lane1 + laneCount - 1 };
inline constexpr int generatorCount = std::to_underlying(Generator::lastLane) + 1;
static_assert(std::to_underlying(Generator::bed) == oscillatorCount);

// clang-format off
#define ROW(id, ...) id,
enum class NoiseKey : std::uint8_t {
#include "Model/Rows/Noise.inc"
    count
};
enum class OscKey : std::uint8_t {
#include "Model/Rows/Oscillator.inc"
    count
};
enum class LaneKey : std::uint8_t {
#include "Model/Rows/Lane.inc"
    count
};

/// The number of parameters in each generator. A generator's noise parameters come first.
namespace layout {
inline constexpr int noiseParamCount = static_cast<int>(NoiseKey::count);
inline constexpr int oscParamCount = noiseParamCount + static_cast<int>(OscKey::count);
inline constexpr int laneParamCount = noiseParamCount + static_cast<int>(LaneKey::count);
} // namespace layout

/// Index order: oscillators, bed and particle noise, Single.inc, mapped, macros, lanes, route amounts. `count` means "none".
enum class Param : std::uint16_t { // NOLINT(performance-enum-size): there is room to grow
    firstOscillator,
    lastBedNoise = oscillatorCount * layout::oscParamCount + layout::noiseParamCount - 1,
    firstParticleNoise,
    lastParticleNoise = firstParticleNoise + layout::noiseParamCount - 1,
#include "Model/Rows/Single.inc"
    firstMapped,
    firstMacro = firstMapped + mappingCount,
    firstLane = firstMacro + macroCount,
    firstRouteAmount = firstLane + laneCount * layout::laneParamCount,
    count = firstRouteAmount + routeCount
};
#undef ROW
// clang-format on

inline constexpr int paramCount = static_cast<int>(Param::count);

enum class NoteMode : std::uint8_t { off, scale, keys };
enum class LaneMode : std::uint8_t { song, free, note };
enum class TriggerMode : std::uint8_t { off, note, hit };
enum class MessageKind : std::uint8_t { cc, bend, pressure };
enum class FilterType : std::uint8_t { off, lowpass, bandpass, highpass, notch };
enum class PlayMode : std::uint8_t { poly, mono, legato };
enum class ResonatorKind : std::uint8_t { off, string, tube, bar, membrane, bell, seeded };

constexpr int toIndex(Param param) {
    return std::to_underlying(param);
}
constexpr Param operator+(Param param, int offset) {
    return static_cast<Param>(toIndex(param) + offset);
}

constexpr Generator getLaneGenerator(int lane) {
    return static_cast<Generator>(static_cast<int>(Generator::lane1) + lane);
}
constexpr Generator getOscGenerator(int oscillator) {
    return static_cast<Generator>(oscillator);
}
constexpr bool isLane(Generator generator) {
    return generator >= Generator::lane1;
}
/// True for the generators that have a cycle: the oscillators and the bed.
constexpr bool hasCycle(Generator generator) {
    return generator <= Generator::bed;
}
constexpr int toLaneIndex(Generator generator) {
    return static_cast<int>(generator) - static_cast<int>(Generator::lane1);
}

constexpr Param getNoiseParam(Generator generator, NoiseKey key) {
    if (generator == Generator::particles)
        return Param::firstParticleNoise + static_cast<int>(key);
    const Param first = isLane(generator)
                            ? Param::firstLane + toLaneIndex(generator) * layout::laneParamCount
                            : Param::firstOscillator + static_cast<int>(generator) * layout::oscParamCount;
    return first + static_cast<int>(key);
}
constexpr Param getOscParam(int oscillator, OscKey key) {
    return getNoiseParam(getOscGenerator(oscillator), NoiseKey::count) + static_cast<int>(key);
}
constexpr Param getLaneParam(int lane, LaneKey key) {
    return getNoiseParam(getLaneGenerator(lane), NoiseKey::count) + static_cast<int>(key);
}
constexpr Param getMappedParam(int mapping) {
    return Param::firstMapped + mapping;
}
constexpr bool isMappedParam(Param param) {
    return param >= Param::firstMapped && param < Param::firstMacro;
}
constexpr int toMappingIndex(Param param) {
    return toIndex(param) - toIndex(Param::firstMapped);
}
constexpr Param getMacroParam(int macro) {
    return Param::firstMacro + macro;
}
constexpr Param getAmountParam(int slot) {
    return Param::firstRouteAmount + slot;
}

/// The first format that has the generator.
constexpr int getSinceFormat(Generator generator) {
    const bool isAddedLane = isLane(generator) && toLaneIndex(generator) >= originalLaneCount;
    return isAddedLane || generator == Generator::particles ? 3 : 1;
}

// An envelope's parameters are read as offsets from its attack, and the Custom scale's as offsets from C.
static_assert(Param::ampAttack + 1 == Param::ampDecay && Param::ampAttack + 2 == Param::ampSustain &&
              Param::ampAttack + 3 == Param::ampRelease);
static_assert(Param::envAttack + 1 == Param::envDecay && Param::envAttack + 2 == Param::envSustain &&
              Param::envAttack + 3 == Param::envRelease);
static_assert(Param::scaleC + 11 == Param::scaleB);

constexpr bool isRouteAmount(Param param) {
    return param >= Param::firstRouteAmount && param < Param::firstRouteAmount + routeCount;
}

} // namespace octadrift
