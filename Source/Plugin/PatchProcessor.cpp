#include "Plugin/PatchProcessor.h"

#include "Engine/Effect/Wobble.h"
#include "Model/ErrorMessages.h"
#include "Model/SongSettings.h"

#include "Plugin/ParameterTree.h"
#include "Presets/FactoryPresets.h"

namespace octadrift {

PatchProcessor::PatchProcessor(Product product, const BusesProperties& buses)
    : AudioProcessor(buses), sharedPatch(Patch::createInit(product)), pluginLoader([this] {
          const std::scoped_lock lock(documentLock);
          return std::pair(sharedPatch.load(), presetInfo.plugin);
      }),
      productType(product), baseline(Baseline{sharedPatch.load(), {}}) {
    setParameterTree(buildParameterTree(getParameterTable(), sharedPatch, wrapperType));
}

HostParameter& PatchProcessor::getHostParameter(Param id) const {
    return dynamic_cast<HostParameter&>(*getParameters()[getParameterTable().getHostIndex(id)]);
}

EditState PatchProcessor::readEditState() const {
    return {sharedPatch.load(), presetInfo, baseline, workspace.versions, overrides, workspace.links};
}

EditState PatchProcessor::getEditState() const {
    const std::scoped_lock lock(documentLock);
    return readEditState();
}

Document PatchProcessor::getDocument() const {
    const std::scoped_lock lock(documentLock);
    Document document = readEditState().toDocument(workspace);
    document.workspace.learnedControllers = midiLearn.getMappings();
    return document;
}

void PatchProcessor::setValue(Param id, float value) {
    sharedPatch.setValue(id, getParameterTable()[id].constrain(value));
    getHostParameter(id).notifyHost();
    if (id == Param::wobble)
        updateLatency();
}

void PatchProcessor::notifyValueChanges(const ParameterValues& from, const ParameterValues& to) {
    forEachChange(from, to, [this](Param id) { getHostParameter(id).notifyHost(); });
    updateLatency();
}

void PatchProcessor::setPatch(const Patch& next) {
    Patch previous;
    {
        const std::scoped_lock lock(documentLock);
        previous = sharedPatch.load();
        sharedPatch.store(next, previous);
    }
    notifyValueChanges(previous.values, next.values);
    previous.values = next.values;
    if (previous != next)
        notifyNonParameterChange();
}

void PatchProcessor::storePatch(Patch next, const Patch& previous) {
    if (presetInfo.tuning != parsedTuning) {
        keyPitches = presetInfo.tuning.computeKeyPitches();
        parsedTuning = presetInfo.tuning;
    }
    next.tuning = keyPitches;
    next.mappingKeys = computeMappingKeys(presetInfo.plugin);
    sharedPatch.store(next, previous);
}

void PatchProcessor::changeState(const EditState& from, const EditState& to) {
    EditState onlyValuesChanged = from;
    onlyValuesChanged.patch.values = to.patch.values;
    const bool changesNonParameterState = onlyValuesChanged != to;
    const bool changesPlugin = !isSameInstance(from.info.plugin, to.info.plugin);
    if (changesPlugin)
        pluginLoader.unload();
    {
        const std::scoped_lock lock(documentLock);

        if (from.info != to.info || from.baseline != to.baseline) {
            presetInfo = to.info;
            baseline = to.baseline;
        }
        storePatch(to.patch, from.patch);
        if (from.versions != to.versions)
            workspace.versions = to.versions;
        if (from.links != to.links)
            workspace.links = to.links;
        if (from.overrides != to.overrides)
            overrides = to.overrides;
        if (changesNonParameterState)
            rejectedState.reset();
    }
    if (changesPlugin)
        pluginLoader.load(/*searchTimeout=*/{});
    notifyValueChanges(from.patch.values, to.patch.values);
    if (changesNonParameterState)
        notifyNonParameterChange();
}

void PatchProcessor::publishLaneEdit(int lane, const LaneFields& fields) {
    linkSynchroniser.updateMemberships(documentRevision);
    linkSynchroniser.queueEdit(lane, fields);
}

void PatchProcessor::assignMpeSetupToSong() {
    {
        const std::scoped_lock lock(documentLock);
        if (overrides.values.erase(Param::mpe) == 0)
            return;
    }
    notifyNonParameterChange();
}

void PatchProcessor::setEditorLayout(float scale, std::optional<float> width, std::optional<float> height) {
    const std::scoped_lock lock(documentLock);
    workspace.editorScale = scale;
    workspace.editorWidth = width;
    workspace.editorHeight = height;
}

void PatchProcessor::setSelectedSource(const std::string& source) {
    const std::scoped_lock lock(documentLock);
    workspace.selectedSourceKey = source;
}

void PatchProcessor::setVarySettings(const VarySettings& settings) {
    const std::scoped_lock lock(documentLock);
    workspace.vary = settings;
    ++documentRevision;
}

void PatchProcessor::notifyNonParameterChange() {
    {
        const std::scoped_lock lock(documentLock);
        rejectedState.reset();
    }
    ++documentRevision;
    // Before JUCE 9.0.7 the AU wrapper ignores nonParameterStateChanged, and the song would close unsaved.
    updateHostDisplay(ChangeDetails().withNonParameterStateChanged(true).withProgramChanged(
        wrapperType == wrapperType_AudioUnit));
}

void PatchProcessor::loadDocument(const Document& document) {
    requireProduct(document, productType);
    Document resolved = document;
    if (!document.workspace.overrides && hasTuningOrMpeSetup(document.patch))
        resolved.workspace.overrides = inferOverrides(document, getFactoryPresets(productType));
    const EditState next = EditState::fromDocument(resolved);
    const bool changesPlugin = !isSameInstance(getEditState().info.plugin, next.info.plugin);
    if (changesPlugin)
        pluginLoader.unload();
    Patch previous;
    {
        const std::scoped_lock lock(documentLock);
        previous = sharedPatch.load();
        presetInfo = next.info;
        storePatch(next.patch, previous);
        baseline = next.baseline;
        overrides = next.overrides;
        rejectedState.reset();
        workspace = document.workspace;
        midiLearn.setMappings(document.workspace.learnedControllers);
    }
    // A host may read the latency as soon as it has restored the state.
    if (changesPlugin)
        pluginLoader.load(/*searchTimeout=*/std::chrono::seconds(5));
    notifyValueChanges(previous.values, next.patch.values);
    ++documentRevision;
}

void PatchProcessor::loadHostPreset(const Document& preset) {
    EditState state = getEditState();
    applyPreset(state, preset);
    state.links = {};
    loadDocument(state.toDocument(getDocument().workspace));
}

std::optional<PatchProcessor::RejectedState> PatchProcessor::getRejectedState() const {
    const std::scoped_lock lock(documentLock);
    if (!rejectedState || readEditState().isEditedSince(rejectedState->baseline))
        return std::nullopt;
    return rejectedState;
}

std::string PatchProcessor::serialiseState() const {
    const std::optional<RejectedState> rejected = getRejectedState();
    return rejected ? rejected->bytes : writeDocument(getDocument());
}

void PatchProcessor::getStateInformation(juce::MemoryBlock& destination) try {
    capturePluginState();
    const std::string text = serialiseState();
    destination.replaceAll(text.data(), text.size());
} catch (...) {
    storeCurrentException();
}

void PatchProcessor::setStateInformation(const void* data, int size) try {
    if (size <= 0)
        return;
    const std::string_view bytes(static_cast<const char*>(data), static_cast<std::size_t>(size));
    try {
        if (const Document document = parseStateDocument(bytes, productType); document.workspace.isPreset)
            loadHostPreset(document);
        else
            loadDocument(document);
        ++restoreCount;
    } catch (...) {
        const std::scoped_lock lock(documentLock);
        rejectedState = {std::string(bytes),
                         describeCurrentException(),
                         {sharedPatch.load(), presetInfo.macroNames, presetInfo.plugin}};
        ++documentRevision;
    }
} catch (...) {
    storeCurrentException();
}

std::vector<std::string> PatchProcessor::listStateErrors() const {
    if (const std::optional<RejectedState> rejected = getRejectedState())
        return {"the saved state was not loaded: " + rejected->reason};
    std::vector<std::string> reasons;
    for (const UnreadField& field : getPreservedFields(getDocument()))
        if (reasons.empty() || reasons.back() != field.reason)
            reasons.push_back(field.reason);
    return reasons;
}

void PatchProcessor::storeCurrentException() {
    const std::scoped_lock lock(documentLock);
    pendingError = describeCurrentException();
}

std::optional<std::string> PatchProcessor::consumeError() {
    const std::scoped_lock lock(documentLock);
    return std::exchange(pendingError, std::nullopt);
}

void PatchProcessor::updateLatency() {
    const std::scoped_lock lock(latencyLock);
    reportedHostedLatency = pluginLoader.getLatencySamples();
    setLatencySamples(Wobble::computeLatencySamples(preparedSampleRate, getValue(Param::wobble) > 0.0F) +
                      reportedHostedLatency);
}

void PatchProcessor::applyHostedEdits(PluginInstance& instance) {
    bool hasStateChange = instance.consumeStateChange();
    for (const auto& [parameter, hasChangedValue] : instance.getParameters().pollTouches()) {
        const MappingKeys keys = getPatch().mappingKeys;
        const auto mapping = static_cast<int>(std::ranges::find(keys, parameter->key) - keys.begin());
        const bool isMapped = mapping < mappingCount;
        if (isMapped && hasChangedValue)
            midiLearn.setParameter(getMappedParam(mapping), parameter->getPosition(), sharedPatch);
        hasStateChange = hasStateChange || (hasChangedValue && !isMapped);
        // A gesture alone on a mapped parameter may be part of an echo.
        if (touchedKey == 0 && (hasChangedValue || !isMapped))
            touchedKey = parameter->key;
    }
    if (hasStateChange)
        notifyNonParameterChange();
}

void PatchProcessor::flushHostNotifications() {
    pluginLoader.poll();
    if (PluginInstance* instance = pluginLoader.getInstance())
        applyHostedEdits(*instance);
    updateLatency();
    if (hasMpeConfiguration.exchange(false))
        assignMpeSetupToSong();
    if (midiLearn.consumeMappingChange())
        notifyNonParameterChange();
    controllerGestures.notifyHost(midiLearn, getParameterTable(), *this);
    linkSynchroniser.updateMemberships(documentRevision);
    linkSynchroniser.exchangeEdits(isNonRealtime());
}

} // namespace octadrift
