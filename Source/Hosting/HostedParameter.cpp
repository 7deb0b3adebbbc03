#include "Hosting/HostedParameter.h"

#include "Model/Text.h"
#include "Model/ValueText.h"

namespace octadrift {

namespace {

/// JUCE puts "sym:" before the symbol of an LV2 port.
std::string getHostedParameterId(const juce::HostedAudioProcessorParameter& parameter) {
    const juce::String id = parameter.getParameterID();
    return id.substring(id.startsWith("sym:") ? 4 : 0).toStdString();
}

std::optional<Lv2Port> findPort(const juce::HostedAudioProcessorParameter& parameter, const Lv2Ports& ports) {
    const auto port = ports.find(getHostedParameterId(parameter));
    return port != ports.end() ? std::optional(port->second) : std::nullopt;
}

constexpr int maxHostedTextLength = 100;

} // namespace

HostedParameter::HostedParameter(juce::HostedAudioProcessorParameter& juceParameter,
                                 const PluginReference& plugin, const Lv2Ports& lv2Ports)
    : mapping{getHostedParameterId(juceParameter), juceParameter.getName(maxHostedTextLength).toStdString()},
      key(computeMappingKey(plugin, mapping.id)), parameter(juceParameter),
      port(findPort(juceParameter, lv2Ports)),
      intervalCount(juceParameter.isDiscrete() ? std::max(juceParameter.getNumSteps() - 1, 0) : 0) {
    recordReport(parameter.getValue(), /*mayBeEdit=*/false);
}

bool HostedParameter::isMappable(const juce::HostedAudioProcessorParameter& juceParameter,
                                 const Lv2Ports& lv2Ports) {
    const juce::String name = juceParameter.getName(maxHostedTextLength);
    const std::optional<Lv2Port> declaredPort = findPort(juceParameter, lv2Ports);
    return juceParameter.isAutomatable() && !name.matchesWildcard("MIDI CC *|*", false) &&
           !name.startsWith("MIDI Ch. ") &&
           (!declaredPort || declaredPort->range.min < declaredPort->range.max);
}

float HostedParameter::toPortValue(float position) const {
    const Lv2Port& declared =
        port.value(); // NOLINT(bugprone-unchecked-optional-access): every caller tests it
    if (!declared.choices.empty())
        return declared.choices[static_cast<std::size_t>(
            std::lround(position * static_cast<float>(declared.choices.size() - 1)))];
    const float value = declared.range.fromNormalised(position);
    return declared.range.step > 0.0F ? std::round(value) : value;
}

float HostedParameter::toNormalised(float position) const {
    if (!port)
        return intervalCount > 0 ? std::round(position * static_cast<float>(intervalCount)) /
                                       static_cast<float>(intervalCount)
                                 : position;
    const float value = toPortValue(position);
    const float span = port->range.max - port->range.min;
    const float normalisedValue = std::clamp((value - port->range.min) / span, 0.0F, 1.0F);
    // JUCE scales the value back. If that rounded an integer down, a plug-in would truncate it to the one
    // before.
    return port->range.min + span * normalisedValue < value ? std::nextafter(normalisedValue, 1.0F)
                                                            : normalisedValue;
}

float HostedParameter::toPosition(float normalisedValue) const {
    normalisedValue = std::isfinite(normalisedValue) ? std::clamp(normalisedValue, 0.0F, 1.0F) : 0.0F;
    if (!port)
        return normalisedValue;
    const float value = std::lerp(port->range.min, port->range.max, normalisedValue);
    const std::vector<float>& choices = port->choices;
    if (choices.size() < 2)
        return port->range.toNormalised(value);
    const auto nearest =
        std::ranges::min_element(choices, {}, [value](float choice) { return std::abs(choice - value); });
    return static_cast<float>(nearest - choices.begin()) / static_cast<float>(choices.size() - 1);
}

std::string HostedParameter::formatPosition(float position) const {
    if (!port || !port->choices.empty()) {
        const juce::String text = parameter.getText(toNormalised(position), maxHostedTextLength).trim();
        const juce::String label = parameter.getLabel().trim();
        return (label.isEmpty() || text.endsWith(label) ? text : text + " " + label).toStdString();
    }
    const float value = toPortValue(position);
    if (port->unitSymbol == "Hz")
        return formatQuantity(Unit::hertz, value);
    // Three significant digits, and at most four decimals.
    const int decimals =
        port->range.step > 0.0F || value == 0.0F
            ? 0
            : std::clamp(2 - static_cast<int>(std::floor(std::log10(std::abs(value)))), 0, 4);
    return formatFixedPoint(value, decimals) + (port->unitSymbol.empty() ? "" : " " + port->unitSymbol);
}

float HostedParameter::parsePosition(const std::string& text) const {
    const juce::String trimmed = toJuce(text).trim();
    const int stepCount = port ? static_cast<int>(port->choices.size()) - 1 : std::min(intervalCount, 1000);
    for (int step = 0; step <= stepCount && stepCount > 0; ++step)
        if (const float position = static_cast<float>(step) / static_cast<float>(stepCount);
            trimmed.equalsIgnoreCase(toJuce(formatPosition(position))))
            return position;
    // A plug-in's own parser returns 0 for text that it cannot read.
    if (!trimmed.containsAnyOf("0123456789") || (port && !port->choices.empty()))
        throw UserError(quoteText(text) + " is not a value of " + quoteText(mapping.name));
    if (!port)
        return toPosition(parameter.getValueForText(trimmed));

    const bool isFrequency = port->unitSymbol == "Hz";
    const juce::String unit = isFrequency ? "" : toJuce(port->unitSymbol);
    const juce::String number =
        trimmed.endsWithIgnoreCase(unit) ? trimmed.dropLastCharacters(unit.length()) : trimmed;
    return port->range.toNormalised(static_cast<float>(parseQuantity(
        {mapping.name, isFrequency ? Unit::hertz : Unit::none, port->range.min, port->range.max},
        number.toStdString())));
}

void HostedParameter::sendPosition(float position) {
    if (position != lastPosition) {
        lastPosition = position;
        lastNormalisedValue = toNormalised(position);
        lastSteppedPosition = intervalCount > 0 ? toPosition(lastNormalisedValue) : position;
    }
    if (touchDetector.recordSend(lastSteppedPosition))
        parameter.setValue(lastNormalisedValue);
}

} // namespace octadrift
