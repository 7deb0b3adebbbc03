#include "Model/DocumentTree.h"
#include "Model/SlotJson.h"
#include "Model/Text.h"
#include "Model/UserError.h"
#include "Model/ValueText.h"

#include <bitset>
#include <functional>

namespace octadrift {
namespace {

using JsonPointer = Json::json_pointer;

std::optional<Product> takeProduct(Json& root) {
    const Json field = takeField(root, "product").value_or(Json());
    if (field.is_null())
        return std::nullopt;
    const std::string key = toScalarText(field, "product");
    for (const Product product : products)
        if (trimAndLowercase(key) == getKey(product))
            return product;
    throw UserError("product must be instrument or fx, not " + quoteText(key));
}

Json requireObject(Json root) {
    if (!root.is_object())
        throw UserError("the document is not an Octadrift preset: its root must be a JSON object");
    return root;
}

/// Builds a Document by removing each known field from the JSON. Fields that remain or fail to parse are
/// recorded as UnreadFields.
class DocumentReader {
public:
    DocumentReader(Json root, Product product) : document{Patch::createInit(product), {{}, {}, {}, {}}, {}} {
        readField(root, JsonPointer(), "format", [this](const Json& value) { readFormat(value); });
        readText(root, JsonPointer(), "name", document.info.name);
        readText(root, JsonPointer(), "category", document.info.category);
        readText(root, JsonPointer(), "description", document.info.description);
        readField(root, JsonPointer(), "tags", [this](const Json& value) { readTags(value); });
        readCollection(root, JsonPointer(), "parameters", Json::object(),
                       [this](Json& value) { readParameters(value); });
        readCollection(root, JsonPointer(), "routes", Json::array(),
                       [this](Json& value) { readRoutes(value); });
        readCollection(root, JsonPointer(), "pins", Json::array(), [this](Json& value) { readPins(value); });
        readCollection(root, JsonPointer(), "order", Json::array(),
                       [this](Json& value) { readOrder(value); });
        readCollection(root, JsonPointer(), "macros", Json::array(),
                       [this](Json& value) { readMacroNames(value); });
        readCollection(root, JsonPointer(), "tuning", Json::object(), [this](Json& value) {
            applyTuning(document.patch, document.info, parseTuning(value));
        });
        readField(root, JsonPointer(), "plugin", [this](const Json& value) {
            setSlotContent(document.patch, document.info, parseSlotContent(value));
        });
        readCollection(root, JsonPointer(), "workspace", Json::object(),
                       [this](Json& value) { readWorkspace(value); });
        preserveRemainingFields(root, JsonPointer());

        const Json tree = document.info.unreadFields.empty() ? Json() : buildDocumentTree(document);
        for (UnreadField& unreadField : document.info.unreadFields)
            unreadField.fallbackJson = getJsonText(tree, unreadField.jsonPointer);
    }

    Document document;

private:
    using ReadFunction = std::function<void(Json&)>;
    /// `unknown` is a field that this version does not define, and `invalid` one that violates the format.
    enum class FieldStatus : std::uint8_t { unknown, invalid };

    void preserveField(const JsonPointer& pointer, const Json& value, const std::string& reason,
                       FieldStatus status) {
        const bool isFormatError = status == FieldStatus::invalid && !isLaterFormat &&
                                   !pointer.to_string().starts_with("/workspace");
        document.info.unreadFields.push_back({pointer.to_string(), value.dump(), {}, reason, isFormatError});
    }

    void readOrPreserve(const JsonPointer& pointer, Json& value, const ReadFunction& read) {
        try {
            read(value);
        } catch (const UserError& error) {
            preserveField(pointer, value, error.what(), FieldStatus::invalid);
        }
    }

    void readField(Json& object, const JsonPointer& parent, const std::string& name,
                   const ReadFunction& read) {
        consumedPointers.push_back(parent / name);
        if (std::optional<Json> value = takeField(object, name); value && !value->is_null())
            readOrPreserve(parent / name, *value, read);
    }

    void readText(Json& object, const JsonPointer& parent, const std::string& name, std::string& result) {
        readField(object, parent, name, [&](const Json& value) { result = toScalarText(value, name); });
    }

    void readBoolean(Json& object, const JsonPointer& parent, const std::string& name, bool& result) {
        readField(object, parent, name, [&](const Json& value) {
            const std::string token = trimAndLowercase(toScalarText(value, name));
            if (token != "true" && token != "false")
                throw UserError(name + " must be true or false, not " + quoteText(token));
            result = token == "true";
        });
    }

    void readCollection(Json& object, const JsonPointer& parent, const std::string& name,
                        const Json& emptyCollection, const ReadFunction& read) {
        readField(object, parent, name, [&](Json& value) {
            if (value.type() != emptyCollection.type())
                throw UserError(name + " must be " + (emptyCollection.is_array() ? "a list" : "an object"));
            read(value);
        });
    }

