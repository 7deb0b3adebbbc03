#include "Model/PinEntry.h"

#include "Model/Text.h"
#include "Model/UserError.h"
#include "Model/ValueText.h"

namespace octadrift {

namespace {

constexpr int maxBarNumber = 99999;

/// Splits `text` at spaces and semicolons, except at a space before a percent sign.
std::vector<std::string> splitPinFields(std::string_view text) {
    std::vector<std::string> fields(1);
    for (std::size_t index = 0; index < text.size(); ++index) {
        if (text.substr(index).starts_with(" %"))
            continue;
        if (text[index] == ' ' || text[index] == ';')
            fields.emplace_back();
        else
            fields.back() += text[index];
    }
    std::erase(fields, "");
    return fields;
}

} // namespace

double parseBarPosition(std::string_view text, const std::function<BarExtent(int)>& getBar) {
    const std::size_t colonIndex = text.find(':');
    const BarExtent bar = getBar(parseInteger("The bar", text.substr(0, colonIndex), 1, maxBarNumber) - 1);
    const std::string_view beatText =
        colonIndex == std::string_view::npos ? "1" : text.substr(colonIndex + 1);
    const double beatNumber = parseQuantity({"The beat", Unit::none, 1.0, bar.lengthBeats + 1.0}, beatText);
    return std::min(bar.startBeat + beatNumber - 1.0, maxPinBeat);
}

Pin parsePinEntry(std::string_view text, const std::function<BarExtent(int)>& getBar) {
    const std::vector<std::string> fields = splitPinFields(text);
    if (fields.size() < 2 || fields.size() > 4)
        throw UserError("The pin " + quoteText(text) +
                        " does not have the format BAR[:BEAT] LOW [HIGH [BEND]]");
    const std::string low = addDisplayedUnit(fields[1], "%");
    const std::string high = fields.size() > 2 ? addDisplayedUnit(fields[2], "%") : low;
    const std::string bend = fields.size() > 3 ? addDisplayedUnit(fields[3], "%") : "0";
    Pin pin = parsePin("0", low, high, bend);
    pin.beat = parseBarPosition(fields[0], getBar);
    return pin;
}

} // namespace octadrift
