#include "Model/Section.h"

#include "Model/Text.h"
#include "Model/UserError.h"

#include <cassert>
#include <vector>

namespace octadrift {

namespace {

/// In the order of Section.
std::vector<SectionInfo> listSections() {
    using enum Product;
    // clang-format off
    std::vector<SectionInfo> sections{
        {"osc1", "Osc 1", "O1", instrument, Scope::voice, Source::none, getOscParam(0, OscKey::level), -6.0F},
        {"osc2", "Osc 2", "O2", instrument, Scope::voice, Source::none, getOscParam(1, OscKey::level), -6.0F},
        {"bed", "Bed", "Bed", fx, Scope::bus, Source::none, Param::bedLevel, -12.0F},
        {"particles", "Particles", "Par", {}, Scope::voice, Source::none, Param::particlesLevel, -6.0F},
    };
    for (int lane = 0; lane < laneCount; ++lane) {
        const std::string number = std::to_string(lane + 1);
        sections.push_back({"lane" + number, "Lane " + number, "L" + number, {}, Scope::voice, getLaneSource(lane)});
    }
    sections.insert(sections.end(), {
        {"voice", "Voice", "Vc", instrument, Scope::voice},
        {"amp", "Amp", "Amp", instrument, Scope::voice},
        {"env", "Env", "Env", instrument, Scope::voice, Source::env},
        {"wobble", "Wobble", "Wob", fx, Scope::bus, Source::none, Param::wobble},
        {"follower", "Follower", "Fol", fx, Scope::bus, Source::follower},
        {"filter", "Filter", "Flt", {}, Scope::voice, Source::none, Param::filterType},
        {"band", "Band", "Bnd", fx},
#define MODULE(id, name, abbreviation, ...) \
        {#id, name, abbreviation, {}, isInVoice(Section::id, instrument) ? Scope::voice : Scope::bus, Source::none, Param::id},
#include "Model/Rows/Rack.inc"
#undef MODULE
        {"rack", "Rack", "Rck"},
        {"notes", "Notes", "Nt", {}, Scope::bus, Source::none, Param::notes},
        {"scale", "Scale", "Sc"},
        {"output", "Output", "Out"},
        {"song", "Song", "Sng"},
        {"macros", "Macros", "Mac"},
        {"routes", "Routes", "Rt"},
    });
    // clang-format on
    assert(sections.size() == std::to_underlying(Section::count));
    return sections;
}

} // namespace

const SectionInfo& getInfo(Section section) {
    static const std::vector<SectionInfo> sections = listSections();
    return sections[std::to_underlying(section)];
}

std::optional<Param> findSeedParam(Section section) {
    if (isGenerator(section))
        return getNoiseParam(static_cast<Generator>(section), NoiseKey::seed);
    switch (section) {
    case Section::resonator: return Param::resonatorSeed;
    case Section::spectral: return Param::spectralSeed;
    case Section::rack: return Param::rackSeed;
    default: return std::nullopt;
    }
}

Section requireSection(std::string_view key) {
    for (int index = 0; index < static_cast<int>(Section::count); ++index)
        if (const auto section = static_cast<Section>(index); getInfo(section).key == trimAndLowercase(key))
            return section;
    throw UserError("there is no section " + quoteText(key));
}

} // namespace octadrift
