#include "Engine/Slot/ModulationDelay.h"

#include "Noise/Blend.h"

namespace octadrift {

const ModuleContext& ModulationDelay::advance(const ModuleContext& context, int delaySamples) {
    if (context.controlBlock.isFirst)
        entryCount = 0;
    elapsedSamples += context.controlBlock.sampleCount;
    history[static_cast<std::size_t>(entryCount++ % capacity)] = {elapsedSamples, context.sources.current};
    if (delaySamples == 0)
        return context;

    controlBlock = context.controlBlock;
    controlBlock.song = controlBlock.song.offsetBySeconds(-delaySamples * controlBlock.samplePeriod);
    controlBlock.index -= delaySamples / controlBlock.fullSampleCount;
    sources.previous = sources.current;
    sources.current = sources.newest = interpolateAt(elapsedSamples - delaySamples);
    return delayedContext.emplace(
        ModuleContext{{context.routing, context.graph, controlBlock, context.clocks, context.triggers},
                      sources,
                      context.isMono,
                      context.tailGain});
}

SourceValues ModulationDelay::interpolateAt(std::int64_t sample) {
    const std::int64_t oldestIndex = std::max<std::int64_t>(entryCount - capacity, 0);
    readIndex = std::clamp(readIndex, oldestIndex, entryCount - 1);
    while (readIndex > oldestIndex && getEntry(readIndex).endSample > sample)
        --readIndex;
    while (readIndex + 1 < entryCount && getEntry(readIndex + 1).endSample <= sample)
        ++readIndex;
    const Entry& before = getEntry(readIndex);
    if (before.endSample >= sample)
        return before.values;

    const Entry& after = getEntry(readIndex + 1);
    const float fraction = static_cast<float>(sample - before.endSample) /
                           static_cast<float>(after.endSample - before.endSample);
    SourceValues values;
    for (int source = 0; source < sourceCount; ++source)
        values[source] = mixLinear(before.values[source], after.values[source], fraction);
    return values;
}

} // namespace octadrift
