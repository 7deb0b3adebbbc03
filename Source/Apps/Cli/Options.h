#pragma once

#include "Model/ValueText.h"
#include "Offline/MidiSequence.h"
#include "Offline/RenderSettings.h"

namespace octadrift::cli {

using OptionalText = std::optional<std::string>;

/// The unparsed text of every command-line option. Numbers are parsed later, by `parseQuantity`.
struct Options {
    std::string output;

    bool fx = false;
    OptionalText preset, scl, kbm, plugin;
    std::vector<std::string> assignments, order, mappings, routes, pins, ramps, points;

    OptionalText seconds, bars, start, bpm, sampleRate, block;

    std::vector<std::string> notes, channels;
    OptionalText midi, input, sidechain, bits, seeds, vary, hold, loudness;
    bool loop = false, tail = false, mono = false, dither = false;

    OptionalText lane, oscillator, frames, select, scale, size, bar, name, count;
    bool json = false;
    bool markdown = false;
    bool rescan = false;
};

/// Parses `text` as a number from `min` to `max`. Throws a UserError that names `option`.
double parseNumberOption(const char* option, const std::string& text, Unit unit, double min, double max);
/// Splits `text` into exactly as many fields as `syntax`, such as "KEY=VALUE", has. Each field ends at the
/// first occurrence of its separator. Throws a UserError that names `option`.
std::vector<std::string> splitOptionValue(const char* option, const std::string& text,
                                          std::string_view syntax);

/// Converts --bars to seconds, with the time signatures of `sequence`.
double parseBarsAsSeconds(const Options& options, const MidiSequence& sequence, const TempoMap& tempo);
/// Parses the patch and song options. `--bars` is counted in 4/4.
RenderSettings parseRenderSettings(const Options& options);

} // namespace octadrift::cli
