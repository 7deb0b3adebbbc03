#pragma once

#include "Model/EditState.h"

namespace octadrift {

// The rule for what belongs to the song and what to a preset.
//
// - Bypass and tempo always belong to the song.
// - The tuning and the MPE setup (mpe, mpe_zone, mpe_bend_range and bend_range) belong to the song when the
//   user or a controller set them. Values that came with a preset are recorded in PresetOverrides, and are
//   removed when the next preset loads.
// - A preset's tuning takes precedence over the song's, which is restored afterwards.
// - The song's MPE setup takes precedence over a preset's: all of it while the song has MPE on, and otherwise
//   each value that differs from its default.
// - A hosted plug-in that the user loaded stays, with its mappings and the slot's values, unless the preset
// has its own. One that came with a preset leaves with it.

/// Replaces the preset's part of `state`, and makes it the baseline.
void applyPreset(EditState& state, const Document& preset);
/// The preset's part of `state`, with the song's tuning and MPE setup reset to their defaults.
Document extractPreset(const EditState& state);
/// Returns `preset` with the song's settings taken from `song`, for a comparison that ignores them.
Patch withSongSettings(Patch preset, const Patch& song);

/// Sets the song's tuning, which also replaces a preset's. Throws a UserError for the effect.
void setSongTuning(EditState& state, const ScalaTuning& tuning);
/// Applies the change of MPE setup between `from` and `to` to `state`, for undo and redo. Values that a
/// controller has set since `from` are kept.
void applyMpeSetupChange(EditState& state, const EditState& from, const EditState& to);

bool isMpeSetupParam(Param id);
/// True if the patch has a tuning, or an MPE setup other than the default.
bool hasTuningOrMpeSetup(const Patch& patch);
/// For a document that records no overrides. A tuning came with a preset if one of `presets` has it, and an
/// MPE setup value if the preset of the document's name has it.
PresetOverrides inferOverrides(const Document& document, std::span<const Document> presets);

} // namespace octadrift
