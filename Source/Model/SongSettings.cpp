#include "Model/SongSettings.h"

#include <iterator>

namespace octadrift {
namespace {

constexpr std::array transportParams{Param::bypass, Param::tempo};
constexpr std::array mpeSetupParams{Param::mpe, Param::mpeZone, Param::mpeBendRange, Param::bendRange};

/// The values of an MPE setup that differ from their defaults.
using MpeSetup = std::map<Param, float>;

MpeSetup getActiveSetup(const Patch& patch) {
    MpeSetup setup;
    for (const Param id : mpeSetupParams)
        if (patch.getTable().contains(id) && patch.values[id] != getParameterSpec(id).defaultValue)
            setup[id] = patch.values[id];
    return setup;
}

void setActiveSetup(Patch& patch, const MpeSetup& setup) {
    for (const Param id : mpeSetupParams)
        if (patch.getTable().contains(id))
            patch.values[id] = setup.contains(id) ? setup.at(id) : getParameterSpec(id).defaultValue;
}

MpeSetup getSongSetup(const EditState& state) {
    const MpeSetup active = getActiveSetup(state.patch);
    MpeSetup song;
    std::ranges::set_difference(active, state.overrides.values, std::inserter(song, song.end()));
    // A zone or a per-note bend range was set for use with MPE, even if the preset had already enabled it.
    if (active.contains(Param::mpe) && (song.contains(Param::mpeZone) || song.contains(Param::mpeBendRange)))
        song[Param::mpe] = active.at(Param::mpe);
    return song;
}

MpeSetup getPresetSetup(const EditState& state) {
    MpeSetup preset;
    std::ranges::set_intersection(getActiveSetup(state.patch), state.overrides.values,
                                  std::inserter(preset, preset.end()));
    return preset;
}

void combineSetups(EditState& state, MpeSetup song, const MpeSetup& preset) {
    state.overrides.values.clear();
    if (!song.contains(Param::mpe))
        for (const auto& [id, value] : preset)
            if (!song.contains(id))
                state.overrides.values[id] = value;
    song.insert(state.overrides.values.begin(), state.overrides.values.end());
    setActiveSetup(state.patch, song);
}

void applyPresetPlugin(EditState& state, const EditState& previous) {
    if (state.info.plugin) {
        state.info.plugin = state.info.plugin->clone();
        state.info.plugin->cameWithPreset = true;
        return;
    }
    if (!previous.info.plugin || previous.info.plugin->cameWithPreset)
        return;
    setSlotContent(state.patch, state.info, previous.info.plugin);
    for (const ParameterSpec& spec : state.patch.getTable().getSpecs())
        if (spec.section == Section::plugin)
            state.patch.values[spec.id] = previous.patch.values[spec.id];
}

} // namespace

void applyPreset(EditState& state, const Document& preset) {
    const EditState previous = state;
    state.patch = preset.patch;
    state.info = preset.info;
    for (const Param id : transportParams)
        state.patch.values[id] = previous.patch.values[id];
    combineSetups(state, getSongSetup(previous), getActiveSetup(preset.patch));
    applyPresetPlugin(state, previous);

    const ScalaTuning songTuning = previous.overrides.songTuning.value_or(previous.info.tuning);
    if (preset.info.hasTuning())
        state.overrides.songTuning = songTuning;
    else if (getInfo(state.patch.product).isInstrument)
        setSongTuning(state, songTuning);
    state.markSaved(preset.info);
}

Document extractPreset(const EditState& state) {
    Document preset{state.patch, state.info, {}};
    setActiveSetup(preset.patch, getPresetSetup(state));
    if (!state.overrides.songTuning) {
        preset.info.tuning = {};
        updateKeyPitches(preset.patch, preset.info);
    }
    return preset;
}

Patch withSongSettings(Patch preset, const Patch& song) {
    for (const Param id : transportParams)
        preset.values[id] = song.values[id];
    setActiveSetup(preset, getActiveSetup(song));
    if (!preset.tuning)
        preset.tuning = song.tuning;
    return preset;
}

void setSongTuning(EditState& state, const ScalaTuning& tuning) {
    applyTuning(state.patch, state.info, tuning);
    state.overrides.songTuning.reset();
}

void applyMpeSetupChange(EditState& state, const EditState& from, const EditState& to) {
    if (getActiveSetup(state.patch) == getActiveSetup(from.patch) &&
        state.overrides.values == from.overrides.values) {
        setActiveSetup(state.patch, getActiveSetup(to.patch));
        state.overrides.values = to.overrides.values;
        return;
    }
    MpeSetup song = getSongSetup(state);
    const MpeSetup source = getSongSetup(from);
    const MpeSetup target = getSongSetup(to);
    for (const auto& [id, value] : source)
        if (!target.contains(id))
            song.erase(id);
    for (const auto& [id, value] : target)
        if (!source.contains(id) || source.at(id) != value)
            song[id] = value;
    const bool changesPreset = from.overrides.values != to.overrides.values;
    combineSetups(state, song, getPresetSetup(changesPreset ? to : state));
}

bool isMpeSetupParam(Param id) {
    return std::ranges::find(mpeSetupParams, id) != mpeSetupParams.end();
}

bool hasTuningOrMpeSetup(const Patch& patch) {
    return patch.tuning || !getActiveSetup(patch).empty();
}

PresetOverrides inferOverrides(const Document& document, std::span<const Document> presets) {
    PresetOverrides overrides;
    for (const Document& preset : presets) {
        if (preset.info.hasTuning() && preset.info.tuning == document.info.tuning)
            overrides.songTuning = ScalaTuning{};
        if (preset.info.name == document.info.name)
            overrides.values = getActiveSetup(preset.patch);
    }
    return overrides;
}

} // namespace octadrift
