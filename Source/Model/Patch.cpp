#include "Model/Patch.h"

#include "Model/UserError.h"

#include <algorithm>

namespace octadrift {

Patch Patch::createInit(Product product) {
    Patch patch;
    patch.product = product;
    for (const ParameterSpec& spec : patch.getTable().getSpecs())
        patch.values[spec.id] = spec.defaultValue;
    return patch;
}

void Patch::connectRoute(int slot, Route route, float amount) {
    const ParameterSpec& target = getTable()[route.target];
    if (!target.isRoutable) {
        const Source owner = getAffectedSource(route.target);
        const bool isLaneRate = isLane(owner) && route.target == getLaneParam(toIndex(owner), LaneKey::rate);
        throw UserError("a route cannot move " + target.key +
                        (isLaneRate ? ": to speed or slow a lane, route to its offset" : ""));
    }
    Routes otherRoutes = routes;
    otherRoutes[slot] = {};
    if (createsRouteCycle(otherRoutes, route))
        throw UserError("a route from " + std::string(getKey(route.source)) + " to " + target.key +
                        " would close a cycle");
    routes[slot] = route;
    values[getAmountParam(slot)] = amount;
}

int Patch::findFreeSlot() const {
    const auto slot = static_cast<int>(std::find(routes.begin(), routes.end(), Route{}) - routes.begin());
    if (slot == routeCount)
        throw UserError("all " + std::to_string(routeCount) + " routes are in use");
    return slot;
}

void Patch::disconnectRoute(int slot) {
    routes[slot] = {};
    mutedRoutes.reset(slot);
    values[getAmountParam(slot)] = 0.0F;
}

void Patch::disconnectRoutesTo(Param target) {
    for (int slot = 0; slot < routeCount; ++slot)
        if (routes[slot].target == target)
            disconnectRoute(slot);
}

void Patch::disconnectRoutesTo(Section section) {
    for (int slot = 0; slot < routeCount; ++slot)
        if (routes[slot].isConnected() && getParameterSpec(routes[slot].target).section == section)
            disconnectRoute(slot);
}

bool Patch::isRouted(Param target) const {
    return std::ranges::count(routes, target, &Route::target) > 0;
}

void Patch::disableSection(Section section) {
    const Param enableParam = getInfo(section).enableParam;
    values[enableParam] = getParameterSpec(enableParam).range.min;
    disconnectRoutesTo(enableParam);
}

bool Patch::isSectionEnabled(Section section) const {
    const Param enableParam = getInfo(section).enableParam;
    return enableParam == Param::count || values[enableParam] > getParameterSpec(enableParam).range.min ||
           isRouted(enableParam);
}

bool Patch::isBipolar(Source source) const {
    return source == Source::key ||
           (isLane(source) && !values.as<bool>(getLaneParam(toIndex(source), LaneKey::polarity)));
}

void Patch::shiftSeeds(int offset) {
    for (const ParameterSpec& spec : getTable().getSpecs())
        if (findSeedParam(spec.section) == spec.id)
            values[spec.id] = static_cast<float>((values.as<int>(spec.id) + offset) % seedCount);
}

} // namespace octadrift
