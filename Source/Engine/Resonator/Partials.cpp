#include "Engine/Resonator/Partials.h"

#include "Noise/Blend.h"
#include "Noise/Hash.h"

namespace octadrift {

namespace {

struct Partial {
    float ratio, level;
};

/// The zeros of the Bessel functions of the first kind, divided by the lowest.
constexpr std::array<float, maxPartialCount> membraneRatios{
    1.000F, 1.593F, 2.136F, 2.295F, 2.653F, 2.917F, 3.155F, 3.500F, 3.598F, 3.647F, 4.059F, 4.132F, 4.230F,
    4.601F, 4.610F, 4.832F, 4.903F, 5.084F, 5.131F, 5.412F, 5.540F, 5.553F, 5.651F, 5.977F, 6.019F, 6.153F,
    6.163F, 6.209F, 6.483F, 6.529F, 6.669F, 6.746F, 6.849F, 6.944F, 7.071F, 7.169F, 7.325F, 7.402F, 7.468F,
    7.515F, 7.605F, 7.665F, 7.859F, 7.893F, 8.071F, 8.131F, 8.157F, 8.157F, 8.314F, 8.450F, 8.645F, 8.652F,
    8.660F, 8.768F, 8.781F, 8.820F, 8.999F, 9.130F, 9.168F, 9.220F, 9.239F, 9.391F, 9.464F, 9.541F};

/// A church bell, from its hum, prime, tierce, quint and nominal. The prime is the note.
constexpr auto bellPartials = std::to_array<Partial>(
    {{0.5F, 1.3F},   {1.0F, 1.0F},   {1.2F, 1.0F},   {1.5F, 0.25F},  {2.0F, 1.4F},   {2.51F, 0.4F},
     {2.66F, 0.5F},  {3.0F, 1.0F},   {3.27F, 0.2F},  {3.76F, 0.15F}, {4.15F, 0.8F},  {4.52F, 0.15F},
     {5.04F, 0.2F},  {5.42F, 0.55F}, {5.93F, 0.15F}, {6.31F, 0.12F}, {6.79F, 0.4F},  {7.37F, 0.12F},
     {7.81F, 0.1F},  {8.22F, 0.3F},  {8.87F, 0.1F},  {9.71F, 0.22F}, {10.4F, 0.08F}, {11.24F, 0.16F},
     {12.1F, 0.07F}, {12.8F, 0.12F}, {13.6F, 0.06F}, {14.4F, 0.1F},  {15.3F, 0.05F}, {16.0F, 0.08F},
     {17.6F, 0.06F}, {19.3F, 0.05F}});
static_assert(2 * bellPartials.size() == maxPartialCount);

/// A bell is not quite round, so each partial but the note has a weaker twin that beats against it.
Partial getBellPartial(int index) {
    const Partial partial = bellPartials[index / 2];
    if (index % 2 == 0)
        return partial;
    const auto detuning = static_cast<float>(0.001 + 0.002 * hash::toUnitInterval(hash::mix(index)));
    return {partial.ratio * (1.0F + detuning), partial.ratio == 1.0F ? 0.0F : 0.4F * partial.level};
}

/// A free bar's frequencies are the squares of the roots of cos x cosh x = 1, which approach (index + 1.5)
/// pi.
float computeBarRatio(int index) {
    constexpr std::array lowestRoots{4.73004F, 7.85320F, 10.99561F};
    const float root = index < std::ssize(lowestRoots)
                           ? lowestRoots[index]
                           : (static_cast<float>(index) + 1.5F) * std::numbers::pi_v<float>;
    return root * root / (lowestRoots[0] * lowestRoots[0]);
}

/// The seed gives the object's spacing and brightness, and moves each partial within its interval.
Partial computeSeededPartial(int index, std::uint32_t seed) {
    if (index == 0)
        return {1.0F, 1.0F};
    const auto getUniform = [seed](int stream) {
        return static_cast<float>(hash::toUnitInterval(hash::deriveKey(hash::mix(seed), stream)));
    };
    const float spacingExponent = mixLinear(0.6F, 1.5F, getUniform(0));
    const float levelExponent = mixLinear(-0.9F, -0.2F, getUniform(1));
    const float ratio =
        std::pow(static_cast<float>(index) + 0.55F + 0.9F * getUniform(2 * index), spacingExponent);
    return {ratio, std::pow(ratio, levelExponent) * std::exp2(1.0F - 3.5F * getUniform(2 * index + 1))};
}

Partial computePartial(ResonatorKind kind, int index, std::uint32_t seed) {
    const auto number = static_cast<float>(index + 1);
    switch (kind) {
    case ResonatorKind::tube: return {2.0F * number - 1.0F, 1.0F / (2.0F * number - 1.0F)};
    case ResonatorKind::bar: return {computeBarRatio(index), 1.0F / std::sqrt(number)};
    case ResonatorKind::membrane:
        return {membraneRatios[index], 1.0F / (membraneRatios[index] * std::sqrt(membraneRatios[index]))};
    case ResonatorKind::bell: return getBellPartial(index);
    case ResonatorKind::seeded: return computeSeededPartial(index, seed);
    default: return {number, 1.0F / number};
    }
}

} // namespace

PartialSet makePartials(ResonatorKind kind, std::uint32_t seed) {
    PartialSet partials;
    for (int index = 0; index < maxPartialCount; ++index) {
        const Partial partial = computePartial(kind, index, seed);
        partials.log2Ratios[index] = std::log2(partial.ratio);
        partials.levels[index] = partial.level;
    }
    return partials;
}

} // namespace octadrift
