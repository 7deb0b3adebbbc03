#include "Model/SlotEdits.h"

#include "Model/Text.h"
#include "Model/UserError.h"

namespace octadrift {

namespace {

void disableOscillators(Patch& patch) {
    for (const Section section : {Section::osc1, Section::osc2})
        patch.disableSection(section);
}

/// Without a hosted instrument, a patch with no audio source would be silent.
void enableOneOscillator(Patch& patch) {
    const Param level = getInfo(Section::osc1).enableParam;
    if (getInfo(patch.product).isInstrument && !patch.isSectionEnabled(Section::resonator) &&
        std::ranges::none_of(voiceSourceSections,
                             [&patch](Section section) { return patch.isSectionEnabled(section); }))
        patch.values[level] = getParameterSpec(level).defaultValue;
}

SlotContent requireSlotContent(const PresetInfo& info) {
    if (!info.plugin)
        throw UserError("the slot has no plug-in");
    return *info.plugin;
}

} // namespace

void choosePlugin(Patch& patch, PresetInfo& info, const PluginReference& reference, bool isHostedInstrument) {
    setSlotContent(patch, info, SlotContent{reference});
    patch.values[Param::plugin] = 1.0F;
    if (isHostedInstrument && getInfo(patch.product).isInstrument)
        disableOscillators(patch);
    else
        enableOneOscillator(patch);
}

void removePlugin(Patch& patch, PresetInfo& info) {
    setSlotContent(patch, info, std::nullopt);
    for (const ParameterSpec& spec : patch.getTable().getSpecs())
        if (spec.section == Section::plugin)
            patch.values[spec.id] = spec.defaultValue;
    patch.disconnectRoutesTo(Section::plugin);
    enableOneOscillator(patch);
}

int findMappingIndex(const Patch& patch, const PresetInfo& info, const std::string& parameterId,
                     Source source) {
    const auto mappings = requireSlotContent(info).mappings;
    const auto isMovedByOthers = [&](int index) {
        return source != Source::none && std::ranges::any_of(patch.routes, [&](Route route) {
                   return route.target == getMappedParam(index) && route.source != source;
               });
    };
    std::optional<int> freeIndex;
    for (int index = 0; index < mappingCount; ++index) {
        if (mappings[index].id == parameterId)
            return index;
        if (mappings[index].id.empty() &&
            (!freeIndex || (isMovedByOthers(*freeIndex) && !isMovedByOthers(index))))
            freeIndex = index;
    }
    if (!freeIndex)
        throw UserError("all " + std::to_string(mappingCount) + " mappings are in use");
    return *freeIndex;
}

void mapParameter(Patch& patch, PresetInfo& info, int index, const ParameterMapping& mapping, float value) {
    SlotContent content = requireSlotContent(info);
    if (content.mappings[index].id == mapping.id)
        return;
    if (std::ranges::count(content.mappings, mapping.id, &ParameterMapping::id) > 0)
        throw UserError(quoteText(mapping.name) + " is already mapped");
    content.mappings[index] = mapping;
    setSlotContent(patch, info, std::move(content));
    patch.values[getMappedParam(index)] = getParameterSpec(getMappedParam(index)).constrain(value);
}

void unmapParameter(Patch& patch, PresetInfo& info, int index) {
    SlotContent content = requireSlotContent(info);
    content.mappings[index] = {};
    setSlotContent(patch, info, std::move(content));
    patch.disconnectRoutesTo(getMappedParam(index));
}

} // namespace octadrift
