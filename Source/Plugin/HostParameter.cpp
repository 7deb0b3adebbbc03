#include "Plugin/HostParameter.h"

#include "Model/ShortName.h"
#include "Model/UserError.h"
#include "Model/ValueText.h"

namespace octadrift {
namespace {

juce::NormalisableRange<float> makeNormalisableRange(const ParameterSpec& spec) {
    // JUCE 7 exports the values of LV2 choice labels as 0 to 1, whatever the range.
    if (spec.isChoice())
        return {0.0F, 1.0F};
    return {spec.range.min, spec.range.max,
            [&spec](float /*min*/, float /*max*/, float normalisedValue) {
                return spec.fromNormalised(normalisedValue);
            },
            [&spec](float /*min*/, float /*max*/, float value) { return spec.range.toNormalised(value); },
            [&spec](float /*min*/, float /*max*/, float value) { return spec.constrain(value); }};
}

bool isSteppedInFormat(juce::AudioProcessor::WrapperType format, const ParameterSpec& spec) {
    if (spec.isChoice())
        return true;
    // JUCE would export LV2 labels from 0 to 1 for a range in real units, so Apps/Lv2 marks integer
    // parameters instead. For AU, JUCE formats the text of every step, which would take a second for the
    // seeds. Released parameters keep their steps.
    const float maxAudioUnitSteps = spec.sinceFormat < 3 ? 1000.0F : 100.0F;
    const bool hasTooManySteps =
        format == juce::AudioProcessor::wrapperType_AudioUnit && spec.range.max > maxAudioUnitSteps;
    return spec.range.step == 1.0F && format != juce::AudioProcessor::wrapperType_LV2 && !hasTooManySteps;
}

/// The AU wrapper lists parameters by version hint, and those with equal hints by the hash of their ID. The
/// host order only ever grows at its end, so the index in it is a valid hint.
int computeVersionHint(const ParameterSpec& spec, const ParameterTable& table) {
    return table.getHostIndex(spec.id) + 1;
}

} // namespace

HostParameter::HostParameter(const ParameterSpec& spec, const ParameterTable& table, SharedPatch& patch,
                             juce::AudioProcessor::WrapperType format)
    : RangedAudioParameter(
          {spec.key, computeVersionHint(spec, table)}, spec.name,
          juce::AudioProcessorParameterWithIDAttributes().withAutomatable(spec.isAutomatable)),
      parameterSpec(spec), sharedPatch(patch), range(makeNormalisableRange(spec)),
      isStepped(isSteppedInFormat(format, spec)) {}

juce::String HostParameter::getName(int maxLength) const {
    return name.length() <= maxLength ? name : toJuce(abbreviateName(parameterSpec)).substring(0, maxLength);
}

float HostParameter::getValue() const {
    return parameterSpec.range.toNormalised(sharedPatch.getValue(parameterSpec.id));
}

void HostParameter::setValue(float normalisedValue) {
    // Hosts echo values back, and a round trip through the normalised value could turn 0.25 Hz into
    // 0.25000003.
    if (normalisedValue != getValue())
        sharedPatch.setValue(parameterSpec.id, normalisedValue == getDefaultValue()
                                                   ? parameterSpec.defaultValue
                                                   : parameterSpec.fromNormalised(normalisedValue));
}

float HostParameter::getDefaultValue() const {
    return parameterSpec.range.toNormalised(parameterSpec.defaultValue);
}

juce::String HostParameter::getText(float normalisedValue, int maxLength) const {
    const juce::String text =
        toJuce(formatValue(parameterSpec, parameterSpec.fromNormalised(normalisedValue)));
    return maxLength > 0 ? text.substring(0, maxLength) : text;
}

float HostParameter::getValueForText(const juce::String& text) const {
    try {
        return parameterSpec.range.toNormalised(parseDisplayedValue(parameterSpec, text.toStdString()));
    } catch (const UserError&) {
        return getValue(); // The host has no way to display the error.
    }
}

int HostParameter::getNumSteps() const {
    const ValueRange& valueRange = parameterSpec.range;
    if (parameterSpec.isContinuous() || valueRange.isLogarithmic)
        return juce::AudioProcessor::getDefaultNumParameterSteps();
    return juce::roundToInt((valueRange.max - valueRange.min) / valueRange.step) + 1;
}

} // namespace octadrift
