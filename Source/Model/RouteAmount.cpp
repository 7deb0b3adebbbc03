#include "Model/RouteAmount.h"

#include "Model/Text.h"
#include "Model/UserError.h"
#include "Model/ValueText.h"

#include <algorithm>
#include <cmath>

namespace octadrift {
namespace {

constexpr std::string_view plusMinus = "\u00b1";

bool isAmountInOctaves(const ParameterSpec& target) {
    return target.range.isLogarithmic && (target.unit == Unit::hertz || target.unit == Unit::seconds);
}

/// Returns the display unit and range of an amount for `target`. `max` corresponds to a normalised amount
/// of 1.
QuantitySpec getAmountSpec(const ParameterSpec& target) {
    const bool isFraction = target.range.isLogarithmic && !isAmountInOctaves(target);
    const bool isNote = target.id == Param::notesLow || target.id == Param::notesHigh;
    Unit unit = target.unit;
    if (isAmountInOctaves(target))
        unit = Unit::none;
    else if (isFraction)
        unit = Unit::fraction;
    else if (isNote)
        unit = Unit::semitones;
    const double span = isFraction ? 1.0 : target.range.getLinearSpan();
    return {"the amount", unit, -span, span};
}

/// Returns the normalised amount for a new route. For most units, a lane gets less than other sources.
float getDefaultAmount(const ParameterSpec& target, Source source) {
    const float span = target.range.getLinearSpan();
    const bool isNonLaneSource = !isLane(source);
    switch (target.unit) {
    case Unit::decibels: return (isNonLaneSource ? 6.0F : 3.0F) / span;
    case Unit::semitones: return (isNonLaneSource ? 2.0F : 0.25F) / span;
    case Unit::cents: return target.range.isLogarithmic ? 0.25F : 10.0F / span;
    case Unit::cells: return 0.5F / span;
    case Unit::hertz:
    case Unit::seconds: return (isNonLaneSource ? 2.0F : 1.0F) / span;
    default: return isNonLaneSource ? 0.5F : 0.25F;
    }
}

bool isTimeFactor(const ParameterSpec& target) {
    return isAmountInOctaves(target) && target.unit == Unit::seconds;
}

struct FactorPrefix {
    std::string_view text;
    double sign;
};

/// The first four prefixes are for display: bipolar, then unipolar. The others are ASCII forms for input.
constexpr auto factorPrefixes = std::to_array<FactorPrefix>({{"\u00d7/\u00f7", 1.0},
                                                             {"\u00f7/\u00d7", -1.0},
                                                             {"\u00d7", 1.0},
                                                             {"\u00f7", -1.0},
                                                             {"x", 1.0},
                                                             {"*", 1.0},
                                                             {"/", -1.0}});

std::string formatFactor(double octaves, const Patch& patch, Source source) {
    const double factor = std::exp2(std::abs(octaves));
    const std::size_t index = (patch.isBipolar(source) ? 0U : 2U) + (octaves < 0.0 ? 1U : 0U);
    return std::string(factorPrefixes[index].text) + formatFixedPoint(factor, factor < 9.995   ? 2
                                                                              : factor < 99.95 ? 1
                                                                                               : 0);
}

/// Returns the factor in octaves, or nullopt if `text` has no factor prefix.
std::optional<double> parseFactor(std::string_view text, double maxOctaves) {
    for (const FactorPrefix& prefix : factorPrefixes) {
        if (!text.starts_with(prefix.text))
            continue;
        // Rounded up, so that the displayed text of the largest amount is accepted.
        const QuantitySpec range{"the factor", Unit::none, 0.001, std::ceil(std::exp2(maxOctaves))};
        const double octaves = std::log2(parseQuantity(range, text.substr(prefix.text.size())));
        return prefix.sign * std::clamp(octaves, -maxOctaves, maxOctaves);
    }
    return std::nullopt;
}

/// Returns the signed amount with which a new route stays within its target's range. A unipolar route is
/// inverted if that suffices. Otherwise the target's value moves away from the limit by the minimum distance.
float fitRouteInRange(Patch& patch, Route route, float amount) {
    const ParameterSpec& target = patch.getTable()[route.target];
    const float centre = computeUnmodulatedPosition(patch, route.target);
    const bool isBipolar = patch.isBipolar(route.source);
    if (!isBipolar && centre + amount > 1.0F)
        amount = -amount;
    const float minCentre = isBipolar ? amount : std::max(-amount, 0.0F);
    const float shift = std::clamp(centre, minCentre, 1.0F - std::max(amount, 0.0F)) - centre;
    if (shift != 0.0F) {
        const float shiftedValue =
            target.range.fromNormalised(target.range.toNormalised(patch.values[route.target]) + shift);
        // Adds almost half a step, so that a stepped value is rounded away from the limit.
        patch.values[route.target] =
            target.constrain(shiftedValue + std::copysign(0.499F * target.range.step, shift));
    }
    return amount;
}

void enableTargetSection(Patch& patch, Param target) {
    const SectionInfo& section = getInfo(getParameterSpec(target).section);
    if (section.enableParam != Param::count &&
        patch.values[section.enableParam] <= getParameterSpec(section.enableParam).range.min)
        patch.values[section.enableParam] = section.enabledValue;
}

} // namespace

std::string formatAmount(const Patch& patch, Route route, float amount) {
    const ParameterSpec& target = patch.getTable()[route.target];
    const QuantitySpec amountSpec = getAmountSpec(target);
    if (isTimeFactor(target))
        return formatFactor(amount * amountSpec.max, patch, route.source);
    const double magnitude = std::abs(amount) * amountSpec.max;
    std::string text = formatQuantity(amountSpec.unit, magnitude);
    if (isAmountInOctaves(target))
        text = formatFixedPoint(magnitude, 1) + " oct";
    else if (amountSpec.unit == Unit::semitones && magnitude < 1.0)
        text = formatQuantity(Unit::cents, magnitude * 100.0);
    if (amount < 0.0F)
        return (patch.isBipolar(route.source) ? "-/+" : "-") + text;
    return std::string(patch.isBipolar(route.source) ? plusMinus : "+") + text;
}

float parseAmount(const Patch& patch, Route route, std::string_view text) {
    const ParameterSpec& target = patch.getTable()[route.target];
    const QuantitySpec amountSpec = getAmountSpec(target);
    std::string normalisedText = trimAndLowercase(text);
    if (const auto octaves =
            isTimeFactor(target) ? parseFactor(normalisedText, amountSpec.max) : std::nullopt)
        return static_cast<float>(*octaves / amountSpec.max);
    if (normalisedText.starts_with(plusMinus))
        normalisedText.erase(0, plusMinus.size());
    if (normalisedText.starts_with("-/+"))
        normalisedText.erase(1, 2);
    if (isAmountInOctaves(target) && normalisedText.ends_with("oct"))
        normalisedText.resize(normalisedText.size() - 3);
    if (amountSpec.unit == Unit::fraction && !normalisedText.ends_with('%'))
        normalisedText += '%';
    return static_cast<float>(parseQuantity(amountSpec, normalisedText) / amountSpec.max);
}

float computeUnmodulatedPosition(const Patch& patch, Param target) {
    float position = patch.getTable()[target].range.toNormalised(patch.values[target]);
    for (int slot = 0; slot < routeCount; ++slot)
        if (const Route route = patch.routes[slot]; route.target == target && isMacro(route.source))
            position += patch.getRouteAmount(slot) *
                        patch.values[getMacroParam(toIndex(route.source) - toIndex(Source::macro1))];
    return position;
}

int addAudibleRoute(Patch& patch, Route route) {
    const int slot = patch.findFreeSlot();
    changeRoute(patch, slot, route);
    return slot;
}

void changeRoute(Patch& patch, int slot, Route route) {
    const ParameterSpec& target = patch.getTable()[route.target];
    if (patch.routes[slot] == route)
        return;
    if (std::find(patch.routes.begin(), patch.routes.end(), route) != patch.routes.end())
        throw UserError(std::string(getDisplayName(route.source)) + " already moves " + target.name);
    if (patch.routes[slot].target == route.target)
        return patch.connectRoute(slot, route, patch.values[getAmountParam(slot)]);

    patch.connectRoute(slot, route, 0.0F);
    enableTargetSection(patch, route.target);
    const float amount = std::min(getDefaultAmount(target, route.source), 0.5F);
    patch.values[getAmountParam(slot)] = fitRouteInRange(patch, route, amount);
}

} // namespace octadrift
