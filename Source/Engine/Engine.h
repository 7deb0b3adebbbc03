#pragma once

#include "Engine/AudioPath.h"
#include "Engine/Notes/NoteDispatcher.h"
#include "Engine/Rack/MuteFade.h"
#include "Engine/Rack/Rack.h"

#include <memory>

namespace octadrift {

/// One plug-in's sound. It splits each host block into control blocks, and runs its three parts in order: the
/// NoteDispatcher, the ModulationEngine, and the product's AudioPath.
///
/// Only the constructor and `prepare` allocate. One thread at a time may use an engine.
class Engine {
public:
    explicit Engine(Product product);
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    void prepare(double sampleRate);
    /// Clears the state at once, which can click.
    void reset(ResetScope scope);
    /// Fades out every note and tail, and resets the controllers. The clocks and lanes continue.
    void stopAllSound();
    /// See `ModulationEngine::resumeFrom`.
    void resumeFrom(const Snapshot& snapshot) { modulation.resumeFrom(snapshot); }
    TransportClock& getClock() { return modulation.clock; }
    void setPatch(const Patch& patch) { modulation.setPatch(patch); }
    /// Makes the particles repeat with `loop`, so that its crossfade has the same events on both sides.
    void setRenderLoop(const LoopRange& loop) { modulation.setRenderLoop(loop); }

    /// Call once per host block, before the calls of `render` and any MIDI events between them.
    void beginBlock();
    /// Renders the samples [startSample, endSample) of `block`.
    void render(const AudioBlock& block, int startSample, int endSample);
    /// Starts a note whose pitch may lie between keys. A hosted plug-in gets its key.
    void startNote(const Note& note);
    /// Returns true if the arpeggio has consumed the message, which must then not be passed on. A message
    /// that holds no NoteEvent, such as an RPN, goes only to a hosted plug-in.
    bool handleMidi(MidiMessage message);
    /// See `CcOutput::sendAlone`.
    void sendLaneAlone(int lane) { modulation.sendLaneAlone(lane); }
    /// Passes a System Exclusive message to the hosted plug-in.
    void handleSysEx(std::span<const std::uint8_t> message) { slot.addSysEx(message); }
    /// For the thread that owns the hosted plug-in.
    PluginExchange& getPluginExchange() { return slot.getExchange(); }

    /// The CC messages that the lanes generated during the current host block.
    [[nodiscard]] std::span<const TimedMidi> getCcMessages() const { return modulation.getCcMessages(); }
    /// The notes that the melody generated during the current host block.
    [[nodiscard]] std::span<const TimedMidi> getNoteMessages() const {
        return modulation.melody.getMessages();
    }
    [[nodiscard]] const Patch& getPatch() const { return modulation.getPatch(); }
    /// See `AudioPath::getTailSeconds`.
    [[nodiscard]] double getTailSeconds() const { return audioPath->getTailSeconds(); }
    /// The engine's own latency. A hosted plug-in's is added after it.
    [[nodiscard]] int getLatencySamples() const { return audioPath->getLatencySamples(); }
    void fillSnapshot(Snapshot& snapshot) const;

private:
    /// Applies `event`, if there is one, and sends `message` to the hosted plug-in unless the arpeggio
    /// consumes it.
    bool dispatchMessage(MidiMessage message, const std::optional<NoteEvent>& event);
    /// Sends the hosted plug-in the messages that the melody and the lanes have generated since the last
    /// call.
    void forwardGeneratedMidi();
    void startControlBlock(const AudioBlock& block, int sample);
    void advanceBypass();
    void fadeOutTails();

    ModulationEngine modulation;
    NoteDispatcher notes{modulation};
    Rack rack{modulation.clock, modulation.getPatch().product};
    PluginSlot& slot = rack.getSlot();
    std::size_t forwardedNoteCount = 0, forwardedCcCount = 0; ///< Within the host block.
    std::unique_ptr<AudioPath> audioPath;
    Smoother bypass;
    MuteFade tailFade;
};

} // namespace octadrift
