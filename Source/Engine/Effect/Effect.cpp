#include "Engine/Effect/Effect.h"

#include "Engine/Effect/FilterAndLevel.h"
#include "Engine/Effect/Wobble.h"

namespace octadrift {
namespace {

/// The follower reaches 1 on peaks of -6 dBFS.
constexpr float followerScale = 2.0F;
constexpr float inputSilenceThreshold = 1e-5F;
/// The input counts as ended only after this much silence, so that a gap between notes does not end it.
constexpr double maxInputGapSeconds = 0.25;

/// True if a route reads the follower, or if the bed or the particles, which also read it, can be audible.
bool readsFollower(const Routing& routing) {
    return routing.getPatch().values[Param::bedLevel] > silentDecibels ||
           ParticleSource::isEnabled(routing) ||
           std::ranges::any_of(routing.getActiveRoutes(), [](const Routing::ActiveRoute& route) {
               return route.source == Source::follower || route.target == Param::bedLevel;
           });
}

} // namespace

Effect::Effect(ModulationEngine& modulationEngine, Rack& sharedRack)
    : modulation(modulationEngine), rack(sharedRack) {
    chain.addModule<Wobble>(compensator.getStereoHistory(dryLine));
    chain.addModule<FilterAndLevel>();
    bed = &chain.addModule<Bed>();
    particles = &chain.addModule<EffectParticles>();
    rack.getSlot().sidechain = {sidechain[0].data(), sidechain[1].data()};
    addMaster(master);
}

void Effect::prepare(double sampleRate) {
    chain.prepare(sampleRate);
    master.prepare(sampleRate);
    // Wobble reads the dry history up to twice its latency back. No other module of `chain` has a latency.
    compensator.prepare(2 * Wobble::computeLatencySamples(sampleRate));
    onsetDetector.prepare(sampleRate);
}

void Effect::reset(ResetScope scope) {
    if (scope == ResetScope::playbackAndInput)
        compensator.clear();
    chain.clear();
    master.clear();
    resetFollower();
    onsetDetector.clear();
    bandSplitter.clear();
}

void Effect::resetFollower() {
    follower.clear();
    silentSeconds = maxInputGapSeconds;
    bed->hasInput = particles->hasInput = false;
}

double Effect::getTailSeconds() const {
    return bandSplitter.getTailSeconds() +
           (chain.getTailSeconds() + rack.getTailSeconds() + master.getTailSeconds());
}

int Effect::getLatencySamples() const {
    return chain.getLatencySamples(modulation.getPatch().values);
}

void Effect::detectHits() {
    const ControlBlock& controlBlock = modulation.getControlBlock();
    const Routing& routing = modulation.getRouting();
    if (needsHits) {
        const double seconds = controlBlock.getDurationSeconds();
        const float thresholdDb = routing.getModulatedValue(Param::hitThreshold, modulation.sources.current);
        // The detector has analysed the previous control block, so date the hit at the middle of that block.
        if (onsetDetector.advance(std::pow(10.0F, thresholdDb / 20.0F), seconds))
            modulation.triggers.addTrigger(TriggerMode::hit,
                                           controlBlock.free.offsetBySeconds(-0.5 * seconds).beats);
    }
    if (!controlBlock.hasPatchChanged)
        return;
    needsHits = false;
    for (int lane = 0; lane < laneCount; ++lane)
        needsHits |=
            routing.getValues().as<TriggerMode>(getLaneParam(lane, LaneKey::trigger)) == TriggerMode::hit;
    if (!needsHits)
        onsetDetector.clear();
}

void Effect::analyseInput(int channel, const float* samples, int count) {
    if (needsFollower)
        follower.addSamples(samples, count);
    if (needsHits)
        onsetDetector.addSamples(channel, samples, count);
}

void Effect::updateSources() {
    const ControlBlock& controlBlock = modulation.getControlBlock();
    const Routing& routing = modulation.getRouting();
    ModulationSources& sources = modulation.sources;
    detectHits();
    if (controlBlock.hasPatchChanged)
        isFollowerInPatch = readsFollower(routing);
    const bool wasFollowing = needsFollower;
    needsFollower = isFollowerInPatch || bed->isActive();
    if (wasFollowing && !needsFollower)
        resetFollower();
    if (!needsFollower)
        return;

    silentSeconds = follower.getControlBlockPeak() > inputSilenceThreshold
                        ? 0.0
                        : silentSeconds + controlBlock.getDurationSeconds();
    bed->hasInput = particles->hasInput = silentSeconds < maxInputGapSeconds;
    const ModulatedValues values(routing, sources.current);
    const float previousLevel = follower.getValue();
    const float gain = followerScale * std::pow(10.0F, values[Param::followerGain] / 20.0F);
    sources.set(Source::follower, previousLevel,
                follower.advance(gain, values[Param::followerAttack], values[Param::followerRelease],
                                 controlBlock.getDurationSeconds()));
}

void Effect::beginControlBlock(const ModuleContext& context, const Smoother& bypass) {
    chain.beginControlBlock(context);
    const ModuleContext& outputContext = rack.beginControlBlock(context);
    master.beginControlBlock(outputContext);
    const bool isHosting = !rack.getSlot().isEmpty();
    const ControlBlock& controlBlock = context.controlBlock;
    const Routing& routing = context.routing;
    const ModulationSources& sources = context.sources;
    if (controlBlock.needsPatchUpdate())
        latencySamples = chain.getLatencySamples(routing.getValues());
    compensator.beginControlBlock(latencySamples, controlBlock);
    const float targetDryFraction =
        1.0F -
        routing.getModulatedValue(Param::mix, outputContext.sources.current) * (1.0F - bypass.getValue());
    dryFraction.setRamp(controlBlock.isFirst ? targetDryFraction : previousDryFraction, targetDryFraction,
                        controlBlock.sampleCount);
    previousDryFraction = targetDryFraction;
    usesSidechain = routing.getValues().as<bool>(Param::followerInput);
    if (needsSidechain && !usesSidechain && !isHosting)
        for (const int line : {+sidechainLine, sidechainLine + 1})
            compensator.clear(line); // Its history is not written until it is needed again.
    needsSidechain = usesSidechain || isHosting;
    bandSplitter.beginControlBlock(routing, sources.current, controlBlock);
}

void Effect::readSidechain(const AudioBlock& block, int startSample, int count) {
    for (int channel = 0; channel < 2; ++channel) {
        BlockBuffer& samples = sidechain[channel];
        if (block.sidechain[channel] != nullptr)
            std::copy_n(block.sidechain[channel] + startSample, count, samples.data());
        else
            samples = {};
        removeNonFinite(samples.data(), count);
        compensator.writeAndDelay(sidechainLine + channel, samples.data(), modulation.getControlBlockOffset(),
                                  count);
        if (usesSidechain)
            analyseInput(channel, samples.data(), count);
    }
}

void Effect::render(const AudioBlock& block, int startSample, int count) {
    if (needsSidechain)
        readSidechain(block, startSample, count);
    const StereoSpan channels = block.getMainChannels(startSample);
    if (block.hasMonoInput && !block.isMono())
        std::copy_n(channels[0], count, channels[1]);
    const bool isIdle = chain.isIdle() && rack.isIdle() && master.isIdle() && !bandSplitter.isActive();
    for (int channel = 0; channel < getChannelCount(channels); ++channel) {
        removeNonFinite(channels[channel], count);
        if (isIdle)
            compensator.write(dryLine + channel, channels[channel], count);
        if (isIdle && !usesSidechain)
            analyseInput(channel, channels[channel], count);
    }
    if (!isIdle)
        processChains(channels, modulation.getControlBlockOffset(), count);
}

void Effect::prepareParallelSignals(StereoSpan channels, StereoSpan inBand, int offset, int count) {

    for (int channel = 0; channel < getChannelCount(channels); ++channel) {

        std::copy_n(inBand[channel], count, dry[channel].data());
        compensator.delay(dryLine + channel, dry[channel].data(), offset, count);
        if (bandSplitter.isActive()) {
            compensator.writeAndDelay(outOfBandLine + channel, outOfBand[channel].data(), offset, count);
            // The follower needs the full-range input. Sum it in the host's buffer, which is unused until the
            // output is copied.
            std::transform(outOfBand[channel].data(), outOfBand[channel].data() + count, dry[channel].data(),
                           channels[channel], std::plus());
        }
        if (!usesSidechain)
            analyseInput(channel, bandSplitter.isActive() ? channels[channel] : dry[channel].data(), count);
    }
}

void Effect::mixParallelSignals(StereoSpan audio, int offset, int count) {
    for (int channel = 0; channel < getChannelCount(audio); ++channel) {
        if (rack.getSlot().isDelaying()) {
            if (!bandSplitter.isActive())
                outOfBand[channel] = {};
            rack.getSlot().delaySignal(PluginSlot::Line::dry + channel, dry[channel].data(), offset, count);
            rack.getSlot().delaySignal(PluginSlot::Line::outOfBand + channel, outOfBand[channel].data(),
                                       offset, count);
        }
        if (dryFraction.isConstantAt(1.0F))
            std::copy_n(dry[channel].data(), count, audio[channel]);
        else if (!dryFraction.isConstantAt(0.0F))
            crossfade(audio[channel], dry[channel].data(), dryFraction.getView(offset), count);
        if (bandSplitter.isActive() || rack.getSlot().isDelaying())
            addProduct(audio[channel], outOfBand[channel].data(), unity, unity, count);
    }
}

void Effect::processChains(StereoSpan channels, int offset, int count) {
    const int channelCount = getChannelCount(channels);
    const StereoSpan audio{wet[0].data(), channelCount == 2 ? wet[1].data() : nullptr};
    for (int channel = 0; channel < channelCount; ++channel)
        std::copy_n(channels[channel], count, audio[channel]);
    if (bandSplitter.isActive())
        bandSplitter.split(audio, outOfBand, offset, count);
    const StereoSpan inBand = bandSplitter.isActive() ? audio : channels;
    for (int channel = 0; channel < channelCount; ++channel)
        compensator.write(dryLine + channel, inBand[channel], count);
    const bool mixesParallelSignals =
        rack.getSlot().isDelaying() || bandSplitter.isActive() || !dryFraction.isConstantAt(0.0F);
    if (mixesParallelSignals || needsFollower || needsHits)
        prepareParallelSignals(channels, inBand, offset, count);
    chain.process(audio, offset, count);
    if (!rack.isIdle())
        rack.process(audio, offset, count);
    if (mixesParallelSignals)
        mixParallelSignals(audio, offset, count);
    master.process(audio, offset, count);
    for (int channel = 0; channel < channelCount; ++channel) {
        std::copy_n(audio[channel], count, channels[channel]);
        // The kernels process full vectors. Clear the padding so that values there cannot accumulate.
        std::fill_n(audio[channel] + count, vectorPadding, 0.0F);
    }
}

} // namespace octadrift
