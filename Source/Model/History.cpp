#include "Model/History.h"

#include "Model/SongSettings.h"

namespace octadrift {
namespace {

constexpr std::size_t maxUndoStepCount = 500;

EditState applyStep(const EditState& current, const EditState& from, const EditState& to) {
    EditState result = current;
    applyMpeSetupChange(result, from, to);
    forEachChange(from.patch.values, to.patch.values, [&](Param id) {
        if (!isMpeSetupParam(id))
            result.patch.values[id] = to.patch.values[id];
    });
    result.patch.routes = to.patch.routes;
    result.patch.mutedRoutes = to.patch.mutedRoutes;
    // A link may have changed the pins of the other lanes since the step.
    for (int lane = 0; lane < laneCount; ++lane)
        if (!std::ranges::equal(from.patch.pins[lane], to.patch.pins[lane]))
            result.patch.pins.setLanePins(lane, to.patch.pins.copyLanePins(lane));
    result.links = to.links;
    result.patch.order = to.patch.order;

    result.overrides.songTuning = to.overrides.songTuning;
    if (from.versions != to.versions)
        result.versions = to.versions;
    if (from.info != to.info || from.baseline != to.baseline) {
        result.info = to.info;
        result.baseline = to.baseline;
    }
    updateKeyPitches(result.patch, result.info);
    result.patch.mappingKeys = computeMappingKeys(result.info.plugin);
    return result;
}

bool isSamePreset(const EditState& first, const EditState& second) {
    return first.info.name == second.info.name && first.baseline == second.baseline &&
           first.versions.isBActive == second.versions.isBActive;
}

void copyPresetIdentity(const EditState& saved, EditState& target) {
    target.markSaved(saved.info);
    target.baseline = saved.baseline;
}

} // namespace

void History::recordStep(const EditState& stateBefore, const EditState& stateAfter) {
    if (stateBefore == stateAfter)
        return;
    steps.resize(appliedCount);
    steps.push_back({stateBefore, stateAfter});
    if (steps.size() > maxUndoStepCount)
        removeOneStep();
    appliedCount = steps.size();
}

void History::removeOneStep() {
    // Merge a step between two unedited presets first, so that browsing many presets does not evict the
    // unsaved edits before them.
    const auto mergeable =
        std::adjacent_find(steps.begin(), steps.end(), [&](const Step& step, const Step& next) {
            return step.stateAfter == next.stateBefore && !next.stateBefore.isEdited() &&
                   !next.stateAfter.isEdited() && next.stateBefore.versions == next.stateAfter.versions;
        });
    if (mergeable == steps.end())
        return steps.pop_front();
    mergeable->stateAfter = std::next(mergeable)->stateAfter;
    steps.erase(std::next(mergeable));
}

void History::markSaved(const EditState& saved) {
    // `innerState` is the side of a step nearer to the current state. Returns false at a step that loads
    // another preset or version, whose `outerState` keeps its identity.
    const auto updateStep = [&saved](EditState& innerState, EditState& outerState) {
        const bool hasSamePreset = isSamePreset(innerState, outerState);
        copyPresetIdentity(saved, innerState);
        if (hasSamePreset)
            copyPresetIdentity(saved, outerState);
        else if (innerState.versions.isBActive != outerState.versions.isBActive &&
                 !outerState.versions.inactiveDocument.empty())
            outerState.versions.inactiveDocument = innerState.serialiseVersion();
        return hasSamePreset;
    };
    for (std::size_t index = appliedCount; index < steps.size(); ++index)
        if (!updateStep(steps[index].stateBefore, steps[index].stateAfter))
            break;
    for (std::size_t count = appliedCount; count > 0; --count)
        if (!updateStep(steps[count - 1].stateAfter, steps[count - 1].stateBefore))
            break;
}

void History::renamePreset(const std::string& oldName, const std::string& newName) {
    for (Step& step : steps) {
        step.stateBefore.renamePreset(oldName, newName);
        step.stateAfter.renamePreset(oldName, newName);
    }
}

void History::clearIfRestored(int restoreCount) {
    if (restoreCount == lastRestoreCount)
        return;
    lastRestoreCount = restoreCount;
    steps.clear();
    appliedCount = 0;
}

EditState History::undo(const EditState& current) {
    const Step& step = steps[--appliedCount];
    return applyStep(current, step.stateAfter, step.stateBefore);
}

EditState History::redo(const EditState& current) {
    const Step& step = steps[appliedCount++];
    return applyStep(current, step.stateBefore, step.stateAfter);
}

} // namespace octadrift