    void preserveRemainingFields(const Json& object, const JsonPointer& parent) {
        for (const auto& [key, value] : object.items()) {
            const bool isDuplicate = std::find(consumedPointers.begin(), consumedPointers.end(),
                                               parent / trimAndLowercase(key)) != consumedPointers.end();
            if (isDuplicate)
                preserveField(parent / key, value,
                              "the field " + quoteText(trimAndLowercase(key)) + " occurs twice",
                              FieldStatus::invalid);
            else
                preserveField(parent / key, value, "unknown field " + quoteText(key), FieldStatus::unknown);
        }
    }

    void readFormat(const Json& value) {
        const int format = parseInteger("format", toScalarText(value, "format"), 1, 9999);
        isLaterFormat = format > documentFormat;
        if (isLaterFormat)
            preserveField(JsonPointer("/format"), value,
                          "format " + std::to_string(format) +
                              " is from a later version; the latest supported format is " +
                              std::to_string(documentFormat),
                          FieldStatus::unknown);
    }

    /// An out-of-range number is clamped to the range, and the original is preserved as an UnreadField.
    void readValue(const JsonPointer& pointer, Json& value, const ParameterSpec& spec) {
        if (value.is_number() && !spec.isChoice())
            document.patch.values[spec.id] =
                spec.constrain(static_cast<float>(std::clamp(value.get<double>(), -1e30, 1e30)));
        readOrPreserve(pointer, value, [&](const Json& storedValue) {
            document.patch.values[spec.id] = parseValue(spec, toScalarText(storedValue, spec.key));
        });
    }

    void readParameters(Json& parameters) {
        const JsonPointer pointer("/parameters");
        for (const ParameterSpec& spec : document.patch.getTable().getSpecs()) {
            if (std::optional<Json> value = takeField(parameters, spec.key)) {
                readValue(pointer / spec.key, *value, spec);
                if (!parameters.empty())
                    consumedPointers.push_back(pointer / spec.key);
            }
        }
        preserveRemainingFields(parameters, pointer);
    }

    static std::optional<int> parseSlot(Json entry) {
        if (!entry.is_object())
            throw UserError("each route must be an object");
        const Json slot = takeField(entry, "slot").value_or(Json());
        if (slot.is_null())
            return std::nullopt;
        return parseInteger("a route's slot", toScalarText(slot, "slot"), 1, routeCount) - 1;
    }

    /// Returns the first slot that is neither used nor reserved, searching from the count of used slots.
    static int findUnrequestedSlot(std::bitset<routeCount> usedSlots, std::bitset<routeCount> reservedSlots) {
        const std::bitset<routeCount> unavailableSlots = usedSlots | reservedSlots;
        if (unavailableSlots.all())
            throw UserError("the route count exceeds the limit of " + std::to_string(routeCount));
        int slot = static_cast<int>(usedSlots.count()) % routeCount;
        while (unavailableSlots[slot])
            slot = (slot + 1) % routeCount;
        return slot;
    }

    /// Routes without a "slot" field get slots that no other route requests. Entries that get no slot are
    /// preserved under slot numbers from `routeCount` upwards.
    void readRoutes(Json& routes) {
        std::bitset<routeCount> reservedSlots;
        for (const Json& entry : routes) {
            try {
                if (const std::optional<int> slot = parseSlot(entry))
                    reservedSlots.set(*slot);
            } catch (const UserError&) { // NOLINT(bugprone-empty-catch): the next loop keeps it
            }
        }

        std::bitset<routeCount> usedSlots;
        int overflowSlot = routeCount;
        for (Json& entry : routes) {
            readOrPreserve(JsonPointer("/routes") / makeSlotKey(overflowSlot++), entry, [&](Json& route) {
                const std::optional<int> requestedSlot = parseSlot(route);
                const int slot =
                    requestedSlot ? *requestedSlot : findUnrequestedSlot(usedSlots, reservedSlots);
                if (usedSlots[slot]) {
                    preserveField(JsonPointer("/routes") / makeSlotKey(overflowSlot - 1), route,
                                  "two routes have slot " + std::to_string(slot + 1), FieldStatus::invalid);
                    document.info.unreadFields.back().conflictingRoutePointer =
                        (JsonPointer("/routes") / makeSlotKey(slot)).to_string();
                    return;
                }
                usedSlots.set(slot);
                readRoute(route, slot);
            });
        }
    }

