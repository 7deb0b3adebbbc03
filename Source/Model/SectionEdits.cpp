#include "Model/SectionEdits.h"

#include "Model/DocumentTree.h"
#include "Model/LaneQueries.h"
#include "Model/UserError.h"
#include "Model/ValueText.h"

namespace octadrift {
namespace {

std::optional<int> findSectionLane(Section section) {
    const Source affectedSource = getInfo(section).affectedSource;
    return isLane(affectedSource) ? std::optional(toIndex(affectedSource)) : std::nullopt;
}

Section getCanonicalSection(Section section) {
    if (findSectionLane(section))
        return Section::lane1;
    if (section == Section::osc2 || section == Section::bed)
        return Section::osc1;
    return section == Section::env ? Section::amp : section;
}

/// Converts `value` between two specs. Choices are matched by name because they differ between products, and
/// a choice that `to` lacks gives its default value.
float convertParameterValue(float value, const ParameterSpec& from, const ParameterSpec& to) {
    if (!to.isChoice())
        return to.constrain(value);
    const auto choice = std::ranges::find(to.choices, from.choices[static_cast<std::size_t>(value)]);
    return choice == to.choices.end() ? to.defaultValue : static_cast<float>(choice - to.choices.begin());
}

void copySectionValues(const Patch& source, Section from, Patch& patch, Section to) {
    for (const ParameterSpec& spec : patch.getTable().getSpecs()) {
        // A mapped value belongs to the hosted plug-in, which is not copied.
        if (spec.section != to || isMappedParam(spec.id))
            continue;
        const std::string key =
            from == to ? spec.key : std::string(getInfo(from).key) + spec.key.substr(getInfo(to).key.size());
        if (const ParameterSpec* sourceSpec = source.getTable().findSpec(key))
            patch.values[spec.id] = convertParameterValue(source.values[sourceSpec->id], *sourceSpec, spec);
    }
    if (const std::optional<int> lane = findSectionLane(to))
        patch.pins.setLanePins(*lane, source.pins.copyLanePins(findSectionLane(from).value_or(0)));
}

std::pair<Patch, Section> parseCopiedSection(std::string_view text) {
    const std::string noCopyMessage = "the clipboard does not contain an Octadrift section";
    if (!text.contains("\"copied\""))
        throw UserError(noCopyMessage);
    try {
        Json tree = parseJson(text);
        const std::optional<Json> sectionKey = tree.is_object() ? takeField(tree, "copied") : std::nullopt;
        const Section section = requireSection(toScalarText(sectionKey.value_or(""), "copied"));
        const Document document = parseDocument(tree.dump());
        if (!document.info.unreadFields.empty())
            throw UserError(document.info.unreadFields.front().reason);
        const Json parameters = takeField(tree, "parameters").value_or(Json());
        const int format = parseInteger(
            "format", toScalarText(takeField(tree, "format").value_or(documentFormat), "format"), 1, 9999);
        const auto isExpected = [&](const ParameterSpec& spec) {
            return spec.section == section && spec.sinceFormat <= format;
        };
        if (parameters.empty() ||
            std::ssize(parameters) != std::ranges::count_if(document.patch.getTable().getSpecs(), isExpected))
            throw UserError("parameters of " + std::string(getInfo(section).name) + " are missing");
        return {document.patch, section};
    } catch (const UserError& error) {
        throw UserError(std::string("the clipboard's text cannot be pasted: ") + error.what());
    }
}

} // namespace

bool areSectionsCompatible(Section a, Section b) {
    return getCanonicalSection(a) == getCanonicalSection(b);
}

std::string copySection(const Patch& patch, Section section) {
    Patch sectionPatch = Patch::createInit(patch.product);
    copySectionValues(patch, section, sectionPatch, section);
    Json tree = buildDocumentTree({sectionPatch, {}, {}});
    for (const ParameterSpec& spec : patch.getTable().getSpecs())
        if (spec.section != section)
            tree["parameters"].erase(spec.key);
    for (const char* field : {"name", "routes", "workspace"})
        tree.erase(field);
    tree["copied"] = getInfo(section).key;
    return writeJson(tree);
}

void pasteSection(Patch& patch, Section section, std::string_view text) {
    const auto [source, from] = parseCopiedSection(text);
    if (!areSectionsCompatible(from, section))
        throw UserError("the clipboard contains " + std::string(getInfo(from).name) +
                        ", which is incompatible with " + std::string(getInfo(section).name));
    const ParameterValues previous = patch.values;
    copySectionValues(source, from, patch, section);
    // As in a link, a lane keeps the settings that say how its own track uses it.
    for (const ParameterSpec& spec : patch.getTable().getSpecs())
        if (findSectionLane(spec.section) && !isSharedLaneParam(spec))
            patch.values[spec.id] = previous[spec.id];
}

void swapSections(Patch& patch, Section a, Section b) {
    const Patch previous = patch;
    copySectionValues(previous, a, patch, b);
    copySectionValues(previous, b, patch, a);
}

void resetSection(Patch& patch, Section section) {
    copySectionValues(Patch::createInit(patch.product), section, patch, section);
}

} // namespace octadrift
