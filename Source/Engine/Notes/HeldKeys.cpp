#include "Engine/Notes/HeldKeys.h"

#include <algorithm>

namespace octadrift {

void HeldKeys::press(Entry entry) {
    ++expressionRevision;
    const MidiKey key = entry.note.key;
    if (const Entry* existing = find(key)) {
        entry.noteOnCount += existing->noteOnCount;
        entry.hasSostenuto = existing->hasSostenuto;
        entries.erase(entries.begin() + (existing - entries.data()));
    } else if (entries.size() == capacity) {
        const auto pedalHeld = std::ranges::find(entries, false, &Entry::isDown);
        entries.erase(pedalHeld != entries.end() ? pedalHeld : entries.begin());
    }
    entries.push_back(entry);
    if (!key.isMelody)
        keyStates[key.getIndex()] = {};
}

void HeldKeys::release(MidiKey key) {
    for (Entry& entry : entries) {
        if (entry.note.key != key || !entry.isDown())
            continue;
        entry.hasNoteOff = true;
        if (entry.noteOnCount == 1)
            markReleased(entry);
        else
            --entry.noteOnCount;
    }
    eraseReleasedKeys();
}

void HeldKeys::releaseAll(std::optional<int> channel) {
    for (Entry& entry : entries)
        if (const MidiKey key = entry.note.key; entry.isDown() && !key.isMelody && key.isOnChannel(channel))
            markReleased(entry);
    eraseReleasedKeys();
}

void HeldKeys::removeAll(std::optional<int> channel) {
    std::erase_if(entries, [channel](const Entry& entry) { return entry.note.key.isOnChannel(channel); });
}

void HeldKeys::applyController(const NoteEvent& event) {
    ++expressionRevision;
    channels.applyEvent(event);
    switch (event.type) {
    case NoteEvent::Type::keyPressure: keyStates[event.key.getIndex()].pressure = event.value; break;
    case NoteEvent::Type::sustain:
        isSustainDown = event.value > 0.0F;
        eraseReleasedKeys();
        break;
    case NoteEvent::Type::sostenuto: setSostenuto(event.value > 0.0F); break;
    case NoteEvent::Type::resetControllers: releasePedals(); break;
    default: break;
    }
}

void HeldKeys::releasePedals() {
    isSustainDown = false;
    isSostenutoDown = false;
    eraseReleasedKeys();
}

void HeldKeys::resetControllers() {
    ++expressionRevision;
    channels = {};
    releasePedals();
}

void HeldKeys::releaseOverlappedKeys() {
    for (Entry& entry : entries) {
        if (entry.isDown() && entry.hasNoteOff && !entry.startedOnJump)
            markReleased(entry);
        entry.noteOnCount = std::min(entry.noteOnCount, 1);
        entry.startedOnJump = false;
        entry.hasNoteOff = false;
    }
    eraseReleasedKeys();
}

bool HeldKeys::assignToArpeggio() {
    bool hasChanged = false;
    for (Entry& entry : entries) {
        if (entry.note.key.isMelody || entry.isArpeggiated)
            continue;
        entry.isArpeggiated = true;
        hasChanged = true;
    }
    return hasChanged;
}

const HeldKeys::Entry* HeldKeys::find(MidiKey key) const {
    const auto found = std::ranges::find(entries, key, [](const Entry& entry) { return entry.note.key; });
    return found != entries.end() ? &*found : nullptr;
}

Expression HeldKeys::getMemberExpression(MidiKey key, const MpeSetup& mpe) const {
    if (mpe.isGlobalChannel(key.channel))
        return {};
    const ChannelControllers::Channel& current = channels[key.channel];
    const ChannelControllers::Channel member =
        key.isMelody ? current : keyStates[key.getIndex()].channelAtRelease.value_or(current);
    return {member.bend * mpe.memberBendRange, 0.0F, member.pressure, member.slide};
}

void HeldKeys::markReleased(Entry& entry) {
    entry.noteOnCount = 0;
    if (const MidiKey key = entry.note.key; !key.isMelody)
        keyStates[key.getIndex()].channelAtRelease = channels[key.channel];
}

void HeldKeys::setSostenuto(bool isDown) {
    // A continuous pedal repeats its value while it is down, and only the first message selects keys.
    if (isDown && !isSostenutoDown)
        for (Entry& entry : entries)
            entry.hasSostenuto = entry.isDown();
    isSostenutoDown = isDown;
    eraseReleasedKeys();
}

void HeldKeys::eraseReleasedKeys() {
    std::erase_if(entries, [this](const Entry& entry) {
        // The pedals latch the arpeggio's chord, so they must not also sustain its notes.
        const bool isPedalHeld =
            !entry.note.sourceKey && (isSustainDown || (isSostenutoDown && entry.hasSostenuto));
        return !entry.isDown() && !isPedalHeld;
    });
}

} // namespace octadrift
