#pragma once

#include "Engine/Slot/HostedPlugin.h"
#include "Hosting/HostedParameter.h"

#include <deque>

namespace octadrift {

/// The mappable parameters of a hosted plug-in. Sends them the mapped values, and collects the user's edits.
class HostedParameters final : private juce::AudioProcessorParameter::Listener {
public:
    /// The user has grabbed or turned `parameter` in the plug-in's editor.
    struct Touch {
        HostedParameter* parameter;
        bool hasChangedValue;
    };

    HostedParameters(juce::AudioPluginInstance& hostedProcessor, const PluginReference& plugin,
                     const Lv2Ports& lv2Ports);
    ~HostedParameters() override;
    HostedParameters(const HostedParameters&) = delete;
    HostedParameters& operator=(const HostedParameters&) = delete;

    [[nodiscard]] const std::deque<HostedParameter>& getAll() const { return parameters; }
    /// Returns null if no parameter has `key`. See MappingKeys.
    [[nodiscard]] HostedParameter* findByKey(std::uint64_t key) const;
    /// Finds a parameter by ID, or else by name in any letter case. Throws a UserError if none or several
    /// match.
    [[nodiscard]] const HostedParameter& requireByText(const std::string& idOrName) const;

    /// For the thread that processes.
    void sendValues(const std::array<MappedValue, mappingCount>& values);
    /// Makes the next `sendValues` send every value. No thread may be processing.
    void resetSentValues();

    /// Only an open editor can edit. For the message thread, as is `pollTouches`.
    void setEditorOpen(bool isOpen);
    /// Returns the touches since the last call, with the earliest first. Call it every
    /// `TouchDetector::tickMilliseconds`.
    std::vector<Touch> pollTouches();

private:
    /// What the plug-in has reported about one parameter since the last poll.
    struct Report {
        HostedParameter* parameter = nullptr;       ///< Null if it is not mappable.
        std::atomic<std::uint32_t> touchNumber = 0; ///< Orders the touches. 0 if there was none.
        std::atomic<bool> hasChangedValue = false;
    };
    struct Connection {
        MappedValue value;
        HostedParameter* parameter = nullptr;
    };

    void parameterValueChanged(int index, float value) override;
    void parameterGestureChanged(int index, bool isStarting) override;
    void recordTouch(Report& report);

    juce::AudioPluginInstance& processor;
    std::deque<HostedParameter> parameters;
    std::map<std::uint64_t, HostedParameter*> parametersByKey;
    std::vector<Report> reports; ///< By JUCE's parameter index.
    std::array<Connection, mappingCount> connections{};
    std::atomic<std::uint32_t> touchCount = 0;
    std::atomic<int> editorTicks = -1; ///< Since the editor opened, or -1 while it is closed.
};

} // namespace octadrift
