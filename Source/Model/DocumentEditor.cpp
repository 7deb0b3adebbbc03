#include "Model/DocumentEditor.h"

#include "Model/ErrorMessages.h"
#include "Model/RouteAmount.h"
#include "Model/SectionEdits.h"
#include "Model/SongSettings.h"

#include <cassert>
#include <utility>

namespace octadrift {

namespace {

/// Pin sync overrides Pin rate, so a user who sets Pin rate expects Pin sync to be off.
void disableOverridingSync(ParameterValues& values, Param editedId) {
    const Source owner = getAffectedSource(editedId);
    if (isLane(owner) && editedId == getLaneParam(toIndex(owner), LaneKey::pinRate) &&
        values[editedId] > 0.0F)
        values[getLaneParam(toIndex(owner), LaneKey::pinSync)] = 0.0F;
}

} // namespace

DocumentEditor::DocumentEditor(DocumentStore& documentStore, History& undoHistory, Callbacks editorCallbacks)
    : store(documentStore), history(undoHistory), callbacks(std::move(editorCallbacks)) {
    assert(callbacks.onStateChange && callbacks.onError && callbacks.getSongSeconds);
}

Document DocumentEditor::readDocument() const {
    store.capturePluginState();
    return store.getDocument();
}

void DocumentEditor::beginGesture(Param id) {
    endGesture();
    runAndReportErrors([&] {
        gestureStartState = store.getEditState();
        gestureParameter = id;
        gestureValue = gestureStartState.patch.values[id];
        store.beginAutomationGesture(id);
    });
}

void DocumentEditor::setGestureValue(float value) {
    if (!gestureParameter)
        return;
    runAndReportErrors([this, value, id = *gestureParameter] {
        store.setValue(id, value);
        const float previousValue = std::exchange(gestureValue, store.getValue(id));
        if (std::ranges::none_of(gestureStartState.links, &LaneLink::isLinked))
            return;
        EditState previous = gestureStartState;
        previous.patch.values[id] = previousValue;
        EditState edited = previous;
        edited.patch.values[id] = gestureValue;
        publishEdit(previous, edited);
    });
}

void DocumentEditor::editInGesture(const std::function<void(Patch&)>& change) {
    runAndReportErrors([&] {
        if (!gestureEditState) {
            endGesture();
            gestureStartState = store.getEditState();
            gestureEditState = gestureStartState;
        }
        const EditState previous = *gestureEditState;
        EditState edited = gestureStartState;
        change(edited.patch);
        pruneUnreadFields(edited);
        gestureEditState = edited;
        // A host in touch mode would return to its automation between two steps with gestures of their own.
        forEachChange(previous.patch.values, edited.patch.values, [this](Param id) {
            if (editedParameters.insert(id).second)
                store.beginAutomationGesture(id);
        });
        store.changeState(previous, edited);
        publishEdit(previous, edited);
        callbacks.onStateChange(previous, edited);
    });
}

void DocumentEditor::endGesture() {
    runAndReportErrors([this] {
        for (const Param id : std::exchange(editedParameters, {}))
            store.endAutomationGesture(id);
        if (gestureEditState)
            history.recordStep(gestureStartState, *gestureEditState);
        gestureEditState.reset();
        if (gestureParameter)
            endParameterGesture(*gestureParameter);
    });
}

void DocumentEditor::endParameterGesture(Param id) {
    gestureParameter.reset();
    store.endAutomationGesture(id);
    EditState stored = gestureStartState;
    stored.patch.values[id] = gestureValue;
    EditState edited = stored;
    if (gestureValue != gestureStartState.patch.values[id])
        disableOverridingSync(edited.patch.values, id);

    updateLoopTempos(gestureStartState.patch, edited.patch);
    pruneUnreadFields(edited);
    history.recordStep(gestureStartState, edited);
    if (edited != stored)
        applyState(stored, edited);
}

bool DocumentEditor::editPatch(const std::function<void(Patch&)>& change) {
    return editState([&](EditState& state) {
        const Patch previous = state.patch;
        change(state.patch);
        updateLoopTempos(previous, state.patch);
        pruneUnreadFields(state);
    });
}

void DocumentEditor::setParameter(Param id, float value) {
    editPatch([id, value](Patch& patch) {
        patch.values[id] = patch.getTable()[id].constrain(value);
        disableOverridingSync(patch.values, id);
    });
}

void DocumentEditor::addRoute(Route route) {
    editPatch([route](Patch& patch) { addAudibleRoute(patch, route); });
}

void DocumentEditor::removeRoute(int slot) {
    editPatch([slot](Patch& patch) { patch.disconnectRoute(slot); });
}

void DocumentEditor::setMacroName(int macro, const std::string& name) {
    assert(macro >= 0 && macro < macroCount);
    editState([&](EditState& state) { state.info.macroNames[macro] = name; });
}

void DocumentEditor::swapSections(Section a, Section b) {
    editState([&](EditState& state) {
        octadrift::swapSections(state.patch, a, b);
        if (isLane(getInfo(a).affectedSource))
            std::swap(state.links[toIndex(getInfo(a).affectedSource)],
                      state.links[toIndex(getInfo(b).affectedSource)]);
        pruneUnreadFields(state);
    });
}

bool DocumentEditor::setLink(int lane, const LaneLink& link, const LaneFields& fields,
                             const std::set<int>& usedVariants) {
    return editState([&](EditState& state) {
        if (link.isLinked())
            link.requireValid();
        state.links[lane] = link;
        applyLaneFields(state.patch, lane, fields);
        float& variant = state.patch.values[getLaneParam(lane, LaneKey::variant)];
        while (usedVariants.contains(static_cast<int>(variant)))
            variant = static_cast<float>((static_cast<int>(variant) + 1) % seedCount);
        pruneUnreadFields(state);
    });
}

bool DocumentEditor::editSlot(const std::function<void(Patch&, PresetInfo&)>& change) {
    return editState([&](EditState& state) {
        change(state.patch, state.info);
        pruneUnreadFields(state);
    });
}

void DocumentEditor::switchVersion() {
    editState([this](EditState& state) {
        store.capturePluginState();
        state.switchVersion();
    });
}

void DocumentEditor::copyToOtherVersion() {
    editState([this](EditState& state) {
        store.capturePluginState();
        state.copyToOtherVersion();
    });
}

void DocumentEditor::loadPreset(const Document& preset) {
    ++presetLoadCount;
    editState([&preset](EditState& state) {
        requireProduct(preset, state.patch.product);
        applyPreset(state, preset);
        state.links = {};
    });
}

bool DocumentEditor::setTuning(const ScalaTuning& tuning) {
    return editState([&tuning](EditState& state) { setSongTuning(state, tuning); });
}

void DocumentEditor::markSaved(const PresetInfo& savedInfo) {
    endGesture();
    const EditState previous = store.getEditState();
    EditState saved = previous;
    saved.markSaved(savedInfo);
    history.markSaved(saved);
    store.changeState(previous, saved);
}

void DocumentEditor::renamePreset(const std::string& oldName, const std::string& newName) {
    endGesture();
    const EditState previous = store.getEditState();
    EditState renamed = previous;
    renamed.renamePreset(oldName, newName);
    history.renamePreset(oldName, newName);
    store.changeState(previous, renamed);
}

void DocumentEditor::undo() {
    endGesture();
    if (!history.canUndo())
        return;
    runAndReportErrors([this] {
        const EditState current = store.getEditState();
        applyState(current, history.undo(current));
    });
}

void DocumentEditor::redo() {
    endGesture();
    if (!history.canRedo())
        return;
    runAndReportErrors([this] {
        const EditState current = store.getEditState();
        applyState(current, history.redo(current));
    });
}

bool DocumentEditor::runAndReportErrors(const std::function<void()>& action) const {
    try {
        action();
        return true;
    } catch (...) {
        callbacks.onError(describeCurrentException());
        return false;
    }
}

bool DocumentEditor::editState(const std::function<void(EditState&)>& change) {
    endGesture();
    return runAndReportErrors([&] {
        const EditState previous = store.getEditState();
        EditState edited = previous;
        change(edited);
        history.recordStep(previous, edited);
        applyState(previous, edited);
    });
}

void DocumentEditor::applyState(const EditState& from, const EditState& to) {
    runAndReportErrors([&] {
        store.changeStateInGestures(from, to);
        publishEdit(from, to);
    });
    callbacks.onStateChange(from, to);
}

void DocumentEditor::publishEdit(const EditState& from, const EditState& to) {
    // A preset, a join, a swap and a switch between A and B replace a lane without editing it.
    if (from.versions.isBActive != to.versions.isBActive)
        return;
    for (int lane = 0; lane < laneCount; ++lane)
        if (to.links[lane].isLinked() && to.links[lane] == from.links[lane])
            store.publishLaneEdit(lane, findChangedFields(from.patch, to.patch, lane));
}

void DocumentEditor::updateLoopTempos(const Patch& previous, Patch& edited) const {
    for (int lane = 0; lane < laneCount; ++lane) {
        const auto getValue = [&](LaneKey key) { return edited.values[getLaneParam(lane, key)]; };
        const auto hasChanged = [&](LaneKey key) {
            return previous.values[getLaneParam(lane, key)] != getValue(key);
        };
        const bool isLoopInHertz = getValue(LaneKey::loop) > 0.0F && getValue(LaneKey::sync) == 0.0F;
        const bool hasLoopChanged =
            hasChanged(LaneKey::loop) || hasChanged(LaneKey::loopStart) || hasChanged(LaneKey::sync);
        if (!isLoopInHertz || !hasLoopChanged)
            continue;
        const double startBeat = getValue(LaneKey::loopStart);
        const double startSeconds = callbacks.getSongSeconds(startBeat).value_or(0.0);
        const ParameterSpec& tempoSpec = edited.getTable()[getLaneParam(lane, LaneKey::loopTempo)];
        if (startSeconds > 0.0)
            edited.values[tempoSpec.id] =
                tempoSpec.constrain(static_cast<float>(60.0 * startBeat / startSeconds));
    }
}

void DocumentEditor::pruneUnreadFields(EditState& state) const {
    if (!state.info.unreadFields.empty())
        state.info.unreadFields =
            getPreservedFields({state.patch, state.info, store.getDocument().workspace});
}

} // namespace octadrift
