#include "Engine/Slot/PluginSlot.h"

#include "Dsp/SignalMath.h"

#include <limits>

namespace octadrift {

namespace {

/// A plug-in cannot be cleared on the audio thread. After it is switched off it gets silence for this long,
/// so that its old tail does not return with it.
constexpr double slotDrainSeconds = 10.0;
/// LV2 reports no tail, and others may report an infinite one. So the tail ends after this much silence,
/// which spans the gap between echoes, or at `maxHostedTailSeconds`.
constexpr double maxHostedGapSeconds = 4.0;
constexpr double maxHostedTailSeconds = 120.0;
constexpr float hostedSilenceThreshold = 1e-5F;
constexpr double unlimitedSeconds = std::numeric_limits<double>::max();

/// True if every sample is finite and of a magnitude that cannot overflow a later module.
bool areSamplesValid(const float* samples, int count) {
    constexpr float maxMagnitude = 1e9F;
    int invalidCount = 0;
    for (int i = 0; i < count; ++i)
        invalidCount += std::abs(samples[i]) < maxMagnitude ? 0 : 1;
    return invalidCount == 0;
}

} // namespace

void PluginSlot::clearDelays() {
    if (hasUsedDelays)
        exchange.getDelays().audio.clear();
}

void PluginSlot::acquirePlugin() {
    plugin = exchange.acquire();
    isActive = isActive || plugin != nullptr;
    onSeconds = 0.0;
    inputFade.jumpTo(/*isMuted=*/true);
    outputFade.jumpTo(/*isMuted=*/true);
}

void PluginSlot::advanceFades(const ModuleContext& context) {
    const ControlBlock& controlBlock = context.controlBlock;

    isOn =
        plugin != nullptr && exchange.peek() == plugin && context.routing.getValues().as<bool>(Param::plugin);

    if (controlBlock.isFirst) {
        // No signal precedes this block, so nothing needs a fade.
        onSeconds = offSeconds = silentSeconds = unlimitedSeconds;
        inputFade.jumpTo(!isOn);
        outputFade.jumpTo(!isOn);
    }
    const double latencySeconds =
        plugin != nullptr ? plugin->getLatencySamples() * controlBlock.samplePeriod : 0.0;
    inputFade.advance(controlBlock, !isOn);
    outputFade.advance(controlBlock, !isOn || onSeconds < latencySeconds);

    const double seconds = controlBlock.getDurationSeconds();

    silentSeconds += seconds;
    onSeconds = isOn ? onSeconds + seconds : 0.0;
    offSeconds = isOn ? 0.0 : offSeconds + seconds;
}

void PluginSlot::advanceLatency(const ControlBlock& controlBlock) {
    const int pluginLatencySamples = plugin != nullptr ? plugin->getLatencySamples() : 0;
    if (controlBlock.isFirst)
        recordedSeconds = unlimitedSeconds;
    if (recordedSeconds >= pluginLatencySamples * controlBlock.samplePeriod)
        latencySamples = pluginLatencySamples;
    LatencyCompensator& compensator = exchange.getDelays().audio;
    compensator.beginControlBlock(latencySamples, controlBlock);
    usesDelays = pluginLatencySamples > 0 || !compensator.isTransparent();
    hasUsedDelays = hasUsedDelays || usesDelays;
    recordedSeconds = usesDelays ? recordedSeconds + controlBlock.getDurationSeconds() : 0.0;
}

void PluginSlot::sendMappedValues(const ModuleContext& context) {
    const Routing& routing = context.routing;
    const bool isAudible = isOn || !outputFade.getGain().isConstantAt(0.0F);
    std::array<MappedValue, mappingCount> values;
    for (int index = 0; index < mappingCount; ++index) {
        const Param id = getMappedParam(index);
        const float unmodulatedValue = routing.getValues()[id];
        values[index] = {routing.getPatch().mappingKeys[index],
                         isAudible ? context.getValues()[id] : unmodulatedValue, unmodulatedValue};
    }
    plugin->setMappedValues(values);
}

bool PluginSlot::beginControlBlock(const ModuleContext& context) {
    const ControlBlock& controlBlock = context.controlBlock;
    const bool isSilent = controlBlock.isFirst || outputFade.getGain().isConstantAt(0.0F);
    if (exchange.peek() != plugin && (plugin == nullptr || isSilent))
        acquirePlugin();
    isSwitchedOff = !isActive;
    if (isSwitchedOff)
        return false;
    const bool isStarting = controlBlock.isFirst || outputFade.getGain().isConstantAt(0.0F);
    advanceFades(context);
    advanceLatency(controlBlock);
    isActive = plugin != nullptr || usesDelays;
    isRunning = plugin != nullptr && (offSeconds < slotDrainSeconds || plugin->isEditorOpen());
    // A plug-in that is being replaced keeps its values, because the patch already has those of the next.
    if (plugin != nullptr && exchange.peek() == plugin)
        sendMappedValues(context);

    const ModulatedValues values = context.getValues();

    const float gainDb = values[Param::pluginGain];
    mix.advanceTowards(values[Param::pluginMix], controlBlock, isStarting);
    gain.advanceTowards(gainDb == 0.0F ? 1.0F : std::pow(10.0F, gainDb / 20.0F), controlBlock, isStarting);
    return isActive;
}

const ModuleContext& PluginSlot::delayContext(const ModuleContext& context) {
    return usesDelays ? exchange.getDelays().modulation.advance(context, latencySamples) : context;
}

void PluginSlot::delaySignal(int line, float* samples, int offset, int count) {
    if (usesDelays)
        exchange.getDelays().audio.writeAndDelay(line, samples, offset, count);
}

void PluginSlot::delayCv(const AudioBlock& block, int startSample, int offset, int count) {
    for (int lane = 0; lane < originalLaneCount; ++lane) {
        if (block.cv[lane] == nullptr)
            continue;
        BlockBuffer samples{};
        std::copy_n(block.cv[lane] + startSample, count, samples.data());
        delaySignal(Line::firstCv + lane, samples.data(), offset, count);
        for (float* output : {block.cv[lane], block.cvRight[lane]})
            if (output != nullptr)
                std::copy_n(samples.data(), count, output + startSample);
    }
}

void PluginSlot::addSysEx(std::span<const std::uint8_t> message) {
    // A message at the start of a bounce precedes the first control block.
    if (plugin == nullptr && exchange.peek() != nullptr)
        acquirePlugin();
    if (plugin != nullptr)
        plugin->addSysEx(message);
}

void PluginSlot::runPlugin(StereoSpan audio, int offset, int count) {
    for (int channel = 0; channel < 2; ++channel) {
        std::fill_n(std::copy_n(audio[channel % getChannelCount(audio)], count, wet[channel].data()),
                    vectorPadding, 0.0F);
        if (!inputFade.getGain().isConstantAt(1.0F))
            multiply(wet[channel].data(), inputFade.getGain().getView(offset), count);
    }
    // The clock keeps running while the transport is stopped, but a plug-in expects the position to stay.
    if (clock->isPlaying())
        position = clock->getOutputPosition();
    position.beatsPerSecond = clock->getSongPosition().beatsPerSecond;
    plugin->process({.audio = {wet[0].data(), wet[1].data()},
                     .sidechain = sidechain,
                     .sampleCount = count,
                     .midi = midi.advance(count),
                     .position = position,
                     .bar = clock->getBars().findBarAt(position.beats),
                     .isPlaying = clock->isPlaying()});
    if (!areSamplesValid(wet[0].data(), count) || !areSamplesValid(wet[1].data(), count))
        wet = {};
}

void PluginSlot::mixWet(StereoSpan audio, int offset, int count) {
    if (audio[1] == nullptr)
        for (int i = 0; i < count; ++i)
            wet[0][i] = 0.5F * (wet[0][i] + wet[1][i]);
    if (!gain.isConstantAt(1.0F))
        for (int channel = 0; channel < getChannelCount(audio); ++channel)
            multiply(wet[channel].data(), gain.getView(offset), count);
    const bool isFading = !outputFade.getGain().isConstantAt(1.0F);
    BlockBuffer amount;
    if (isFading)
        for (int i = 0; i < count + vectorPadding; ++i)
            amount[i] = i < count ? mix.getSample(offset + i) * outputFade.getGain().at(offset + i) : 0.0F;
    const SignalView amountView = isFading ? SignalView{amount.data(), -1} : mix.getView(offset);
    for (int channel = 0; channel < getChannelCount(audio); ++channel) {
        if (plugin->isInstrument())
            addProduct(audio[channel], wet[channel].data(), amountView, unity, count);
        else
            crossfade(audio[channel], wet[channel].data(), amountView, count);
    }
}

void PluginSlot::process(StereoSpan audio, int offset, int count) {
    if (!isOn)
        midi.releaseAll();
    if (isRunning)
        runPlugin(audio, offset, count);
    for (int channel = 0; channel < getChannelCount(audio); ++channel) {
        if (silentSeconds > 0.0 && computePeak(audio[channel], count) > hostedSilenceThreshold)
            silentSeconds = 0.0;
        delaySignal(Line::slotInput + channel, audio[channel], offset, count);
    }
    if (!isRunning || outputFade.getGain().isConstantAt(0.0F))
        return;
    if (silentSeconds > 0.0 &&
        (computePeak(wet[0].data(), count) + computePeak(wet[1].data(), count) > hostedSilenceThreshold ||
         midi.hasActiveNotes()))
        silentSeconds = 0.0;
    mixWet(audio, offset, count);
}

double PluginSlot::getTailSeconds() const {
    const double latencySeconds = latencySamples * clock->getSamplePeriod();
    return silentSeconds < maxHostedGapSeconds + latencySeconds ? maxHostedTailSeconds : 0.0;
}

} // namespace octadrift
