#pragma once

#include "Dsp/EnvelopeFollower.h"
#include "Dsp/OnsetDetector.h"
#include "Engine/AudioPath.h"
#include "Engine/Effect/BandSplitter.h"
#include "Engine/Effect/Bed.h"
#include "Engine/Effect/EffectParticles.h"
#include "Engine/Modulation/ModulationEngine.h"
#include "Engine/Rack/Chain.h"
#include "Engine/Rack/LatencyCompensator.h"
#include "Engine/Rack/Rack.h"

namespace octadrift {

/// The effect: processes its input through the chain, mixes the result with the dry signal, and derives the
/// follower source and hit triggers from the input or the sidechain.
class Effect final : public AudioPath {
public:
    Effect(ModulationEngine& modulationEngine, Rack& sharedRack);

    void prepare(double sampleRate) override;
    void reset(ResetScope scope) override;
    void updateSources() override;
    void beginControlBlock(const ModuleContext& context, const Smoother& bypass) override;
    void render(const AudioBlock& block, int startSample, int count) override;
    [[nodiscard]] double getTailSeconds() const override;
    [[nodiscard]] int getLatencySamples() const override;

private:
    /// The left line of each stereo signal in `compensator`.
    enum Line : std::uint8_t { dryLine = 0, outOfBandLine = 2, sidechainLine = 4, lineCount = 6 };

    /// Treats the input as silent until the follower reads it again.
    void resetFollower();
    void detectHits();
    /// Copies the sidechain before any output overwrites it, and analyses it if the follower reads it.
    void readSidechain(const AudioBlock& block, int startSample, int count);
    /// Passes `samples` to the envelope follower and the onset detector, if they are in use.
    void analyseInput(int channel, const float* samples, int count);
    void processChains(StereoSpan channels, int offset, int count);
    /// Fills `dry` and `outOfBand` with the input, delayed to match `chain`, and analyses the input.
    void prepareParallelSignals(StereoSpan channels, StereoSpan inBand, int offset, int count);
    void mixParallelSignals(StereoSpan audio, int offset, int count);

    ModulationEngine& modulation;
    /// The signal passes through `chain`, `rack`, the dry mix, and `master`, which has the output gain and
    /// the limiter.
    Chain chain, master;
    Rack& rack;
    LatencyCompensator compensator{lineCount}; ///< For the latency of `chain`. The slot has its own.
    int latencySamples = 0;                    ///< In the current control block.

    EnvelopeFollower follower;
    OnsetDetector onsetDetector;
    bool isFollowerInPatch = false;
    bool needsFollower = false;
    bool needsHits = false;
    bool usesSidechain = false;  ///< The follower reads the sidechain.
    bool needsSidechain = false; ///< The follower or a hosted plug-in reads it.

    double silentSeconds = 0.0;
    float previousDryFraction = 0.0F;
    Signal dryFraction;
    std::array<BlockBuffer, 2> dry{}, wet{}, outOfBand{}, sidechain{};
    BandSplitter bandSplitter;

    // `chain` owns these.
    Bed* bed = nullptr;
    EffectParticles* particles = nullptr;
};

} // namespace octadrift
