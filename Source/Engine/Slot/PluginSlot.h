#pragma once

#include "Engine/AudioBlock.h"
#include "Engine/Rack/MuteFade.h"
#include "Engine/Rack/SmoothedValue.h"
#include "Engine/Slot/PluginExchange.h"
#include "Engine/Slot/SlotMidi.h"
#include "Engine/Time/TransportClock.h"

namespace octadrift {

/// The rack's module that runs a hosted plug-in. It sends the mapped values, fades from one plug-in to the
/// next, and delays by the plug-in's latency every signal that does not pass through it.
class PluginSlot final : public Module {
public:
    using Line = PluginExchange::Delays::Line;

    PluginExchange& getExchange() { return exchange; }
    /// True if the slot has no plug-in, is not about to get one, and delays nothing. Every call below may
    /// then be skipped.
    [[nodiscard]] bool isEmpty() const { return !isActive && exchange.peek() == nullptr; }

    /// True if the signals that run in parallel with the slot must pass through `delaySignal` in this control
    /// block.
    [[nodiscard]] bool isDelaying() const { return usesDelays; }

    void clear() override { midi.releaseAll(); }
    /// Also clears the audio that waits for the plug-in's latency.
    void clearDelays();
    bool beginControlBlock(const ModuleContext& context) override;
    void process(StereoSpan audio, int offset, int count) override;
    [[nodiscard]] double getTailSeconds() const override;

    /// After `beginControlBlock` has returned true, returns the context for the stages that follow the slot.
    const ModuleContext& delayContext(const ModuleContext& context);
    const ModuleContext& delayContext(ModuleContext&&) = delete; ///< The result may be the argument.

    /// Delays a signal that runs in parallel with the slot. `samples` needs `vectorPadding`.
    void delaySignal(int line, float* samples, int offset, int count);
    /// Delays the CV outputs of the `count` samples from `startSample`.
    void delayCv(const AudioBlock& block, int startSample, int offset, int count);
    void addSysEx(std::span<const std::uint8_t> message);

    SlotMidi midi;
    // The owner sets these once.
    const TransportClock* clock = nullptr;
    std::array<const float*, 2> sidechain{};

private:
    /// Takes the latest published plug-in. The current one must have faded out.
    void acquirePlugin();
    void advanceFades(const ModuleContext& context);
    void advanceLatency(const ControlBlock& controlBlock);
    void sendMappedValues(const ModuleContext& context);
    /// Fills `wet` with the plug-in's output for the input `audio`.
    void runPlugin(StereoSpan audio, int offset, int count);
    void mixWet(StereoSpan audio, int offset, int count);

    PluginExchange exchange;
    HostedPlugin* plugin = nullptr;
    bool isActive = false; ///< There is a plug-in, or the latency of the last one has not yet faded out.
    bool usesDelays = false, hasUsedDelays = false;
    bool isOn = false;
    bool isRunning = false; ///< The plug-in processes the current control block.
    int latencySamples =
        0; ///< The compensated latency, which follows the plug-in's once the delay lines are full.
    double recordedSeconds = 0.0, onSeconds = 0.0, offSeconds = 0.0, silentSeconds = 0.0;
    /// The output opens one latency after the input, so that it starts with the input's fade.
    MuteFade inputFade, outputFade;
    SmoothedValue mix, gain;
    TransportPosition position;
    StereoBuffer wet{};
};

} // namespace octadrift
