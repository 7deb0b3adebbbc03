#include "Hosting/HostedParameters.h"

#include "Model/Text.h"

namespace octadrift {

namespace {

/// Some editors write every value back, rounded, as they open.
constexpr int editorStartupTicks = 500 / TouchDetector::tickMilliseconds;

} // namespace

HostedParameters::HostedParameters(juce::AudioPluginInstance& hostedProcessor, const PluginReference& plugin,
                                   const Lv2Ports& lv2Ports)
    : processor(hostedProcessor), reports(static_cast<std::size_t>(hostedProcessor.getParameters().size())) {
    for (int index = 0; index < std::ssize(reports); ++index) {
        juce::HostedAudioProcessorParameter& juceParameter = *processor.getHostedParameter(index);
        if (!HostedParameter::isMappable(juceParameter, lv2Ports))
            continue;
        HostedParameter& parameter = parameters.emplace_back(juceParameter, plugin, lv2Ports);
        parametersByKey[parameter.key] = reports[index].parameter = &parameter;
        juceParameter.addListener(this);
    }
    parametersByKey.erase(0);
}

HostedParameters::~HostedParameters() {
    for (juce::AudioProcessorParameter* parameter : processor.getParameters())
        parameter->removeListener(this);
}

HostedParameter* HostedParameters::findByKey(std::uint64_t key) const {
    const auto match = parametersByKey.find(key);
    return match != parametersByKey.end() ? match->second : nullptr;
}

const HostedParameter& HostedParameters::requireByText(const std::string& idOrName) const {
    std::vector<NamedItem> items;
    items.reserve(parameters.size());
    for (const HostedParameter& parameter : parameters)
        items.push_back({parameter.mapping.id, parameter.mapping.name});
    return parameters[requireItemIndex(idOrName, items, "hosted parameter")];
}

void HostedParameters::sendValues(const std::array<MappedValue, mappingCount>& values) {
    // Restore first, because a parameter may have moved from one mapping to another.
    for (int index = 0; index < mappingCount; ++index) {
        Connection& connection = connections[index];
        if (connection.value.key == values[index].key)
            continue;
        if (connection.parameter != nullptr)
            connection.parameter->sendPosition(connection.value.unmodulatedValue);
        connection.parameter = findByKey(values[index].key);
    }
    for (int index = 0; index < mappingCount; ++index) {
        Connection& connection = connections[index];
        connection.value = values[index];
        if (connection.parameter != nullptr)
            connection.parameter->sendPosition(connection.value.value);
    }
}

void HostedParameters::resetSentValues() {
    for (HostedParameter& parameter : parameters)
        parameter.touchDetector.resetSentValue();
}

void HostedParameters::setEditorOpen(bool isOpen) {
    editorTicks = isOpen ? 0 : -1;
    for (HostedParameter& parameter : parameters)
        parameter.touchDetector.release();
}

void HostedParameters::recordTouch(Report& report) {
    std::uint32_t noTouch = 0;
    report.touchNumber.compare_exchange_strong(noTouch, ++touchCount);
}

void HostedParameters::parameterValueChanged(int index, float value) {
    Report& report = reports[index];
    if (!report.parameter->recordReport(value, editorTicks >= editorStartupTicks ||
                                                   report.parameter->touchDetector.isHeld()))
        return;
    report.hasChangedValue = true;
    recordTouch(report);
}

void HostedParameters::parameterGestureChanged(int index, bool isStarting) {
    if (editorTicks < 0)
        return;
    reports[index].parameter->touchDetector.setInGesture(isStarting);
    if (isStarting)
        recordTouch(reports[index]);
}

std::vector<HostedParameters::Touch> HostedParameters::pollTouches() {
    if (editorTicks >= 0 && editorTicks < editorStartupTicks)
        ++editorTicks;
    std::map<std::uint32_t, Touch> touchesByNumber;
    for (Report& report : reports) {
        if (report.parameter == nullptr)
            continue;
        report.parameter->touchDetector.advanceTime();
        if (const std::uint32_t number = report.touchNumber.exchange(0); number != 0)
            touchesByNumber[number] = {report.parameter, report.hasChangedValue.exchange(false)};
    }
    std::vector<Touch> touches;
    touches.reserve(touchesByNumber.size());
    for (const auto& [number, touch] : touchesByNumber)
        touches.push_back(touch);
    return touches;
}

} // namespace octadrift
