#include "Model/Relevance.h"
#include "Model/LaneQueries.h"

namespace octadrift {
namespace {

bool isLaneParameterInactive(const Patch& patch, int lane, Param id) {
    using enum LaneKey;
    const ParameterValues& values = patch.values;
    const auto getParam = [lane](LaneKey laneKey) { return getLaneParam(lane, laneKey); };
    const bool canLoop = values.as<LaneMode>(getParam(mode)) == LaneMode::song;
    if (id == getParam(rate))
        return values.as<bool>(getParam(sync));
    if (id == getParam(hold))
        return !values.as<bool>(getParam(trigger));
    if (id == getParam(loop))
        return !canLoop;
    if (id == getParam(loopTempo) && values.as<bool>(getParam(sync)))
        return true;
    if (id == getParam(loopStart) || id == getParam(loopTempo) || id == getParam(mutate))
        return !canLoop || values[getParam(loop)] == 0.0F;
    if (id == getParam(pinLoop))
        return patch.pins[lane].empty();
    if (id == getParam(pinRate) && values.as<bool>(getParam(pinSync)))
        return true;
    if (id == getParam(pinRate) || id == getParam(pinSync))
        return patch.pins[lane].empty() || values[getParam(pinLoop)] == 0.0F;
    if (id == getParam(variant))
        return values[getParam(variation)] == 0.0F;
    const bool sendsController = values.as<MessageKind>(getParam(message)) == MessageKind::cc;
    const int controller = values.as<int>(getParam(cc)) - 1;
    if (id == getParam(cc))
        return !sendsController;
    if (id == getParam(ccBits))
        return !sendsController || controller < 0 || controller >= 32;
    return (id == getParam(ccChannel) || id == getParam(ccMin) || id == getParam(ccMax)) &&
           !sendsMidi(values, lane);
}

bool isAlwaysZero(const Patch& patch, Param id) {
    return patch.values[id] == 0.0F && !patch.isRouted(id);
}

/// True for the parameters of the particles that only shape the gusts.
bool isGustParameter(Param id) {
    const auto getParam = [](NoiseKey key) { return getNoiseParam(Generator::particles, key); };
    return id == Param::particlesRate || (id >= getParam(NoiseKey::kind) && id <= getParam(NoiseKey::morph));
}

} // namespace

bool isParameterInactive(const Patch& patch, Param id) {
    const ParameterValues& values = patch.values;
    const Section section = getParameterSpec(id).section;
    if (!patch.isSectionEnabled(section))
        return id != getInfo(section).enableParam;
    if (isMappedParam(id))
        return patch.mappingKeys[toMappingIndex(id)] == 0;
    if (section == Section::macros)
        return std::ranges::count(patch.routes, getMacroSource(toIndex(id) - toIndex(Param::firstMacro)),
                                  &Route::source) == 0;
    if (section == Section::routes)
        return patch.mutedRoutes[toIndex(id) - toIndex(Param::firstRouteAmount)];
    if (section == Section::scale && id != Param::scale)
        // The Custom scale (the last choice) ignores the root, and the other scales ignore the note switches.
        return (id == Param::scaleRoot) == (values[Param::scale] == getParameterSpec(Param::scale).range.max);
    if (id == Param::notesVelocity)
        return values.as<NoteMode>(Param::notes) != NoteMode::keys;
    if (id == Param::delayTime)
        return values.as<bool>(Param::delaySync);
    if (id == Param::resonatorSeed)
        return values.as<ResonatorKind>(Param::resonator) != ResonatorKind::seeded &&
               isAlwaysZero(patch, Param::resonatorDrift);
    if (isGustParameter(id) && isAlwaysZero(patch, Param::particlesCluster))
        return true;
    if (!isGenerator(section))
        return (id == Param::mpeBendRange || id == Param::mpeZone) && !values.as<bool>(Param::mpe);

    const auto generator = static_cast<Generator>(section);
    const auto kind = values.as<Kind>(getNoiseParam(generator, NoiseKey::kind));
    const auto getParam = [generator](OscKey key) { return getOscParam(static_cast<int>(generator), key); };
    return (id == getNoiseParam(generator, NoiseKey::curve) && !usesCurve(kind)) ||
           (id == getNoiseParam(generator, NoiseKey::lacunarity) && !usesLacunarity(kind)) ||
           (id == getNoiseParam(generator, NoiseKey::fractal) && !usesFractal(kind)) ||
           (isLane(generator) && isLaneParameterInactive(patch, toLaneIndex(generator), id)) ||
           (generator < Generator::bed && id == getParam(OscKey::detune) &&
            values[getParam(OscKey::unison)] == 1.0F);
}

} // namespace octadrift