    void readRoute(Json entry, int slot) {
        Patch& patch = document.patch;
        const JsonPointer pointer = JsonPointer("/routes") / makeSlotKey(slot);
        const Param amount = getAmountParam(slot);
        takeField(entry, "slot");
        readField(entry, pointer, "amount",
                  [&](Json& value) { readValue(pointer / "amount", value, patch.getTable()[amount]); });

        bool isMuted = false;
        readBoolean(entry, pointer, "muted", isMuted);
        patch.mutedRoutes[slot] = isMuted;

        const auto takeEndpoint = [&entry](const char* name) {
            const Json value = takeField(entry, name).value_or(Json());
            return value.is_null() ? Json("") : value;
        };
        const Json source = takeEndpoint("source");
        const Json target = takeEndpoint("target");
        try {
            const std::string sourceKey = toScalarText(source, "a route's source");
            const std::string targetKey = toScalarText(target, "a route's target");
            if (sourceKey.empty() != targetKey.empty())
                throw UserError("route " + std::to_string(slot + 1) + " needs both a source and a target");
            if (!sourceKey.empty())
                patch.connectRoute(
                    slot,
                    {requireSource(patch.product, sourceKey), patch.getTable().requireSpec(targetKey).id},
                    patch.values[amount]);
        } catch (const UserError& error) {
            patch.routes[slot] = unreadRoute;
            preserveField(pointer / "source", source, error.what(), FieldStatus::invalid);
            preserveField(pointer / "target", target, error.what(), FieldStatus::invalid);
        }
        preserveRemainingFields(entry, pointer);
    }

    void readPin(Json entry) {
        if (!entry.is_object())
            throw UserError("each pin must be an object");
        const auto takeText = [&entry](const std::string& name, const Json& defaultValue = {}) {
            return toScalarText(takeField(entry, name).value_or(defaultValue), "a pin's " + name);
        };
        const std::string lane = trimAndLowercase(takeText("lane"));
        document.patch.pins.addPin(
            parseInteger("a pin's lane", lane.substr(lane.starts_with("lane") ? 4 : 0), 1, laneCount) - 1,
            parsePin(takeText("beat"), takeText("low"), takeText("high"), takeText("bend", 0)));
        if (!entry.empty())
            throw UserError("unknown pin field " + quoteText(entry.begin().key()));
    }

    /// Loads every valid pin. If any pin is invalid, throws afterwards so that the entire list is preserved.
    void readPins(const Json& pins) {
        std::optional<UserError> firstError;
        for (std::size_t index = 0;
             index < std::min<std::size_t>(pins.size(), laneCount * maxPinsPerLane + 1); ++index) {
            try {
                readPin(pins[index]);
            } catch (const UserError& error) {
                firstError =
                    firstError.value_or(UserError("pin " + std::to_string(index + 1) + ": " + error.what()));
            }
        }
        if (firstError)
            throw UserError(*firstError);
    }

    void readOrder(const Json& list) {
        std::vector<std::string> keys;
        for (const Json& key : list)
            keys.push_back(toScalarText(key, "each module in order"));
        applyRackOrder(document.patch.order, keys, document.patch.product);
    }

    /// Accepts a list, or one text with commas.
    void readTags(const Json& value) {
        std::string text;
        for (const Json& tag : value.is_array() ? value : Json::array({value}))
            text += toScalarText(tag, "a tag") + ",";
        document.info.tags = parseTags(text);
    }

    void readMacroNames(const Json& names) {
        for (std::size_t macro = 0; macro < names.size(); ++macro) {
            if (macro == macroCount)
                throw UserError("macros has " + std::to_string(names.size()) + " names, and the limit is " +
                                std::to_string(macroCount));
            document.info.macroNames[macro] = toScalarText(names[macro], "a macro's name");
        }
    }

    static ScalaTuning parseTuning(Json object) {
        const auto takeText = [&object](const std::string& name) {
            return toScalarText(takeField(object, name).value_or(""), name);
        };
        ScalaTuning tuning{takeText("name"), {}, {}};
        if (const std::string scale = takeText("scl"); !scale.empty())
            tuning.readScale(scale);
        if (const std::string map = takeText("kbm"); !map.empty())
            tuning.readMap(map);
        return tuning;
    }

    void readOverrides(Json& object) {
        const JsonPointer pointer("/workspace/preset_overrides");
        PresetOverrides& overrides = document.workspace.overrides.emplace();
        readCollection(object, pointer, "parameters", Json::object(), [&](const Json& values) {
            for (const auto& item : values.items()) {
                const ParameterSpec& spec = document.patch.getTable().requireSpec(item.key());
                overrides.values[spec.id] = parseValue(spec, toScalarText(item.value(), spec.key));
            }
        });
        readCollection(object, pointer, "song_tuning", Json::object(), [&](const Json& value) {
            const ScalaTuning tuning = parseTuning(value);
            overrides.songTuning = tuning.computeKeyPitches() && getInfo(document.patch.product).isInstrument
                                       ? tuning
                                       : ScalaTuning{};
        });
        preserveRemainingFields(object, pointer);
    }

