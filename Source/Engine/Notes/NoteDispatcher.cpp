#include "Engine/Notes/NoteDispatcher.h"

namespace octadrift {

void NoteDispatcher::restart() {
    keys.removeAll();
    wasPlaying = false;
}

void NoteDispatcher::stopAllNotes() {
    modulation.melody.interrupt();
    keys.removeAll();
    keys.resetControllers();
    stopVoices(std::nullopt);
}

bool NoteDispatcher::handleEvent(const NoteEvent& event, int latencySamples) {
    const bool isArpeggioOn = MelodyPlayer::isArpeggioOn(modulation.getPatch().values);
    const bool isConsumed = !midiThru.filterEvent(event, keys, isArpeggioOn);
    switch (event.type) {
    case NoteEvent::Type::noteOn:
        if (!isArpeggioOn) {
            const double latencySeconds = latencySamples * modulation.getControlBlock().samplePeriod;
            modulation.triggers.addTrigger(
                TriggerMode::note, modulation.clock.getFreePosition().offsetBySeconds(latencySeconds).beats);
        }
        pressKey({.note = event.getNote(), .isArpeggiated = isArpeggioOn, .startedOnJump = isOnJump()});
        break;
    case NoteEvent::Type::noteOff: keys.release(event.key); break;
    case NoteEvent::Type::allNotesOff:
    case NoteEvent::Type::allSoundOff: handleChannelMode(event); break;
    default: keys.applyController(event);
    }
    releaseVoices();
    return isConsumed;
}

void NoteDispatcher::pressKey(HeldKeys::Entry entry) {
    const int number = entry.note.key.number;
    const std::optional<float> tunedPitch = modulation.getPatch().getKeyPitch(number);
    if (!tunedPitch)
        return;
    entry.note.pitch += *tunedPitch - static_cast<float>(number);
    keys.press(entry);
    if (entry.isArpeggiated)
        return;
    if (listener != nullptr)
        listener->startNote(entry.note);
    else
        modulation.latestNote.effectPitch = entry.note.pitch;
}

void NoteDispatcher::releaseVoices() {
    if (listener != nullptr)
        listener->releaseVoices();
}

void NoteDispatcher::stopVoices(std::optional<int> channel) {
    if (listener != nullptr)
        listener->stopVoices(channel);
}

bool NoteDispatcher::isGlobalChannel(int channel) const {
    return MpeSetup::fromValues(modulation.getPatch().values).isGlobalChannel(channel);
}

bool NoteDispatcher::isPanic(const NoteEvent& event) const {
    return event.type == NoteEvent::Type::allSoundOff && isGlobalChannel(event.key.channel);
}

void NoteDispatcher::handleChannelMode(const NoteEvent& event) {
    // The effect passes each MIDI channel through separately, so it releases keys per channel.
    const bool endsAllKeys =
        isGlobalChannel(event.key.channel) && getInfo(modulation.getPatch().product).isInstrument;
    const std::optional<int> channel = endsAllKeys ? std::nullopt : std::optional(event.key.channel);
    if (event.type == NoteEvent::Type::allSoundOff) {
        keys.removeAll(channel);
        stopVoices(channel);
        return;
    }
    keys.releaseAll(channel);
    // On a jump, All Notes Off comes from the host, and the jump may have skipped the pedal release.
    if (isOnJump() && wasPlaying)
        keys.releasePedals();
}

bool NoteDispatcher::isOnJump() const {
    return modulation.hasStarted() && modulation.clock.getJumpCount() != lastJumpCount;
}

void NoteDispatcher::handleTransportChanges() {
    const bool hasStopped = wasPlaying && !modulation.clock.isPlaying();
    wasPlaying = modulation.clock.isPlaying();
    const bool hasJumped = isOnJump();
    lastJumpCount = modulation.clock.getJumpCount();
    if (!hasStopped && !hasJumped)
        return;
    keys.releaseOverlappedKeys();
    if (hasStopped)
        keys.releasePedals();
    releaseVoices();
}

int NoteDispatcher::dispatchMelody(int sample) {
    const Patch& patch = modulation.getPatch();
    if (!modulation.melody.hasWork(patch.values))
        return maxControlBlockSize;
    if (MelodyPlayer::isArpeggioOn(patch.values)) {
        if (keys.assignToArpeggio())
            releaseVoices();
        if (getInfo(patch.product).hasAudioInput)
            modulation.melody.sendReleases(midiThru, sample);
    }
    const int samplesUntilNextEvent = modulation.advanceMelody(keys, sample);
    for (const auto& [note, isNoteOn] : modulation.melody.getNoteChanges()) {
        if (isNoteOn) {
            modulation.triggers.addTrigger(TriggerMode::note, modulation.clock.getFreePosition().beats);
            pressKey({note});
        } else {
            keys.release(note.key);
            releaseVoices();
        }
    }
    return samplesUntilNextEvent;
}

} // namespace octadrift
