#include "Engine/Rack/Drift.h"

namespace octadrift {

void DriftNoise::read(std::uint32_t requestedSeed, float rateHz, double seconds, float* out, int count) {
    assert(count <= maxCount);
    if (seed != requestedSeed) {
        seed = requestedSeed;
        field =
            Field({.seed = hash::deriveKey(requestedSeed, stream), .octaves = 2.0F, .persistence = 0.35F});
        field.applyGain(laneDrive);
    }
    // Blend two layers with fixed rates an octave apart, so that the curves stay locked to the song
    // position when Rate changes.
    const float log2Rate = std::log2(rateHz);
    const auto lowerOctave = static_cast<int>(floorToInt(log2Rate));
    const float angle = 0.5F * std::numbers::pi_v<float> * (log2Rate - static_cast<float>(lowerOctave));
    std::fill_n(out, count, 0.0F);
    for (int layer = 0; layer < (angle > 0.0F ? 2 : 1); ++layer) {
        std::array<float, maxCount + vectorPadding> noise;
        const double cells = std::ldexp(seconds, lowerOctave + layer) + 10007.3 * (lowerOctave + layer);
        field.read(Line{Position::fromCells(cells), 617.382}, noise.data(), count);
        const float weight = layer == 0 ? std::cos(angle) : std::sin(angle);
        for (int curve = 0; curve < count; ++curve)
            out[curve] += weight * noise[curve];
    }
    saturate(out, count);
}

Drift::Curves Drift::read(const ModuleContext& context, int count) {
    const ModulatedValues values = context.getValues();
    Curves curves{};
    const float amount = values[amountParam];
    if (amount == 0.0F)
        return curves;
    noise.read(values.as<std::uint32_t>(Param::rackSeed), values[Param::rackRate],
               context.controlBlock.song.seconds, curves.data(), count);
    for (int curve = 0; curve < count; ++curve)
        curves[curve] *= amount;
    return curves;
}

} // namespace octadrift
