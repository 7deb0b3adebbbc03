#pragma once

#include "Model/Route.h"

#include <optional>
#include <string>

namespace octadrift {

/// The group that a parameter belongs to. The generators come first, with the values of Generator's
/// enumerators.
// clang-format off
enum class Section : std::uint8_t {
    osc1, osc2, bed, particles, lane1, lastLane = lane1 + laneCount - 1,
    voice, amp, env, wobble, follower, filter, band,
#define MODULE(id, ...) id,
#include "Model/Rows/Rack.inc"
#undef MODULE
    rack, notes, scale, output, song, macros, routes, count
};
// clang-format on

/// Whether the instrument evaluates a parameter per voice, or once with the latest note's sources.
enum class Scope : std::uint8_t { voice, bus };

struct SectionInfo {
    std::string key; ///< The prefix of most of the section's parameter keys.
    std::string name;
    std::string abbreviation; ///< The prefix of the parameters' short names.
    std::optional<Product> exclusiveProduct{};
    Scope scope = Scope::bus;
    Source affectedSource = Source::none; ///< The source that the parameters control, such as `lane2`.
    Param enableParam = Param::count;     ///< The section is disabled while this parameter is at its minimum.
    float enabledValue = 1.0F;            ///< The value that adding a route gives `enableParam` if it is off.
};

const SectionInfo& getInfo(Section section);

/// Case-insensitive lookup. Throws a UserError if `key` is unknown.
Section requireSection(std::string_view key);

/// In the default signal order.
inline constexpr std::array rackSections{
#define MODULE(id, ...) Section::id,
#include "Model/Rows/Rack.inc"
#undef MODULE
};

/// The audio sources of a voice.
inline constexpr std::array voiceSourceSections{Section::osc1, Section::osc2, Section::particles};

/// The instrument has its resonator in each voice, and not in the rack.
constexpr bool isInVoice(Section module, Product product) {
    return module == Section::resonator && product == Product::instrument;
}

/// Returns the parameter that has the section's seed, or nullopt if it has none.
std::optional<Param> findSeedParam(Section section);

static_assert(std::to_underlying(Section::lastLane) == std::to_underlying(Generator::lastLane));
constexpr bool isGenerator(Section section) {
    return section <= Section::lastLane;
}
constexpr Section toSection(Generator generator) {
    return static_cast<Section>(generator);
}
inline std::string_view getKey(Generator generator) {
    return getInfo(toSection(generator)).key;
}
inline std::string_view getDisplayName(Generator generator) {
    return getInfo(toSection(generator)).name;
}

} // namespace octadrift
