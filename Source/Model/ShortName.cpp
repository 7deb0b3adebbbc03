#include "Model/ShortName.h"

namespace octadrift {

std::string abbreviateName(const ParameterSpec& spec) {
    if (spec.name.size() <= maxShortNameLength)
        return spec.name;
    if (isRouteAmount(spec.id))
        return "Route " + std::to_string(toIndex(spec.id) - toIndex(Param::firstRouteAmount) + 1);

    // Variant and Variation would be cut to the same letters.
    if (spec.label == "Variant")
        return std::string(getInfo(spec.section).abbreviation) + " Vrnt";

    // A multi-word label is reduced to two characters of the first word and the start of the last.
    std::string label = spec.label;
    if (const std::size_t space = label.rfind(' '); space != std::string::npos) {
        label = label.substr(0, 2) + label.substr(space + 1);
        if (label[2] >= 'a')
            label[2] = static_cast<char>(label[2] - 'a' + 'A');
    }
    return (std::string(getInfo(spec.section).abbreviation) + " " + label).substr(0, maxShortNameLength);
}

} // namespace octadrift
