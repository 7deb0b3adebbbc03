#include "Model/Json.h"

#include "Model/Document.h"
#include "Model/Text.h"
#include "Model/UserError.h"

namespace octadrift {
namespace {

int computeNestingDepth(std::string_view text) {
    int depth = 0;
    int maxDepth = 0;
    bool isInString = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char character = text[i];
        if (isInString && character == '\\')
            ++i;
        else if (character == '"')
            isInString = !isInString;
        else if (!isInString && (character == '{' || character == '['))
            maxDepth = std::max(maxDepth, ++depth);
        else if (!isInString && (character == '}' || character == ']'))
            --depth;
    }
    return maxDepth;
}

void requireDepth(std::string_view text, int maxDepth) {
    if (computeNestingDepth(text) > maxDepth)
        throw UserError("the JSON nesting depth exceeds the limit of " + std::to_string(maxDocumentDepth));
}

std::string writeCompactJson(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json parseJsonText(std::string_view text) {
    try {
        return Json::parse(text);
    } catch (const Json::parse_error& error) {
        const std::string_view parsedText = text.substr(0, error.byte);
        const auto line = std::count(parsedText.begin(), parsedText.end(), '\n') + 1;
        throw UserError(error.byte > text.size() ? "invalid JSON: unexpected end of input"
                                                 : "invalid JSON at line " + std::to_string(line));
    } catch (const Json::out_of_range&) {
        throw UserError("a JSON number is too large");
    }
}

} // namespace

Json parseJson(std::string_view text) {
    if (text.size() > maxDocumentBytes)
        throw UserError("the document size exceeds the limit of " + std::to_string(maxDocumentMegabytes) +
                        " MB");
    requireDepth(text, maxDocumentDepth);
    return parseJsonText(text);
}

Json parseStateJson(std::string_view text) {
    constexpr int otherVersionDepth = 2;
    requireDepth(text, maxDocumentDepth + otherVersionDepth);
    Json root = parseJsonText(text);
    if (computeNestingDepth(text) > maxDocumentDepth) {
        Json activeVersion = root;
        const Json::json_pointer otherVersion("/workspace/other_version");
        if (root.contains(otherVersion) && root[otherVersion].is_object())
            activeVersion[otherVersion] = nullptr;
        requireDepth(writeCompactJson(activeVersion), maxDocumentDepth);
    }
    return root;
}

std::string writeDocumentJson(const Json& json) {
    std::string indented = writeJson(json);
    if (indented.size() <= maxDocumentBytes)
        return indented;
    return writeCompactJson(json);
}

std::string writeJson(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json toJson(const ParameterSpec& spec, float value) {
    const std::string text =
        spec.isChoice() ? spec.choices[static_cast<std::size_t>(value)] : formatShortestFloat(value);
    return toNumber(text) ? Json::parse(text) : Json(text);
}

std::string toScalarText(const Json& value, const std::string& name) {
    if (value.is_string())
        return value.get<std::string>();
    if (!value.is_number() && !value.is_boolean())
        throw UserError(name + " must be a number or text, not " +
                        (value.is_null() ? "missing" : "a collection"));
    std::string text = value.dump();
    if (text.ends_with(".0"))
        text.resize(text.size() - 2);
    return text;
}

std::optional<Json> takeField(Json& object, const std::string& name) {
    auto field = object.find(name);
    for (auto candidate = object.begin(); candidate != object.end(); ++candidate)
        if (field == object.end() && trimAndLowercase(candidate.key()) == name)
            field = candidate;
    if (field == object.end())
        return std::nullopt;
    Json value = std::move(*field);
    object.erase(field);
    return value;
}

} // namespace octadrift
