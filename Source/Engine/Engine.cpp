#include "Engine/Engine.h"

#include "Engine/Effect/Effect.h"
#include "Engine/Instrument/Instrument.h"
#include "Engine/Notes/MidiDecoder.h"

#include <cassert>

namespace octadrift {

Engine::Engine(Product product) : modulation(product) {
    if (product == Product::fx) {
        audioPath = std::make_unique<Effect>(modulation, rack);
        return;
    }
    auto instrument = std::make_unique<Instrument>(modulation, notes.getKeys(), rack);
    notes.setListener(instrument->getNoteListener());
    audioPath = std::move(instrument);
}

void Engine::prepare(double sampleRate) {
    modulation.prepare(sampleRate);
    rack.prepare(modulation.getControlBlock().sampleRate);
    audioPath->prepare(modulation.getControlBlock().sampleRate);
    reset(ResetScope::playbackAndInput);
}

void Engine::reset(ResetScope scope) {
    if (scope == ResetScope::playbackAndInput) {
        notes.resetControllers();
        slot.clearDelays();
    }
    modulation.restart();
    notes.restart();
    tailFade = {};
    rack.clear();
    audioPath->reset(scope);
}

void Engine::stopAllSound() {
    fadeOutTails();
    notes.stopAllNotes();
    slot.midi.releaseAll();
}

void Engine::fadeOutTails() {
    if (getTailSeconds() > 0.0)
        tailFade.start();
}

void Engine::beginBlock() {
    modulation.beginBlock();
    forwardedNoteCount = forwardedCcCount = 0;
}

bool Engine::dispatchMessage(MidiMessage message, const std::optional<NoteEvent>& event) {
    if (event && notes.isPanic(*event))
        fadeOutTails();
    if (event && notes.handleEvent(*event, message.isNoteOn() ? getLatencySamples() : 0))
        return true;
    if (!slot.isEmpty())
        slot.midi.addInput(message, getLatencySamples());
    return false;
}

void Engine::startNote(const Note& note) {
    const auto velocity = static_cast<int>(std::clamp(std::lround(127.0F * note.velocity), 1L, 127L));
    dispatchMessage(MidiMessage::build(MidiMessage::noteOn, note.key.channel, note.key.number, velocity),
                    NoteEvent::makeNoteOn(note));
}

bool Engine::handleMidi(MidiMessage message) {
    return dispatchMessage(message, decodeEvent(message));
}

void Engine::forwardGeneratedMidi() {
    for (const TimedMidi& event : getCcMessages().subspan(forwardedCcCount))
        slot.midi.addGenerated(event.message);
    for (const TimedMidi& event : getNoteMessages().subspan(forwardedNoteCount))
        slot.midi.addGenerated(event.message);
    forwardedCcCount = getCcMessages().size();
    forwardedNoteCount = getNoteMessages().size();
}

void Engine::render(const AudioBlock& block, int startSample, int endSample) {
    assert(startSample >= 0 && (startSample >= endSample || block.main[0] != nullptr));
    if (startSample < endSample)
        notes.handleTransportChanges();
    while (startSample < endSample) {
        const int samplesUntilNote = notes.dispatchMelody(startSample);
        if (modulation.getRemainingSampleCount() == 0)
            startControlBlock(block, startSample);
        const int count =
            std::min({endSample - startSample, modulation.getRemainingSampleCount(), samplesUntilNote});

        const int offset = modulation.getControlBlockOffset();
        if (!slot.isEmpty())
            forwardGeneratedMidi();
        audioPath->render(block, startSample, count);
        modulation.finishSamples(block, startSample, count);
        if (slot.isDelaying())
            slot.delayCv(block, startSample, offset, count);
        startSample += count;
    }
}

void Engine::startControlBlock(const AudioBlock& block, int sample) {
    modulation.startControlBlock();
    advanceBypass();
    if (!modulation.hasFrozenSources())
        audioPath->updateSources();
    // The context copies the note clock, which `advanceLanes` moves to the next control block.
    const ModuleContext context{modulation.getLaneContext(), modulation.sources, block.isMono(),
                                tailFade.getGain()};
    modulation.advanceLanes(sample);
    audioPath->beginControlBlock(context, bypass);
}

void Engine::advanceBypass() {
    const ControlBlock& controlBlock = modulation.getControlBlock();
    const float target = modulation.getRouting().getValues()[Param::bypass];
    if (controlBlock.isFirst)
        bypass.jumpTo(target);
    else if (!bypass.isSettledAt(target))
        bypass.advanceTowards(target, controlBlock.smoothingRate);

    constexpr float fullBypassThreshold = 0.999F;
    tailFade.advance(controlBlock, bypass.getValue() > fullBypassThreshold);
}

void Engine::fillSnapshot(Snapshot& snapshot) const {
    modulation.fillSnapshot(snapshot);
    snapshot.chord = MelodyPlayer::getChord(notes.getKeys());
    audioPath->fillSnapshot(snapshot);
}

} // namespace octadrift
