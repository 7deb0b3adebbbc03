#include "Engine/Modulation/LanePlayer.h"

namespace octadrift {

void LanePlayer::stop() {
    if (isRunning())
        trigger.reset();
    index = -1;
}

bool LanePlayer::beginControlBlock(int laneIndex, const LaneContext& context,
                                   const ModulationSources& sources, bool shouldFade) {
    const ParameterValues& values = context.routing.getValues();
    const auto requestedMode = values.as<LaneMode>(getLaneParam(laneIndex, LaneKey::mode));
    const bool isNewNote = requestedMode == LaneMode::note && context.clocks.note.isNew;
    const bool wasRunning = isRunning();
    const bool continuesSharedLane =
        !wasRunning && requestedMode == LaneMode::note && !isNewNote && !context.controlBlock.isFirst;
    bool needsRestart = isNewNote;
    if (index != laneIndex || mode != requestedMode ||
        pinRevision != context.routing.getPinRevision(laneIndex)) {
        index = laneIndex;
        mode = requestedMode;
        pinRevision = context.routing.getPinRevision(laneIndex);
        needsRestart = true;
    }

    const auto triggerMode = values.as<TriggerMode>(getLaneParam(index, LaneKey::trigger));
    needsRestart |= context.controlBlock.hasJumped &&
                    (mode == LaneMode::song ||
                     (triggerMode == TriggerMode::off && !context.routing.getPatch().pins[index].empty()));
    startSeconds = context.clocks.getPosition(mode).seconds;
    // A voice that has rendered ahead skips the control block of a transport jump. It must restart
    // instead of computing every point in between.
    needsRestart |= std::abs(startSeconds - endSeconds) > 0.1;
    if (triggerMode == TriggerMode::off)
        trigger.reset();
    else
        needsRestart |= consumeTrigger(triggerMode, isNewNote || continuesSharedLane, context, sources);

    if (continuesSharedLane)
        lane.setLastValue(sources.current[index]);
    if (needsRestart)
        lane.restart(context.clocks.getPosition(mode), shouldFade && (wasRunning || continuesSharedLane));
    endSeconds = startSeconds + (context.controlBlock.sampleCount - 1) * context.controlBlock.samplePeriod;
    return needsRestart;
}

std::array<const Signal*, 2> LanePlayer::render(const ControlBlock& controlBlock, std::array<Signal, 2>& out,
                                                bool unfaded) const {
    const int right = lane.isStereo() ? 1 : 0;
    for (int channel = 0; channel <= right; ++channel)
        lane.render(startSeconds, controlBlock.samplePeriod, channel, out[channel], controlBlock.sampleCount,
                    unfaded);
    return {&out[0], &out[right]};
}

bool LanePlayer::consumeTrigger(TriggerMode triggerMode, bool isNewNote, const LaneContext& context,
                                const ModulationSources& sources) {
    // In Note mode, the lane's own note is its only trigger.
    std::optional<double> beats;
    if (mode != LaneMode::note)
        beats = context.triggers.getDueBeats(triggerMode);
    else if (isNewNote)
        beats = context.clocks.note.startBeats;
    if (beats) {
        const double secondsAhead = (*beats - context.clocks.free.beats) / context.clocks.free.beatsPerSecond;
        trigger = {*beats,
                   LaneForecast{context.routing, context.graph, context.clocks, sources.current}.computeNoise(
                       index, secondsAhead),
                   context.clocks.free.seconds + secondsAhead};
    }
    return beats.has_value();
}

} // namespace octadrift
