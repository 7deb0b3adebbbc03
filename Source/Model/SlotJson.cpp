#include "Model/SlotJson.h"

#include "Model/Text.h"
#include "Model/UserError.h"
#include "Model/ValueText.h"

namespace octadrift {

namespace {

std::string takeSlotText(Json& object, const std::string& name) {
    const Json value = takeField(object, name).value_or(Json());
    return value.is_null() ? "" : toScalarText(value, "the plug-in's " + name);
}

void readMapping(Json entry, int listIndex, SlotContent& content) {
    if (!entry.is_object())
        throw UserError("each of the plug-in's mappings must be an object");
    const std::string numberText = takeSlotText(entry, "number");
    const int number =
        parseInteger("a mapping's number", numberText.empty() ? std::to_string(listIndex + 1) : numberText, 1,
                     mappingCount);
    const ParameterMapping mapping{takeSlotText(entry, "id"), takeSlotText(entry, "name")};
    if (mapping.id.empty())
        throw UserError("mapping " + std::to_string(number) + " has no id");
    if (!content.mappings[number - 1].id.empty())
        throw UserError("two mappings have the number " + std::to_string(number));
    if (std::ranges::count(content.mappings, mapping.id, &ParameterMapping::id) > 0)
        throw UserError("two mappings have the id " + quoteText(mapping.id));
    content.mappings[number - 1] = mapping;
}

} // namespace

SlotContent parseSlotContent(Json object) {
    if (!object.is_object())
        throw UserError("plugin must be an object");
    SlotContent content{
        {takeSlotText(object, "format"), takeSlotText(object, "id"), takeSlotText(object, "name")},
        SharedPluginState(takeSlotText(object, "state"))};
    if (content.reference.format.empty() || content.reference.id.empty())
        throw UserError("plugin needs a format and an id");
    if (content.reference.name.empty())
        content.reference.name = content.reference.id;
    const Json mappings = takeField(object, "mappings").value_or(Json());
    if (!mappings.is_null() && !mappings.is_array())
        throw UserError("the plug-in's mappings must be a list");
    for (int index = 0; index < std::ssize(mappings); ++index)
        readMapping(mappings[index], index, content);
    content.cameWithPreset = takeSlotText(object, "from_preset") == "true";
    if (!object.empty())
        content.unknownFieldsJson = object.dump();
    return content;
}

Json serialiseSlotContent(const SlotContent& content) {
    Json object = content.unknownFieldsJson.empty() ? Json::object() : Json::parse(content.unknownFieldsJson);
    object.update({{"format", content.reference.format},
                   {"id", content.reference.id},
                   {"name", content.reference.name},
                   {"state", *content.state.getText()},
                   {"mappings", Json::array()}});
    for (int index = 0; index < mappingCount; ++index)
        if (const ParameterMapping& mapping = content.mappings[index]; !mapping.id.empty())
            object["mappings"].push_back({{"number", index + 1}, {"id", mapping.id}, {"name", mapping.name}});
    if (content.cameWithPreset)
        object["from_preset"] = true;
    return object;
}

} // namespace octadrift
