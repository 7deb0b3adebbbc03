#include "Plugin/Processor.h"

namespace octadrift {

Processor::Processor(Product product)
    : PatchProcessor(product, makeBuses(product)), engine(std::make_unique<Engine>(product)),
      audioPatch(Patch::createInit(product)) {
    hostAdapter.prepare(preparedSampleRate);
    midiOutput.prepare();
    pluginLoader.connect(getPluginExchange());
}

Processor::~Processor() {
    exportTask.cancel();
    pluginLoader.disconnect();
}

juce::AudioProcessor::BusesProperties Processor::makeBuses(Product product) {
    BusesProperties buses;
    if (getInfo(product).hasAudioInput) {
        buses.addBus(true, "Input", juce::AudioChannelSet::stereo());
        buses.addBus(true, "Sidechain", juce::AudioChannelSet::stereo(), false);
    }
    buses.addBus(false, "Output", juce::AudioChannelSet::stereo());
    // An Audio Unit's buses are always enabled, and Logic mishandles mono outputs beside a stereo one.
    const bool isAudioUnit = juce::PluginHostType::getPluginLoadedAs() == wrapperType_AudioUnit;
    const juce::AudioChannelSet cvLayout =
        isAudioUnit ? juce::AudioChannelSet::stereo() : juce::AudioChannelSet::mono();
    for (int lane = 0; lane < originalLaneCount; ++lane)
        buses.addBus(false, "Lane " + juce::String(lane + 1) + " CV", cvLayout, false);
    return buses;
}

bool Processor::isBusesLayoutSupported(const BusesLayout& layout) const {
    const int outputCount = layout.getMainOutputChannels();
    const int inputCount = layout.getMainInputChannels();
    // A stereo CV output carries its lane on both channels.
    for (int bus = 1; bus < layout.outputBuses.size(); ++bus)
        if (layout.getNumChannels(false, bus) > 2)
            return false;
    if (layout.getNumChannels(true, 1) > 2)
        return false;
    return outputCount >= 1 && outputCount <= 2 && inputCount <= outputCount &&
           (inputCount > 0) == getInfo(getProduct()).hasAudioInput;
}

double Processor::getTailLengthSeconds() const {
    // Automation can start a bed, CC or CV at any time, and JUCE never notifies a host of a changed tail. So
    // the tail is infinite, or one hour for AU, which defines no infinite value.
    constexpr double audioUnitTailSeconds = 3600.0;
    return wrapperType == wrapperType_AudioUnit ? audioUnitTailSeconds
                                                : std::numeric_limits<double>::infinity();
}

bool Processor::acceptsMidi() const {
    // For LV2, the effect's MIDI arrives through a port that Apps/Lv2 adds.
    return getInfo(getProduct()).isInstrument || wrapperType != wrapperType_LV2;
}

void Processor::prepareToPlay(double sampleRate, int /*largestBlock*/) {
    {
        const juce::SpinLock::ScopedLockType lock(prepareLock);
        preparedSampleRate = std::isfinite(sampleRate) && sampleRate > 0.0 ? sampleRate : 48000.0;
        hostAdapter.prepare(preparedSampleRate);
        midiOutput.prepare();
    }
    pluginLoader.setOffline(isNonRealtime());
    pluginLoader.setSampleRate(preparedSampleRate);
    updateLatency();
}

juce::AudioProcessorParameter* Processor::getBypassParameter() const {
    return getParameterTable().contains(Param::bypass) ? &getHostParameter(Param::bypass) : nullptr;
}

HostPosition Processor::readHostPosition() {
    return readPlayHead(getPlayHead(), wrapperType, preparedSampleRate);
}

AudioBlock Processor::mapChannels(juce::AudioBuffer<float>& audio) const {
    int nextChannel = 0;
    const auto getNextChannel = [&]() {
        return nextChannel < audio.getNumChannels() ? audio.getWritePointer(nextChannel++) : nullptr;
    };
    AudioBlock block;
    for (int channel = 0; channel < getMainBusNumOutputChannels(); ++channel)
        block.main[channel] = getNextChannel();
    for (int lane = 0; lane < originalLaneCount; ++lane) {
        const int channelCount = getChannelCountOfBus(false, lane + 1);
        block.cv[lane] = channelCount > 0 ? getNextChannel() : nullptr;
        block.cvRight[lane] = channelCount > 1 ? getNextChannel() : nullptr;
    }
    const int inputCount = getMainBusNumInputChannels();
    block.hasMonoInput = inputCount == 1;
    for (int channel = inputCount; channel < std::min(getTotalNumInputChannels(), audio.getNumChannels());
         ++channel)
        block.sidechain[channel - inputCount] = audio.getReadPointer(channel);
    return block;
}

void Processor::refreshPatch(bool isBypassed) {
    if (!sharedPatch.copyIfChanged(audioPatch, audioPatchRevision) && isBypassed == wasBypassed)
        return;
    Patch patch = audioPatch;
    wasBypassed = isBypassed;
    if (isBypassed)
        patch.values[Param::bypass] = 1.0F;
    engine->setPatch(patch);
}

void Processor::applyRpnMessage(MidiMessage message) {
    const std::optional<Patch> changed = rpnDecoder.decodeMessage(message, audioPatch);
    if (rpnDecoder.enablesMpe(message))
        hasMpeConfiguration = true;
    if (!changed)
        return;
    forEachChange(audioPatch.values, changed->values,
                  [&](Param id) { midiLearn.setParameter(id, changed->values[id], sharedPatch); });
    refreshPatch(wasBypassed);
}

void Processor::flushRpnMessages() {
    for (const MidiMessage message : rpnSorter.flush()) {
        applyRpnMessage(message);
        engine->handleMidi(message);
    }
}

void Processor::renderWithEvents(const AudioBlock& block, int count, const juce::MidiBuffer& midi,
                                 bool isBypassed) {
    int renderedCount = 0;
    std::size_t eventCount = 0;
    for (const juce::MidiMessageMetadata event : midi) {
        ++eventCount;
        const bool isSysEx = event.numBytes > 0 && event.data[0] == 0xF0;
        if (isSysEx)
            engine->handleSysEx({event.data, static_cast<std::size_t>(event.numBytes)});
        if (isSysEx || event.numBytes < 2 || event.numBytes > 3)
            continue;
        const auto getDataByte = [&event](int index) {
            return static_cast<std::uint8_t>(index < event.numBytes ? event.data[index] & 0x7F : 0);
        };
        const MidiMessage message{event.data[0], getDataByte(1), getDataByte(2)};
        const int eventSample = std::clamp(event.samplePosition, renderedCount, count);
        if (eventSample > renderedCount || message.isNoteOn())
            flushRpnMessages();
        hostAdapter.render(block, renderedCount, eventSample);
        renderedCount = eventSample;

        if (midiLearn.applyMessage(message, processedSeconds + eventSample / preparedSampleRate,
                                   getParameterTable(), sharedPatch))
            refreshPatch(isBypassed);
        if (wrapperType == wrapperType_VST3 && rpnSorter.addMessage(message))
            continue;
        applyRpnMessage(message);
        if (engine->handleMidi(message))
            midiOutput.dropEvent(eventCount - 1);
    }
    flushRpnMessages();
    hostAdapter.render(block, renderedCount, count);
    processedSeconds += count / preparedSampleRate;
}

void Processor::prepareHostedPlugin() {
    pluginLoader.setOffline(isNonRealtime());
    if (isNonRealtime() && pluginLoader.waitUntilLoaded())
        updateLatency();
}

void Processor::process(juce::AudioBuffer<float>& audio, juce::MidiBuffer& midi, bool isBypassed) {
    prepareHostedPlugin();
    const juce::SpinLock::ScopedTryLockType lock(prepareLock);
    if (!lock.isLocked()) {
        audio.clear();
        if (getInfo(getProduct()).isInstrument)
            midi.clear();
        return;
    }
    const juce::ScopedNoDenormals noDenormals;
    const AudioBlock block = mapChannels(audio);
    const int count = block.main[0] != nullptr ? audio.getNumSamples() : 0;
    refreshPatch(isBypassed);

    const int hostedLatencySamples = reportedHostedLatency;
    if (hostAdapter.beginBlock(
            {count, readHostPosition(), isNonRealtime(), needsReset.exchange(false), hostedLatencySamples}))
        pluginLoader.restartForBounce();
    editorLink.dispatchRequests(*engine);
    renderWithEvents(block, count, midi, isBypassed);

    // The standalone app opens every MIDI input, so passing MIDI through could create a feedback loop.
    if (getInfo(getProduct()).isInstrument || wrapperType == wrapperType_Standalone)
        midi.clear();
    midiOutput.write({engine->getNoteMessages(), engine->getCcMessages()}, count, hostedLatencySamples, midi);
    if (wrapperType == wrapperType_VST3)
        midiOutput.restoreSysExEnds(midi);
    if (count > 0)
        editorLink.publishBlock(hostAdapter, block, count);
}

void Processor::processBlock(juce::AudioBuffer<float>& audio, juce::MidiBuffer& midi) {
    process(audio, midi, /*isBypassed=*/false);
}

void Processor::processBlockBypassed(juce::AudioBuffer<float>& audio, juce::MidiBuffer& midi) {
    process(audio, midi, /*isBypassed=*/true);
}

} // namespace octadrift
