#include "Hosting/PluginInstance.h"

#include "Hosting/LoadMarkers.h"
#include "Model/Text.h"

namespace octadrift {

namespace {

/// Half is for System Exclusive messages. The rest holds a full block of SlotMidi.
constexpr int hostedMidiCapacityBytes = 1 << 18;

} // namespace

std::unique_ptr<PluginInstance> PluginInstance::load(const InstalledPlugin& plugin,
                                                     const SlotContent& content, const Patch& patch,
                                                     const Setup& setup) try {
    juce::MemoryOutputStream state;
    if (!juce::Base64::convertFromBase64(state, toJuce(*content.state.getText()).removeCharacters(" \t\r\n")))
        throw UserError("its saved state is not valid Base64");
    const NestingMarker marker(plugin);
    std::unique_ptr<PluginInstance> instance(new PluginInstance(plugin, content, setup));
    instance->start(state.getMemoryBlock(), patch);
    return instance;
} catch (const MissingPluginError&) {
    throw;
} catch (const std::exception& error) {
    throw UserError("cannot load the plug-in " + quoteText(content.reference.name) + ": " + error.what());
}

PluginInstance::PluginInstance(const InstalledPlugin& plugin, const SlotContent& content,
                               const Setup& initialSetup)
    : installedPlugin(plugin), setup(initialSetup),
      created(formats->createInstance(plugin, setup.sampleRate, maxControlBlockSize)),
      parameters(processor, content.reference, created.lv2Ports) {
    midi.ensureSize(hostedMidiCapacityBytes);
    position.setTimeInSamples(0);
    processor.setPlayHead(this);
    processor.addListener(this);
}

PluginInstance::~PluginInstance() {
    closeEditor();
    processor.removeListener(this);
    processor.releaseResources();
    processor.setPlayHead(nullptr);
}

bool PluginInstance::isLv2() const {
    return installedPlugin.reference.format == lv2FormatName;
}

void PluginInstance::start(const juce::MemoryBlock& state, const Patch& patch) {
    // JUCE prepares an LV2 by replacing it, which would lose the files that a restore is still reading.
    if (!isLv2())
        restoreState(state);
    {
        const juce::ScopedValueSetter isFirstPrepare(shouldActivateLv2BeforeFree, isLv2());
        prepare();
    }
    if (isLv2())
        restoreState(state);

    std::array<MappedValue, mappingCount> values;
    for (int index = 0; index < mappingCount; ++index) {
        const float value = patch.values[getMappedParam(index)];
        values[index] = {patch.mappingKeys[index], value, value};
    }
    parameters.sendValues(values);
    processSilence();
    // The values may have changed the latency, which a VST3 is asked for only when it is prepared.
    if (!isLv2() && patch.mappingKeys != MappingKeys{})
        prepare();
    hasStateChange = false;
}

void PluginInstance::restoreState(const juce::MemoryBlock& state) {
    if (!state.isEmpty())
        processor.setStateInformation(state.getData(), static_cast<int>(state.getSize()));
}

void PluginInstance::prepare() {
    processor.releaseResources();
    processor.setNonRealtime(setup.isOffline);
    processor.prepareToPlay(setup.sampleRate, maxControlBlockSize);
    processor.setNonRealtime(setup.isOffline); // Again, for the new instance of an LV2.
    parameters.resetSentValues();
    declaredLatencySamples = processor.getLatencySamples();
    hasProcessed = false;
}

void PluginInstance::processSilence() {
    const juce::ScopedNoDenormals noDenormals;
    buffer.setSize(channelMap.bufferChannelCount, maxControlBlockSize, false, false,
                   /*avoidReallocating=*/true);
    buffer.clear();
    midi.clear();
    position.setIsPlaying(false);
    processor.processBlock(buffer, midi);
    midi.clear();
}

void PluginInstance::changeSetup(const Setup& newSetup) {
    if (newSetup == setup)
        return;
    if (!isLv2() || newSetup.sampleRate != setup.sampleRate)
        return restart(newSetup);
    const juce::SpinLock::ScopedLockType lock(processLock);
    setup = newSetup;
    processor.setNonRealtime(setup.isOffline);
}

void PluginInstance::restart(const Setup& newSetup) {
    const juce::SpinLock::ScopedLockType lock(processLock);
    if (newSetup == setup && !hasProcessed)
        return;
    setup = newSetup;
    const NestingMarker marker(installedPlugin);
    // Offline, a restore finishes at once. The one inside JUCE's prepare may leave files to a worker thread.
    juce::MemoryBlock state;
    if (isLv2() && setup.isOffline)
        processor.getStateInformation(state);
    prepare();
    restoreState(state);
    if (isLv2())
        processSilence();
}

std::string PluginInstance::saveState() const {
    juce::MemoryBlock state;
    processor.getStateInformation(state);
    return juce::Base64::toBase64(state.getData(), state.getSize()).toStdString();
}

bool PluginInstance::openEditor() {
    if (window) {
        window->toFront(true);
        return true;
    }
    const bool hasDisplay = juce::Desktop::getInstance().getDisplays().getPrimaryDisplay() != nullptr;
    juce::AudioProcessorEditor* editor =
        hasDisplay && processor.hasEditor() ? compat::createActiveEditor(processor) : nullptr;
    if (editor == nullptr)
        return false;
    window = std::make_unique<HostedWindow>(processor.getName(), editor, [this] { closeEditor(); });
    parameters.setEditorOpen(true);
    hasWindow = true;
    return true;
}

void PluginInstance::closeEditor() {
    parameters.setEditorOpen(false);
    window.reset();
    hasWindow = false;
}

void PluginInstance::audioProcessorChanged(juce::AudioProcessor* /*source*/, const ChangeDetails& details) {
    if (details.latencyChanged)
        declaredLatencySamples = processor.getLatencySamples();
    if (details.nonParameterStateChanged)
        hasStateChange = true;
}

void PluginInstance::setMappedValues(const std::array<MappedValue, mappingCount>& values) {
    if (const juce::SpinLock::ScopedTryLockType lock(processLock); lock.isLocked())
        parameters.sendValues(values);
}

void PluginInstance::addSysEx(std::span<const std::uint8_t> message) {
    const juce::SpinLock::ScopedTryLockType lock(processLock);
    if (lock.isLocked() && midi.data.size() + std::ssize(message) < hostedMidiCapacityBytes / 2)
        midi.addEvent(message.data(), static_cast<int>(message.size()), 0);
}

void PluginInstance::updatePosition(const HostedBlock& block) {
    position.setIsPlaying(block.isPlaying);
    position.setTimeInSeconds(block.position.seconds);
    position.setTimeInSamples(std::llround(block.position.seconds * setup.sampleRate));
    position.setPpqPosition(block.position.beats);
    position.setBpm(60.0 * block.position.beatsPerSecond);
    position.setPpqPositionOfLastBarStart(block.bar.startBeat);
    position.setBarCount(block.bar.index);
    // The engine knows only a bar's length, so use the largest note value that divides it.
    TimeSignature signature{.numerator = juce::roundToInt(8.0 * block.bar.lengthBeats), .denominator = 32};
    while (signature.denominator > 4 && signature.numerator % 2 == 0)
        signature = {signature.numerator / 2, signature.denominator / 2};
    position.setTimeSignature(signature);
}

void PluginInstance::process(const HostedBlock& block) {
    const juce::SpinLock::ScopedTryLockType lock(processLock);
    if (!lock.isLocked()) {
        for (float* channel : block.audio)
            std::fill_n(channel, block.sampleCount, 0.0F);
        return;
    }
    hasProcessed = true;
    updatePosition(block);
    for (const auto& [sample, message] : block.midi)
        midi.addEvent(std::array{message.status, message.data1, message.data2}.data(), 3, sample);
    buffer.setSize(channelMap.bufferChannelCount, block.sampleCount, false, false,
                   /*avoidReallocating=*/true);
    channelMap.copyInput(block, buffer);
    processor.processBlock(buffer, midi);
    channelMap.copyOutput(buffer, block);
    midi.clear();
}

} // namespace octadrift
