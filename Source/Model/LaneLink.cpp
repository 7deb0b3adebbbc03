#include "Model/LaneLink.h"

#include "Model/Json.h"
#include "Model/LaneQueries.h"
#include "Model/Text.h"
#include "Model/UserError.h"
#include "Model/ValueText.h"

#include <sstream>

namespace octadrift {

namespace {

constexpr const char* pinsField = "pins";

std::string getLanePrefix(int lane) {
    return std::string(getKey(getLaneGenerator(lane))) + "_";
}

void applyLaneField(Patch& patch, int lane, const std::string& field, const std::string& text) {
    if (field != pinsField) {
        const ParameterSpec* spec = patch.getTable().findSpec(getLanePrefix(lane) + field);
        if (spec != nullptr && isSharedLaneParam(*spec))
            patch.values[spec->id] = parseValue(*spec, text);
        return;
    }
    std::vector<Pin> pins;
    std::istringstream stream(text);
    for (std::string beat, low, high, bend; stream >> beat >> low >> high >> bend;)
        pins.push_back(parsePin(beat, low, high, bend));
    patch.pins.setLanePins(lane, std::move(pins));
}

} // namespace

void LaneLink::requireValid() const {
    if (id.size() != idLength || id.find_first_not_of("0123456789abcdef") != std::string::npos)
        throw UserError("a link's id must be " + std::to_string(idLength) + " hexadecimal digits, not " +
                        quoteText(id));
    if (name.empty() || name.size() > maxNameBytes)
        throw UserError("a link's name must have from 1 to " + std::to_string(maxNameBytes) + " bytes");
}

LaneFields readLaneFields(const Patch& patch, int lane) {
    LaneFields fields{{pinsField, ""}};
    for (const ParameterSpec& spec : patch.getTable().getSpecs())
        if (belongsToGenerator(spec.id, getLaneGenerator(lane)) && isSharedLaneParam(spec))
            fields[spec.key.substr(getLanePrefix(lane).size())] =
                toScalarText(toJson(spec, patch.values[spec.id]), spec.key);
    for (const Pin& pin : patch.pins[lane])
        fields[pinsField] += joinStrings({Json(pin.beat).dump(), formatShortestFloat(pin.low),
                                          formatShortestFloat(pin.high), formatShortestFloat(pin.bend), ""},
                                         " ");
    return fields;
}

LaneFields findChangedFields(const Patch& from, const Patch& to, int lane) {
    LaneFields changed;
    std::ranges::set_difference(readLaneFields(to, lane), readLaneFields(from, lane),
                                std::inserter(changed, changed.end()));
    return changed;
}

void applyLaneFields(Patch& patch, int lane, const LaneFields& fields) {
    for (const auto& [field, text] : fields) {
        try {
            applyLaneField(patch, lane, field, text);
        } catch (const UserError&) { // NOLINT(bugprone-empty-catch): the lane keeps its own value
        }
    }
}

} // namespace octadrift
