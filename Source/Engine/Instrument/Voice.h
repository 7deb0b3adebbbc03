#pragma once

#include "Dsp/Envelope.h"
#include "Engine/Instrument/VoiceExpression.h"
#include "Engine/Instrument/VoiceOscillators.h"
#include "Engine/Instrument/VoiceResonator.h"
#include "Engine/Modulation/LaneBank.h"
#include "Engine/Particles/ParticleSource.h"
#include "Engine/Rack/FilterStage.h"
#include "Engine/Rack/GainStage.h"

namespace octadrift {

/// The shared state that every voice reads during a control block.
struct VoiceContext {
    const ControlBlock& controlBlock;
    const Routing& routing;
    const LaneGraph& graph;
    const TriggerQueue& triggers;
    const ModulationSources& sources;
    const HeldKeys& keys;
    const FilterMix& response;
    SharedOscillatorState& oscillatorState;
    const PartialDrift& partialDrift;
};

/// What keeps a voice from its release.
enum class HoldState : std::uint8_t { key, pedal, none };

/// One note. Its modulators (expression, lanes and Env) control its audio sources, whose sum passes through
/// its stages: the resonator, the filter, the level and pan, and the amplitude envelope.
class Voice {
public:
    struct StartOptions {
        Note note;
        float startPitch; ///< The glide's origin, as a note number.
        NoteClock clock;  ///< At the start of the control block.
        int delaySamples; ///< From the start of the control block to the note.
        int minGateSamples;
    };

    void start(const StartOptions& options, const HeldKeys& keys, const ParameterValues& values);
    /// Glides to `note`, whose key is down, without retriggering the envelopes.
    void glideTo(const Note& note);
    /// `HoldState::none` releases the envelopes.
    void setHold(HoldState state);

    /// Renders one control block up to the filter's input.
    void render(const VoiceContext& context);
    /// Filters the rendered audio of up to `Filter::maxBatchSize` voices, and adds it to `mix`.
    static void filterAndMix(std::span<Voice* const> voices, const FilterMix& response, StereoSpan mix,
                             int count);
    /// Adds a stolen voice's fade-out to the `length` samples after the last control block, and stops the
    /// voice.
    void renderFadeOut(const FilterMix& response, ControlBlock controlBlock, StereoSpan out, int length);

    [[nodiscard]] bool isActive() const { return !ampEnvelope.isFinished(); }
    [[nodiscard]] HoldState getHold() const { return hold; }
    [[nodiscard]] bool isInMinimumGate() const { return ampEnvelope.isInMinimumGate(); }
    [[nodiscard]] const Note& getNote() const { return currentNote; }
    [[nodiscard]] float getPitch() const { return glidePitch; }
    [[nodiscard]] bool hasRendered() const { return !isStarting; }
    [[nodiscard]] double getEvolveRows(int oscillator) const { return oscillators.getEvolveRows(oscillator); }
    [[nodiscard]] const LanePlayer& getLanePlayer(int index) const { return lanes[index]; }
    [[nodiscard]] float getEnvelopeLevel() const { return ampEnvelope.getValue(); }
    /// Writes this note's envelope, velocity, key and controller values to `sources`.
    void writeSources(ModulationSources& sources) const;

    // VoiceMixer maintains these two, and `start` resets them.
    /// The samples already rendered into the next control block, after a jump truncated the previous one.
    int leadSamples = 0;
    /// True if the voice started before the lanes' crossfade, and so reads the crossfaded lane values.
    bool usesLaneFade = false;

private:
    void advanceModulators(const VoiceContext& context, ModulationSources& sources);
    void advanceGlide(float glideSeconds, const ControlBlock& controlBlock);
    void advanceAudioSources(const VoiceContext& context, const ModulatedValues& values);
    void advanceParticles(const AudioSourceContext& context);
    void advanceStages(const VoiceContext& context, const ModulationSources& sources,
                       const ModulatedValues& values);
    /// Replaces `audio` with the sum of the audio sources, through the resonator.
    void renderAudioSources(int count);
    [[nodiscard]] StereoSpan getChannels() { return {audio[0].data(), isStereo ? audio[1].data() : nullptr}; }
    void addToMix(StereoSpan mix, int count) const;

    Note currentNote;
    NoteClock clock;
    HoldState hold = HoldState::none;
    int startDelaySamples = 0;
    int previousSampleCount = 0;
    bool isStarting = false;
    bool isStereo = false;
    float glidePitch = middleC; ///< The pitch before bend, as a note number.
    float glideSemitones = 0.0F;
    float previousKeytrackOctaves = 0.0F;
    StereoBuffer audio{};

    // The modulators.
    VoiceExpression expression;
    Envelope modEnvelope;
    Signal envSignal;
    LaneBank lanes;

    // The audio sources.
    VoiceOscillators oscillators;
    ParticleSource particles;

    // The stages, in signal order.
    VoiceResonator resonator;
    FilterStage filterStage;
    GainStage gainStage;
    Envelope ampEnvelope;
    Signal ampSignal;
};

} // namespace octadrift
