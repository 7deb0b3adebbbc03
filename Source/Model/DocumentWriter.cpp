#include "Model/DocumentTree.h"
#include "Model/SlotJson.h"
#include "Model/Text.h"

namespace octadrift {
namespace {

Json serialiseRoutes(const Patch& patch) {
    Json routes = Json::object();
    for (int slot = 0; slot < routeCount; ++slot) {
        const Route route = patch.routes[slot];
        const Param amount = getAmountParam(slot);
        // A host may set the amount of an unused slot, and expects that value to be restored.
        if (route == Route{} && patch.values[amount] == 0.0F)
            continue;
        Json& entry = routes[makeSlotKey(slot)];
        entry["slot"] = slot + 1;
        entry["amount"] = toJson(patch.getTable()[amount], patch.values[amount]);
        if (patch.mutedRoutes[slot])
            entry["muted"] = true;
        if (route.isConnected())
            entry.update({{"source", getKey(route.source)}, {"target", patch.getTable()[route.target].key}});
        else if (route == unreadRoute)
            entry.update({{"source", ""}, {"target", ""}});
    }
    return routes;
}

Json serialisePins(const Pins& pins) {
    Json list = Json::array();
    const auto toJsonNumber = [](float value) { return Json::parse(formatShortestFloat(value)); };
    for (int lane = 0; lane < laneCount; ++lane) {
        for (const Pin& pin : pins[lane]) {
            list.push_back({{"lane", lane + 1},
                            {"beat", pin.beat},
                            {"low", toJsonNumber(pin.low)},
                            {"high", toJsonNumber(pin.high)}});
            if (pin.bend != 0.0F)
                list.back()["bend"] = toJsonNumber(pin.bend);
        }
    }
    return list;
}

Json serialiseTuning(const ScalaTuning& tuning) {
    return {{"name", tuning.name}, {"scl", tuning.scaleText}, {"kbm", tuning.mapText}};
}

Json serialiseOverrides(const PresetOverrides& overrides, const ParameterTable& table) {
    Json object = Json::object();
    for (const auto& [id, value] : overrides.values)
        object["parameters"][table[id].key] = toJson(table[id], value);
    if (overrides.songTuning)
        object["song_tuning"] = serialiseTuning(*overrides.songTuning);
    return object;
}

Json serialiseWorkspace(const Document& document) {
    const Workspace& workspace = document.workspace;
    Json object{{"scale", Json::parse(formatShortestFloat(workspace.editorScale))},
                {"selected", workspace.selectedSourceKey},
                {"edited", workspace.isEdited}};
    for (const auto& [name, extent] :
         {std::pair("width", workspace.editorWidth), {"height", workspace.editorHeight}})
        if (extent)
            object[name] = Json::parse(formatShortestFloat(*extent));
    for (const auto& [controller, param] : workspace.learnedControllers)
        object["midi_learn"][std::to_string(controller)] = document.patch.getTable()[param].key;
    if (!workspace.versions.inactiveDocument.empty())
        object.update({{"on_b", workspace.versions.isBActive},
                       {"other_version", Json::parse(workspace.versions.inactiveDocument)}});
    if (workspace.versions.inactivePlugin)
        object["other_version"]["plugin"] = serialiseSlotContent(*workspace.versions.inactivePlugin);
    if (workspace.vary.amount != VarySettings().amount)
        object["vary_amount"] = Json::parse(formatShortestFloat(workspace.vary.amount));
    for (const Section section : workspace.vary.lockedSections)
        object["vary_locks"].push_back(getInfo(section).key);
    for (int lane = 0; lane < laneCount; ++lane)
        if (const LaneLink& link = workspace.links[lane]; link.isLinked())
            object["links"][getInfo(toSection(getLaneGenerator(lane))).key] = {{"id", link.id},
                                                                               {"name", link.name}};
    if (workspace.isPreset)
        object["preset"] = true;
    if (workspace.overrides)
        object["preset_overrides"] = serialiseOverrides(*workspace.overrides, document.patch.getTable());
    return object;
}

bool isFallbackUnchanged(const Json& tree, const UnreadField& unreadField) {
    // A route's unread field is dropped when the route is removed.
    const bool isOrphan = unreadField.jsonPointer.starts_with("/routes/") &&
                          !tree.contains(Json::json_pointer(unreadField.jsonPointer).parent_pointer());
    return !isOrphan && tree.contains(Json::json_pointer(unreadField.conflictingRoutePointer)) &&
           getJsonText(tree, unreadField.jsonPointer) == unreadField.fallbackJson;
}

} // namespace

std::string makeSlotKey(int slot) {
    return "slot " + std::to_string(1000001 + slot);
}

std::string getJsonText(const Json& tree, const std::string& jsonPointer) {
    const Json::json_pointer pointer(jsonPointer);
    return tree.contains(pointer) ? writeJson(tree[pointer]) : std::string();
}

Json buildDocumentTree(const Document& document) {
    const Patch& patch = document.patch;
    const PresetInfo& info = document.info;
    Json tree{{"format", documentFormat},
              {"product", getKey(patch.product)},
              {"name", info.name},
              {"routes", serialiseRoutes(patch)},
              {"workspace", serialiseWorkspace(document)}};
    if (patch.pins != Pins())
        tree["pins"] = serialisePins(patch.pins);
    if (patch.order != rackSections)
        tree["order"] = getModuleKeys(patch.order, patch.product);
    if (info.plugin)
        tree["plugin"] = serialiseSlotContent(*info.plugin);
    if (info.hasTuning())
        tree["tuning"] = serialiseTuning(info.tuning);
    if (info.macroNames != PresetInfo().macroNames)
        tree["macros"] = info.macroNames;
    if (!info.category.empty())
        tree["category"] = info.category;
    if (!info.description.empty())
        tree["description"] = info.description;
    if (!info.tags.empty())
        tree["tags"] = info.tags;
    for (const ParameterSpec& spec : patch.getTable().getSpecs())
        if (!isRouteAmount(spec.id))
            tree["parameters"][spec.key] = toJson(spec, patch.values[spec.id]);
    return tree;
}

std::vector<UnreadField> getPreservedFields(const Document& document) {
    std::vector<UnreadField> fields = document.info.unreadFields;
    if (!fields.empty())
        std::erase_if(fields, [tree = buildDocumentTree(document)](const UnreadField& unreadField) {
            return !isFallbackUnchanged(tree, unreadField);
        });
    return fields;
}

std::string writeDocument(const Document& document) {
    Json tree = buildDocumentTree(document);
    bool hasRoutesBySlot = true;
    bool hasWorkspace = document.workspace != Workspace{};
    for (const UnreadField& unreadField : getPreservedFields(document)) {
        const Json::json_pointer jsonPointer(unreadField.jsonPointer);
        // A pointer that ends in a number would otherwise create its parent as an array.
        if (Json& parent = tree[jsonPointer.parent_pointer()]; parent.is_null())
            parent = Json::object();
        tree[jsonPointer] = Json::parse(unreadField.originalJson);
        hasRoutesBySlot = hasRoutesBySlot && unreadField.jsonPointer != "/routes";
        hasWorkspace = hasWorkspace || unreadField.jsonPointer.starts_with("/workspace");
    }
    if (hasRoutesBySlot) {
        // std::vector's range constructor may subtract the iterators, which throws for a JSON object.
        Json list = Json::array();
        for (const Json& route : tree["routes"])
            list.push_back(route);
        tree["routes"] = list;
    }
    if (!hasWorkspace)
        tree.erase("workspace");
    return writeDocumentJson(tree);
}

Document toPresetDocument(Document document) {
    document.workspace = {};
    document.patch.values[Param::bypass] = 0.0F;
    if (document.info.plugin)
        document.info.plugin->cameWithPreset = false;
    std::erase_if(document.info.unreadFields, [](const UnreadField& unreadField) {
        return unreadField.isInvalid || unreadField.jsonPointer.starts_with("/workspace");
    });
    return document;
}

} // namespace octadrift
