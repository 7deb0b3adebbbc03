#include "Model/ParameterTable.h"
#include "Model/Sync.h"
#include "Model/Text.h"
#include "Noise/Settings.h"

#include <algorithm>
#include <utility>

namespace octadrift {
namespace {

/// A ParameterSpec without its key and names. Each method returns a modified copy, so the rows in Model/Rows
/// can chain calls.
struct RowBuilder : ParameterSpec {
    template <typename T>
    [[nodiscard]] RowBuilder with(T ParameterSpec::* trait, std::type_identity_t<T> value) const {
        RowBuilder copy = *this;
        copy.*trait = value;
        return copy;
    }
    [[nodiscard]] RowBuilder routableIf(bool isAllowed) const {
        return with(&RowBuilder::isRoutable, isAllowed);
    }
    [[nodiscard]] RowBuilder notAutomatable() const { return with(&RowBuilder::isAutomatable, false); }
    [[nodiscard]] RowBuilder presentIf(bool isRowPresent) const {
        return with(&RowBuilder::isPresent, isRowPresent);
    }
    [[nodiscard]] RowBuilder atAudioRate() const { return with(&RowBuilder::isAudioRate, true); }
    [[nodiscard]] RowBuilder unsmoothed() const { return with(&RowBuilder::skipsSmoothing, true); }
    [[nodiscard]] RowBuilder perVoice() const { return with(&RowBuilder::scope, Scope::voice); }
    [[nodiscard]] RowBuilder affectingCycle() const { return with(&RowBuilder::affectsCycle, true); }
    [[nodiscard]] RowBuilder asPitch() const { return with(&RowBuilder::isPitch, true); }
    [[nodiscard]] RowBuilder affectingPins() const { return with(&RowBuilder::affectsPins, true); }
    [[nodiscard]] RowBuilder onlyIn(Product onlyProduct) const {
        return with(&RowBuilder::product, onlyProduct);
    }
    [[nodiscard]] RowBuilder offAtMin(float minEnabled = 0.0F) const {
        return with(&RowBuilder::isOffAtMinimum, true).with(&RowBuilder::minEnabledValue, minEnabled);
    }
    [[nodiscard]] RowBuilder asKnob(Page editorPage, int displayOrder = 100) const {
        return with(&RowBuilder::page, editorPage).with(&RowBuilder::order, displayOrder);
    }
    [[nodiscard]] RowBuilder asField(Page editorPage, int displayOrder = 100) const {
        return asKnob(editorPage, displayOrder).with(&RowBuilder::isField, true);
    }
};

// Row constructors. Continuous parameters are routable by default, and stepped ones are not.
RowBuilder makeNumericRow(ValueRange range, Unit unit, float defaultValue) {
    RowBuilder row;
    row.range = range;
    row.unit = unit;
    row.defaultValue = defaultValue;
    row.isRoutable = range.step == 0.0F;
    row.isPitch = unit == Unit::semitones;
    row.affectsPins = unit == Unit::bpm || unit == Unit::beats;
    return row;
}
RowBuilder linear(float min, float max, Unit unit, float defaultValue) {
    return makeNumericRow({min, max}, unit, defaultValue);
}
RowBuilder logarithmic(float min, float max, Unit unit, float defaultValue, float bias = 0.0F) {
    return makeNumericRow({min, max, 0.0F, true, bias}, unit, defaultValue);
}
RowBuilder integer(float min, float max, float defaultValue, Unit unit = Unit::none) {
    return makeNumericRow({min, max, 1.0F}, unit, defaultValue);
}
RowBuilder seed(float defaultValue) {
    return integer(0, seedCount - 1, defaultValue);
}
RowBuilder fraction(float defaultValue) {
    return linear(0, 1, Unit::fraction, defaultValue);
}
RowBuilder signedFraction() {
    return linear(-1, 1, Unit::fraction, 0);
}
RowBuilder seconds(float max, float defaultValue) {
    return logarithmic(0, max, Unit::seconds, defaultValue, 0.002F);
}
RowBuilder beats(float max) {
    return makeNumericRow({0, max, 0.25F, true, 1.0F}, Unit::beats, 0);
}
RowBuilder audioFrequency(float defaultValue) {
    return logarithmic(20, 20000, Unit::hertz, defaultValue);
}
RowBuilder sourceLevel(float defaultValue) {
    return linear(-60, 0, Unit::decibels, defaultValue).offAtMin();
}
RowBuilder choice(std::vector<std::string> choices, float defaultValue = 0) {
    RowBuilder row = integer(0, static_cast<float>(choices.size() - 1), defaultValue);
    row.choices = std::move(choices);
    return row;
}
RowBuilder onOff() {
    return choice({"off", "on"});
}

float getDefaultSeed(Generator generator) {
    if (isLane(generator))
        return static_cast<float>(toLaneIndex(generator) + 1);
    if (generator == Generator::particles)
        return 31.0F;
    return generator == Generator::bed ? 21.0F : 11.0F + static_cast<float>(generator);
}

std::vector<std::string> getSyncNames() {
    std::vector<std::string> names(syncChoices.size());
    std::transform(syncChoices.begin(), syncChoices.end(), names.begin(),
                   [](SyncChoice sync) { return sync.name; });
    return names;
}

std::vector<std::string> getStepNames() {
    std::vector<std::string> names;
    names.reserve(noteSteps.size());
    for (const SyncChoice& step : noteSteps)
        names.emplace_back(step.name);
    return names;
}

constexpr const char* customScaleTooltip = "Puts this note in the Custom scale.";

std::vector<std::string> getControllerNames() {
    std::vector<std::string> names{"off"};
    for (int controller = 0; controller < 120; ++controller)
        names.push_back(std::to_string(controller));
    return names;
}

constexpr const char* frayTooltip =
    "Loosens the tone, upper harmonics first, until it is noise that never repeats.";

/// Completes `spec` with its identity and the section's scope and product. If `key` has the section's prefix,
/// the host name gets the section's name.
ParameterSpec makeSpec(Param id, Section section, const std::string& key, const std::string& label,
                       int sinceFormat, ParameterSpec spec, const char* tooltip) {
    const SectionInfo& sectionInfo = getInfo(section);
    const bool isAcronym = label.starts_with("CC") || label.starts_with("CV");
    const bool hasPrefix = key.starts_with(sectionInfo.key + "_");
    spec.id = id;
    spec.key = key;
    spec.label = label;
    spec.name = hasPrefix ? sectionInfo.name + " " + (isAcronym ? label : trimAndLowercase(label)) : label;
    spec.tooltip = tooltip;
    spec.sinceFormat = isGenerator(section)
                           ? std::max(sinceFormat, getSinceFormat(static_cast<Generator>(section)))
                           : sinceFormat;
    spec.section = section;
    spec.scope = std::min(spec.scope, sectionInfo.scope);
    spec.product = spec.product ? spec.product : sectionInfo.exclusiveProduct;
    return spec;
}

/// Appends the noise rows of `generator`, then its lane or oscillator rows. The rows read `generator` and
/// `product`.
void addGenerator(std::vector<ParameterSpec>& specs, Generator generator, const ProductInfo& product) {
    const std::string prefix = std::string(getKey(generator)) + "_";
    Param next = getNoiseParam(generator, NoiseKey{});
#define ROW(id, key, ...)                                                                                    \
    specs.push_back(                                                                                         \
        makeSpec(std::exchange(next, next + 1), toSection(generator), prefix + (key), __VA_ARGS__));
#include "Model/Rows/Noise.inc"
    if (isLane(generator)) {
#include "Model/Rows/Lane.inc"
    } else if (generator < Generator::bed) {
#include "Model/Rows/Oscillator.inc"
    }
#undef ROW
}

} // namespace

std::vector<ParameterSpec> ParameterTable::listParameters(const ProductInfo& product) {
    std::vector<ParameterSpec> specs;
    for (const Generator generator : product.generators)
        addGenerator(specs, generator, product);
#define ROW(id, section, ...) specs.push_back(makeSpec(Param::id, Section::section, __VA_ARGS__));
#include "Model/Rows/Single.inc"
#undef ROW
    for (int mapping = 0; mapping < mappingCount; ++mapping) {
        const std::string numberText = std::to_string(mapping + 1);
        // Smoothing would sweep the hosted parameter from the old value whenever a mapping is made.
        specs.push_back(
            makeSpec(getMappedParam(mapping), Section::plugin, "plugin_param" + numberText,
                     "Parameter " + numberText, 3, fraction(0).unsmoothed().asKnob(Page::plugin),
                     "The position of the hosted parameter that it is mapped to. There are sixteen."));
    }
    for (int macro = 0; macro < macroCount; ++macro) {
        const std::string numberText = std::to_string(macro + 1);
        specs.push_back(makeSpec(getMacroParam(macro), Section::macros, "macro" + numberText,
                                 "Macro " + numberText, 1, fraction(0).routableIf(false).asKnob(Page::macros),
                                 "Moves whatever it is routed to. Drag its name onto a knob."));
    }
    for (int slot = 0; slot < routeCount; ++slot) {
        const std::string numberText = std::to_string(slot + 1);
        specs.push_back(makeSpec(getAmountParam(slot), Section::routes, "route" + numberText + "_amount",
                                 "Route " + numberText + " amount", slot < 16 ? 1 : 2,
                                 signedFraction().routableIf(false),
                                 "How far the source turns the target, as a fraction of the knob's range."));
    }
    return specs;
}

} // namespace octadrift
