#include "Engine/Rack/SpectralFilter.h"

#include "Dsp/SignalMath.h"
#include "Noise/Blend.h"

namespace octadrift {

Tail SpectralFilter::updateParameters(const ModuleContext& context, bool skipSmoothing) {
    const ControlBlock& controlBlock = context.controlBlock;
    // A reading of the field is costly, so the channels take turns. It is ahead by the delays of the hold and
    // the smoothing, which keeps the filter on the drawn field.
    constexpr int blocksPerReading = 4;
    const double leadSeconds =
        skipSmoothing ? 0.0
                      : Smoother::delaySeconds + 0.5 * blocksPerReading * controlBlock.getDurationSeconds();
    const float rate = skipSmoothing ? 1.0F : controlBlock.smoothingRate;
    for (int index = 0; index < 2; ++index) {
        Channel& channel = channels[index];
        if (skipSmoothing || (controlBlock.index + index * blocksPerReading / 2) % blocksPerReading == 0)
            channel.target = SpectralField::fromValues(context.routing, context.sources.current)
                                 .computeFilter(*bank, controlBlock.song.seconds + leadSeconds, index);
        for (int band = 0; band < FilterBank::bandCount; ++band) {
            channel.firstStage[band] =
                mixLinear(channel.firstStage[band], channel.target.design.weights[band], rate);
            channel.weights[band] = mixLinear(channel.weights[band], channel.firstStage[band], rate);
        }
        channel.directGain.advanceTowards(channel.target.directGain, controlBlock, skipSmoothing);
        if (skipSmoothing) {
            ModeCoefficients modes = bank->getModes();
            modes.outputGains = channel.weights;
            channel.bands.setTarget(modes, controlBlock.sampleCount);
        } else {
            channel.bands.setOutputGains(channel.weights, controlBlock.sampleCount);
        }
    }
    // The lowest band has a time constant of 45 ms, and its weight can exceed 1.
    return {0.05, 0.06 * Tail::decayNepers};
}

void SpectralFilter::render(StereoBuffer& audio, int offset, int count) {
    for (int index = 0; index < 2; ++index) {
        Channel& channel = channels[index];
        BlockBuffer& samples = audio[index];
        BlockBuffer bandSum;
        bandSum[0] = samples[0] + channel.previousSample;
        for (int i = 1; i < std::ssize(bandSum); ++i)
            bandSum[i] = samples[i] + samples[i - 1];
        channel.previousSample = samples[count - 1];
        channel.bands.process(bandSum.data(), offset, count);
        multiply(samples.data(), channel.directGain.getView(offset), count);
        addProduct(samples.data(), bandSum.data(), unity, unity, count);
    }
}

} // namespace octadrift
