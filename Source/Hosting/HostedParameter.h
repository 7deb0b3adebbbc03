#pragma once

#include "Hosting/Lv2World.h"
#include "Hosting/TouchDetector.h"

namespace octadrift {

/// One parameter of a hosted plug-in. A position is a value of `plugin_param1` to `plugin_param16`. It equals
/// JUCE's normalised value, except that it follows an LV2 port's logarithmic scale and its steps.
class HostedParameter {
public:
    HostedParameter(juce::HostedAudioProcessorParameter& juceParameter, const PluginReference& plugin,
                    const Lv2Ports& lv2Ports);

    /// False for meters, and for the stand-ins through which a VST3 receives MIDI controllers.
    static bool isMappable(const juce::HostedAudioProcessorParameter& juceParameter,
                           const Lv2Ports& lv2Ports);

    // For the message thread.
    [[nodiscard]] float getPosition() const { return toPosition(parameter.getValue()); }
    [[nodiscard]] float getDefaultPosition() const { return toPosition(parameter.getDefaultValue()); }
    [[nodiscard]] std::string formatPosition(float position) const;
    /// Parses text as `formatPosition` writes it. Throws a UserError if it is invalid.
    [[nodiscard]] float parsePosition(const std::string& text) const;

    /// For the thread that processes. Sets the parameter if that changes it, unless the user is turning it.
    void sendPosition(float position);

    /// Returns true if the plug-in's report of JUCE's `normalisedValue` is an edit. Any thread may call it.
    bool recordReport(float normalisedValue, bool mayBeEdit) {
        return touchDetector.recordReport(toPosition(normalisedValue), mayBeEdit);
    }

    const ParameterMapping mapping;
    const std::uint64_t key; ///< See MappingKeys.
    TouchDetector touchDetector;

private:
    [[nodiscard]] float toPortValue(float position) const;
    [[nodiscard]] float toNormalised(float position) const;
    [[nodiscard]] float toPosition(float normalisedValue) const;

    juce::AudioProcessorParameter& parameter;
    std::optional<Lv2Port> port;
    int intervalCount; ///< Between the steps of a discrete parameter with no `port`, or 0.
    // The latest position that was passed to `sendPosition`, and its conversions.
    float lastPosition = -1.0F, lastSteppedPosition = 0.0F, lastNormalisedValue = 0.0F;
};

} // namespace octadrift
