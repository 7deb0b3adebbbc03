#include "Engine/Resonator/PartialDrift.h"

namespace octadrift {

void PartialDrift::advance(const Routing& routing, const SourceValues& sources,
                           const ControlBlock& controlBlock) {
    const ModulatedValues values(routing, sources);
    if (!values.as<bool>(Param::resonator) ||
        (routing.getValues()[Param::resonatorDrift] == 0.0F && !routing.isRouted(Param::resonatorDrift)))
        return clear();
    // Reading the noise is the costly step, so the curves are smoothed between occasional readings. That also
    // covers a jump or a new seed.
    constexpr int blocksPerReading = 8;
    constexpr double timeConstantSeconds = 0.015;
    if (!isValid || controlBlock.index % blocksPerReading == 0)
        noise.read(values.as<std::uint32_t>(Param::resonatorSeed), values[Param::rackRate],
                   controlBlock.song.seconds, targets.data(), curveCount);
    const auto rate = static_cast<float>(
        isValid ? std::min(controlBlock.getDurationSeconds() / timeConstantSeconds, 1.0) : 1.0);
    for (int index = 0; index < curveCount; ++index)
        curves[index] = mixLinear(curves[index], targets[index], rate);
    isValid = true;
}

} // namespace octadrift