    void readOtherVersion(Json other) {
        Versions& versions = document.workspace.versions;
        if (const std::optional<Json> plugin = takeField(other, "plugin"); plugin && !plugin->is_null())
            versions.inactivePlugin = parseSlotContent(*plugin);
        versions.inactiveDocument = writeDocumentJson(other);
    }

    void readLinks(Json& links) {
        const JsonPointer pointer("/workspace/links");
        for (int lane = 0; lane < laneCount; ++lane) {
            readCollection(
                links, pointer, getInfo(toSection(getLaneGenerator(lane))).key, Json::object(),
                [&](Json entry) {
                    const LaneLink link{
                        trimAndLowercase(toScalarText(takeField(entry, "id").value_or(""), "a link's id")),
                        toScalarText(takeField(entry, "name").value_or(""), "a link's name")};
                    link.requireValid();
                    document.workspace.links[lane] = link;
                });
        }
        preserveRemainingFields(links, pointer);
    }

    void readEditorExtent(Json& workspace, const std::string& name, std::optional<float>& result) {
        readField(workspace, JsonPointer("/workspace"), name, [&](const Json& value) {
            result = static_cast<float>(parseQuantity(
                {"the editor's " + name, Unit::none, Workspace::minEditorExtent, Workspace::maxEditorExtent},
                toScalarText(value, name)));
        });
    }

    void readWorkspace(Json& object) {
        const JsonPointer pointer("/workspace");
        Workspace& workspace = document.workspace;
        readField(object, pointer, "scale", [&workspace](const Json& value) {
            const QuantitySpec scale{"the editor's scale", Unit::fraction, Workspace::minEditorScale,
                                     Workspace::maxEditorScale};
            if (value.is_number())
                workspace.editorScale =
                    static_cast<float>(std::clamp(value.get<double>(), scale.min, scale.max));
            workspace.editorScale = static_cast<float>(parseQuantity(scale, toScalarText(value, "scale")));
        });
        readEditorExtent(object, "width", workspace.editorWidth);
        readEditorExtent(object, "height", workspace.editorHeight);
        readText(object, pointer, "selected", workspace.selectedSourceKey);
        readBoolean(object, pointer, "edited", workspace.isEdited);
        readBoolean(object, pointer, "preset", workspace.isPreset);
        readBoolean(object, pointer, "on_b", workspace.versions.isBActive);
        readCollection(object, pointer, "other_version", Json::object(),
                       [this](Json& value) { readOtherVersion(value); });
        readField(object, pointer, "vary_amount", [&workspace](const Json& value) {
            workspace.vary.amount = static_cast<float>(
                parseQuantity({"vary_amount", Unit::fraction, 0.0, 1.0}, toScalarText(value, "vary_amount")));
        });
        readCollection(object, pointer, "vary_locks", Json::array(), [&workspace](const Json& keys) {
            for (const Json& key : keys)
                workspace.vary.lockedSections.insert(requireSection(toScalarText(key, "a lock")));
        });
        readCollection(object, pointer, "midi_learn", Json::object(), [&](Json& mappings) {
            for (const auto& item : mappings.items())
                readOrPreserve(pointer / "midi_learn" / item.key(), item.value(), [&](const Json& key) {
                    const Param id =
                        document.patch.getTable().requireSpec(toScalarText(key, "midi_learn")).id;
                    workspace.learnedControllers[parseInteger("a learned controller", item.key(), 0, 119)] =
                        id;
                });
        });
        readCollection(object, pointer, "links", Json::object(), [this](Json& value) { readLinks(value); });
        readCollection(object, pointer, "preset_overrides", Json::object(),
                       [this](Json& value) { readOverrides(value); });
        preserveRemainingFields(object, pointer);
    }

    std::vector<JsonPointer> consumedPointers;
    bool isLaterFormat = false;
};

} // namespace

Document parseStateDocument(std::string_view text, Product product) {
    Json root = requireObject(parseStateJson(text));
    if (const Product declaredProduct = takeProduct(root).value_or(product); declaredProduct != product)
        throw UserError("the state is for " + std::string(getDisplayName(declaredProduct)) + ", not " +
                        std::string(getDisplayName(product)));
    return DocumentReader(std::move(root), product).document;
}

Document parseDocument(std::string_view text) {
    Json root = requireObject(parseJson(text));
    const std::optional<Product> product = takeProduct(root);
    if (!product)
        throw UserError("the document is not an Octadrift preset: it has no product field");
    const DocumentReader reader(std::move(root), *product);
    for (const UnreadField& unreadField : reader.document.info.unreadFields)
        if (unreadField.isInvalid)
            throw UserError(unreadField.reason);
    return reader.document;
}

} // namespace octadrift
