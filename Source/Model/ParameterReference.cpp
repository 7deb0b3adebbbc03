#include "Model/ParameterReference.h"

#include "Model/ParameterTable.h"
#include "Model/ValueText.h"

namespace octadrift {
namespace {

std::string formatReferenceHeading(std::string_view title, const std::string& intro) {
    return "\n## " + std::string(title) + "\n\n" + intro + (intro.empty() ? "" : "\n\n") +
           "| Key | Values | Init | Target | Meaning |\n|---|---|---|---|---|\n";
}

/// Formats a table row for each parameter of `section` in [first, end), omitting the first `prefixLength`
/// characters of each key.
std::string formatReferenceRows(Param first, Param end, Section section, std::size_t prefixLength = 0) {
    std::string text;
    for (Param id = first; id < end; id = id + 1) {
        const ParameterSpec& spec = getParameterSpec(id);
        const bool needsProductNote = spec.product && !getInfo(section).exclusiveProduct;
        if (spec.section == section)
            text += "| `" + spec.key.substr(prefixLength) + "` | " + describeValues(spec) + " | " +
                    formatValue(spec, spec.defaultValue) + " | " + (spec.isRoutable ? "yes" : "") + " | " +
                    spec.tooltip +
                    (needsProductNote
                         ? " Only in " + std::string(getDisplayName(spec.product.value_or(Product{}))) + "."
                         : "") +
                    " |\n";
    }
    return text;
}

} // namespace

std::string generateParameterReference() {
    const std::string lanePrefixes = "`lane1_` to `lane" + std::to_string(laneCount) + "_`";
    std::string text =
        "# Parameters\n\n`octadrift params --markdown` writes this page from the parameter table.\n\n"
        "A key is the host's parameter ID, the preset's field and the command line's name. Values are in "
        "real "
        "units. Fractions run from 0 to 1 and show as percentages. **Target** marks what a route can "
        "move.\n" +
        formatReferenceHeading("Noise",
                               "After `osc1_`, `osc2_`, `bed_` and " + lanePrefixes +
                                   ". Each has its own Init seed. A route cannot move a lane's Lacunarity.") +
        formatReferenceRows(Param::firstOscillator, getOscParam(0, {}), Section::osc1, 5) +
        formatReferenceHeading(
            "Lanes", "After " + lanePrefixes +
                         ". The effect has no `note` mode, and has a third trigger, `hit`. Only lanes 1 to " +
                         std::to_string(originalLaneCount) + " have `cv`.") +
        formatReferenceRows(getLaneParam(0, {}), getLaneParam(1, {}), Section::lane1, 6) +
        formatReferenceHeading("Oscillators", "After `osc1_` and `osc2_`. The second one is off in Init.") +
        formatReferenceRows(getOscParam(0, {}), getOscParam(1, {}), Section::osc1, 5);
    for (int index = 0; index < static_cast<int>(Section::macros); ++index) {
        const SectionInfo& section = getInfo(static_cast<Section>(index));
        const std::string sectionRows =
            formatReferenceRows(Param::lastBedNoise + 1, getMappedParam(1), static_cast<Section>(index));
        if (!sectionRows.empty())
            text += formatReferenceHeading(
                        section.name,
                        section.exclusiveProduct
                            ? "Only in " + std::string(getDisplayName(*section.exclusiveProduct)) + "."
                            : "") +
                    sectionRows;
    }
    return text +
           formatReferenceHeading("Macros and routes", "There are four macros and " +
                                                           std::to_string(routeCount) + " route amounts.") +
           formatReferenceRows(getMacroParam(0), getMacroParam(1), Section::macros) +
           formatReferenceRows(getAmountParam(0), getAmountParam(1), Section::routes);
}

} // namespace octadrift
