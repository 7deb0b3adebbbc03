#include "Gui/SlotController.h"

#include "Model/RouteAmount.h"
#include "Model/SlotEdits.h"
#include "Model/ValueText.h"

namespace octadrift {

SlotController::~SlotController() {
    if (PluginInstance* instance = loader.getInstance())
        instance->closeEditor();
}

void SlotController::update(std::uint64_t touchedKey) {
    const PluginInstance* instance = loader.getInstance();
    if (instance == nullptr || (isWaitingForTouch && !instance->isEditorOpen()))
        cancelMapping();
    if (pendingSource && touchedKey != 0)
        finishMapping(touchedKey);
}

void SlotController::choose(const InstalledPlugin& plugin) {
    documentEditor.editSlot([&plugin](Patch& patch, PresetInfo& info) {
        choosePlugin(patch, info, plugin.reference, plugin.isInstrument);
    });
}

void SlotController::openEditor() {
    if (PluginInstance* instance = loader.getInstance(); instance != nullptr && !instance->openEditor())
        notifications.postMessage(
            "This plug-in has no editor that the slot can show. Map its parameters to turn them here.");
}

void SlotController::startMapping(Source source) {
    PluginInstance* instance = loader.getInstance();
    if (instance == nullptr)
        return notifications.postError("The slot has no running plug-in. Choose one first.");
    pendingSource = source;
    isWaitingForTouch = instance->openEditor();
    if (!isWaitingForTouch)
        showParameterList();
}

void SlotController::finishMapping(std::uint64_t key) {
    const Source source = pendingSource.value_or(Source::none);
    cancelMapping();
    const HostedParameter* parameter =
        loader.getInstance() != nullptr ? loader.getInstance()->getParameters().findByKey(key) : nullptr;
    if (parameter == nullptr)
        return;
    const bool hasMapped = documentEditor.editSlot([&](Patch& patch, PresetInfo& info) {
        const int index = findMappingIndex(patch, info, parameter->mapping.id, source);
        mapParameter(patch, info, index, parameter->mapping, parameter->getPosition());
        if (const Route route{source, getMappedParam(index)};
            route.isConnected() && std::ranges::count(patch.routes, route) == 0)
            addAudibleRoute(patch, route);
    });
    if (!hasMapped)
        return;
    if (isLane(source))
        selection.selectGenerator(getLaneGenerator(toIndex(source)));
    notifications.postMessage((source == Source::none
                                   ? juce::String("Mapped ")
                                   : toJuce(getDisplayName(source, document.info)) + " moves ") +
                              toJuce(parameter->mapping.name) + ".");
}

const HostedParameter* SlotController::findHostedParameter(Param id) const {
    const PluginInstance* instance = isMappedParam(id) ? loader.getInstance() : nullptr;
    return instance != nullptr
               ? instance->getParameters().findByKey(document.patch.mappingKeys[toMappingIndex(id)])
               : nullptr;
}

std::optional<juce::String> SlotController::findHostedName(Param id) const {
    if (!isMappedParam(id) || !document.info.plugin)
        return std::nullopt;
    const ParameterMapping& mapping = document.info.plugin->mappings[toMappingIndex(id)];
    return mapping.id.empty() ? std::nullopt
                              : std::optional(toJuce(mapping.name.empty() ? mapping.id : mapping.name));
}

juce::String SlotController::getParameterName(Param id) const {
    return findHostedName(id).value_or(document.patch.getTable()[id].name);
}

juce::String SlotController::getParameterLabel(Param id) const {
    return findHostedName(id).value_or(document.patch.getTable()[id].label);
}

std::string SlotController::formatParameter(Param id, float value) const {
    const HostedParameter* hosted = findHostedParameter(id);
    return hosted != nullptr ? hosted->formatPosition(value)
                             : formatValue(document.patch.getTable()[id], value);
}

float SlotController::getDefaultValue(Param id) const {
    const HostedParameter* hosted = findHostedParameter(id);
    return hosted != nullptr ? hosted->getDefaultPosition() : document.patch.getTable()[id].defaultValue;
}

} // namespace octadrift
