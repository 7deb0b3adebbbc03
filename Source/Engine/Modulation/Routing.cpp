#include "Engine/Modulation/Routing.h"

namespace octadrift {

Routing::Routing(const Patch& initial) : targetPatch(initial) {
    for (const ParameterSpec& spec : targetPatch.getTable().getSpecs()) {
        scales[toIndex(spec.id)] = {
            spec.range, spec.range.getLinearSpan(), spec.range.toLinear(targetPatch.values[spec.id]),
            (spec.isRoutable && !spec.skipsSmoothing) || spec.section == Section::macros};
    }
    jumpToPatch();
}

void Routing::setPatch(const Patch& next) {
    smoothingCount = 0;
    for (int index = 0; index < paramCount; ++index) {
        const auto id = static_cast<Param>(index);
        ParameterScale& scale = scales[index];
        if (next.values[id] != targetPatch.values[id]) {
            scale.target = scale.range.toLinear(next.values[id]);
            if (!scale.isSmoothed && !isRouteAmount(id))
                smoothers[index].jumpTo(scale.target);
        }
        if (!scale.isSmoothed)
            smoothedValues[id] = next.values[id];
        else if (!smoothers[index].isSettledAt(scale.target))
            smoothingList[smoothingCount++] = id;
    }
    for (int lane = 0; lane < laneCount; ++lane) {
        const Param trigger = getLaneParam(lane, LaneKey::trigger);
        // Adding or removing pins on an earlier lane relocates this lane's pins, and its Corridor refers to
        // them by address.
        const bool hasNewAddress =
            !next.pins[lane].empty() && next.pins[lane].data() - next.pins[0].data() !=
                                            targetPatch.pins[lane].data() - targetPatch.pins[0].data();
        if (hasNewAddress || !std::ranges::equal(next.pins[lane], targetPatch.pins[lane]) ||
            next.values[trigger] != targetPatch.values[trigger])
            ++pinRevisions[lane];
    }
    targetPatch = next;
    isSmoothing = true;
}

void Routing::jumpToPatch() {
    smoothedValues = targetPatch.values;
    connectedRoutes = targetPatch.routes;
    for (int index = 0; index < paramCount; ++index)
        smoothers[index].jumpTo(scales[index].target);
    for (int slot = 0; slot < routeCount; ++slot)
        smoothers[toIndex(getAmountParam(slot))].jumpTo(targetPatch.getRouteAmount(slot));
    smoothingCount = 0;
    isSmoothing = false;
    rebuildActiveRoutes();
}

void Routing::updateValue(Param id) {
    const ParameterScale& scale = scales[toIndex(id)];
    const float linear = smoothers[toIndex(id)].getValue();
    smoothedValues[id] = linear == scale.target ? targetPatch.values[id] : scale.range.fromLinear(linear);
}

void Routing::advanceSmoothers(double seconds) {
    const float rate = Smoother::computeRate(seconds);
    const auto smoothingEnd =
        std::remove_if(smoothingList.begin(), smoothingList.begin() + smoothingCount, [&](Param id) {
            const ParameterScale& scale = scales[toIndex(id)];
            smoothers[toIndex(id)].advanceTowards(scale.target, rate, 1e-5F * scale.span);
            updateValue(id);
            return smoothers[toIndex(id)].isSettledAt(scale.target);
        });
    smoothingCount = static_cast<std::size_t>(smoothingEnd - smoothingList.begin());
    isSmoothing = smoothingCount > 0;

    for (int slot = 0; slot < routeCount; ++slot) {
        // A slot fades out its old route before it connects a new one.
        Smoother& amount = smoothers[toIndex(getAmountParam(slot))];
        if (!connectedRoutes[slot].isConnected() && connectedRoutes[slot] != targetPatch.routes[slot])
            amount.jumpTo(0.0F);
        if (amount.isSettledAt(0.0F))
            connectedRoutes[slot] = targetPatch.routes[slot];
        const bool isCurrent = connectedRoutes[slot] == targetPatch.routes[slot];
        const float target = isCurrent ? targetPatch.getRouteAmount(slot) : 0.0F;
        amount.advanceTowards(target, rate);
        isSmoothing = isSmoothing || !isCurrent || !amount.isSettledAt(target);
    }
    rebuildActiveRoutes();
}

void Routing::rebuildActiveRoutes() {
    for (const ActiveRoute& activeRoute : getActiveRoutes())
        routeRanges[toIndex(activeRoute.target)] = {};
    activeRouteCount = 0;
    modulatedSections = {};
    for (int slot = 0; slot < routeCount; ++slot) {
        const Route route = connectedRoutes[slot];
        const Smoother& amount = getSmoother(getAmountParam(slot));
        if (!route.isConnected() || (amount.getPreviousValue() == 0.0F && amount.getValue() == 0.0F))
            continue;
        modulatedSections[static_cast<int>(getParameterSpec(route.target).section)] = true;
        const float span = scales[toIndex(route.target)].span;
        std::size_t routeIndex = activeRouteCount++;
        for (; routeIndex > 0 && activeRouteList[routeIndex - 1].target > route.target; --routeIndex)
            activeRouteList[routeIndex] = activeRouteList[routeIndex - 1];
        activeRouteList[routeIndex] = {route.source, route.target, getAffectedSource(route.target),
                                       amount.getPreviousValue() * span, amount.getValue() * span};
    }
    for (std::size_t routeIndex = activeRouteCount; routeIndex-- > 0;) {
        auto& [first, count] = routeRanges[toIndex(activeRouteList[routeIndex].target)];
        first = static_cast<std::uint8_t>(routeIndex);
        ++count;
    }
    ++revision;
}

float Routing::getModulatedValue(Param target, const SourceValues& sources) const {
    if (!isRouted(target))
        return smoothedValues[target];
    float linear = getSmoother(target).getValue();
    for (const ActiveRoute& activeRoute : getRoutesTo(target))
        linear += activeRoute.currentAmount * sources[toIndex(activeRoute.source)];
    return scales[toIndex(target)].range.fromLinear(linear);
}

float Routing::getSteadyStateValue(Param target) const {
    if (!isRouted(target))
        return targetPatch.values[target];
    const ParameterScale& scale = scales[toIndex(target)];
    float linear = scale.target;
    for (int slot = 0; slot < routeCount; ++slot) {
        const int macro = toIndex(targetPatch.routes[slot].source) - toIndex(Source::macro1);
        if (targetPatch.routes[slot].target == target && isMacro(targetPatch.routes[slot].source))
            linear +=
                targetPatch.getRouteAmount(slot) * scale.span * targetPatch.values[getMacroParam(macro)];
    }
    return scale.range.fromLinear(linear);
}

Routes Routing::getActiveConnections() const {
    Routes active;
    std::transform(
        getActiveRoutes().begin(), getActiveRoutes().end(), active.begin(),
        [](const ActiveRoute& activeRoute) { return Route{activeRoute.source, activeRoute.target}; });
    return active;
}

void Routing::renderTarget(Param target, const ModulationSources& sources, int channel, Signal& out,
                           int count, std::array<float, 2> shift) const {
    float from = getSmoother(target).getPreviousValue() + shift[0];
    float to = getSmoother(target).getValue() + shift[1];
    if (!isRouted(target))
        return out.setRamp(from, to, count);

    for (const ActiveRoute& activeRoute : getRoutesTo(target)) {
        if (sources.signals[toIndex(activeRoute.source)][0] == nullptr) {
            from += activeRoute.previousAmount * sources.previous[toIndex(activeRoute.source)];
            to += activeRoute.currentAmount * sources.current[toIndex(activeRoute.source)];
        }
    }
    out.setRamp(from, to, count);
    for (const ActiveRoute& activeRoute : getRoutesTo(target))
        if (const Signal* signal = sources.signals[toIndex(activeRoute.source)][channel])
            out.add(*signal, activeRoute.previousAmount, activeRoute.currentAmount, count);
}

bool Routing::isStereo(Param target, const ModulationSources& sources) const {
    return std::ranges::any_of(getRoutesTo(target), [&](const ActiveRoute& activeRoute) {
        const auto& signals = sources.signals[toIndex(activeRoute.source)];
        return signals[0] != signals[1];
    });
}

} // namespace octadrift
