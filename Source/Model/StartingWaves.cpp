#include "Model/StartingWaves.h"

#include "Model/ValueText.h"

namespace octadrift {

std::span<const StartingWave> getStartingWaves() {
    static constexpr std::array<StartingWave, 7> waves{{
        {.name = "Sine", .body = 1.0F},
        {.name = "Triangle", .seed = 164, .kind = "value", .curve = "linear"},
        {.name = "Saw", .seed = 100, .curve = "step", .cells = 1.0F},
        {.name = "Square", .seed = 179, .kind = "value", .curve = "step"},
        {.name = "Supersaw", .seed = 100, .curve = "step", .cells = 1.0F, .unison = 7},
        {.name = "Fractal", .octaves = 4.0F},
        {.name = "Noise", .octaves = 8.0F, .persistence = 0.9F, .fray = 1.0F},
    }};
    return waves;
}

void applyStartingWave(ParameterValues& values, Generator generator, const StartingWave& wave) {
    const auto toNoiseParam = [generator](NoiseKey key) { return getNoiseParam(generator, key); };
    const auto toOscParam = [generator](OscKey key) { return getOscParam(static_cast<int>(generator), key); };
    for (const Param id :
         {toNoiseParam(NoiseKey::fractal), toNoiseParam(NoiseKey::lacunarity), toNoiseParam(NoiseKey::morph),
          toNoiseParam(NoiseKey::spread), toOscParam(OscKey::warp), toOscParam(OscKey::evolve)})
        values[id] = getParameterSpec(id).defaultValue;
    for (const auto& [key, choice] : {std::pair(NoiseKey::kind, wave.kind), {NoiseKey::curve, wave.curve}})
        values[toNoiseParam(key)] = parseDisplayedValue(getParameterSpec(toNoiseParam(key)), choice);
    if (wave.seed)
        values[toNoiseParam(NoiseKey::seed)] = static_cast<float>(*wave.seed);
    values[toNoiseParam(NoiseKey::octaves)] = wave.octaves;
    values[toNoiseParam(NoiseKey::persistence)] = wave.persistence;
    values[toOscParam(OscKey::cells)] = wave.cells;
    values[toOscParam(OscKey::body)] = wave.body;
    values[toOscParam(OscKey::fray)] = wave.fray;
    values[toOscParam(OscKey::unison)] = static_cast<float>(wave.unison);
}

const StartingWave* findStartingWave(const ParameterValues& values, Generator generator) {
    for (const StartingWave& wave : getStartingWaves()) {
        ParameterValues withWave = values;
        applyStartingWave(withWave, generator, wave);
        if (withWave == values)
            return &wave;
    }
    return nullptr;
}

} // namespace octadrift
