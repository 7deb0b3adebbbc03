#pragma once

#include "Model/Section.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace octadrift {

enum class Unit : std::uint8_t {
    none,
    fraction,
    hertz,
    seconds,
    decibels,
    semitones,
    cents,
    cells,
    beats,
    bpm,
    octaves,
    octavesPerSecond
};

/// Maps a value in its real unit to and from a normalised value in [0, 1].
struct ValueRange {
    float min = 0.0F;
    float max = 1.0F;
    float step = 0.0F; ///< 0 for a continuous range.
    bool isLogarithmic = false;
    float bias = 0.0F; ///< Added before the logarithm, so that a range can start at zero.

    /// Converts to the scale that is proportional to the normalised value: log2 for a logarithmic range,
    /// otherwise the value itself. Route amounts are summed on this scale.
    [[nodiscard]] float toLinear(float value) const {
        return isLogarithmic ? std::log2(value + bias) : value;
    }
    [[nodiscard]] float fromLinear(float linear) const {
        return std::clamp(isLogarithmic ? std::exp2(linear) - bias : linear, min, max);
    }
    [[nodiscard]] float getLinearSpan() const { return toLinear(max) - toLinear(min); }

    [[nodiscard]] float toNormalised(float value) const {
        return std::clamp((toLinear(value) - toLinear(min)) / getLinearSpan(), 0.0F, 1.0F);
    }
    [[nodiscard]] float fromNormalised(float normalisedValue) const {
        if (normalisedValue <= 0.0F)
            return min;
        if (normalisedValue >= 1.0F)
            return max;
        return fromLinear(toLinear(min) + normalisedValue * getLinearSpan());
    }
};

/// The editor page that contains a parameter's control. `source` is a generator's first page, and `fixed`
/// means a dedicated position, such as in the header.
// clang-format off
enum class Page : std::uint8_t {
    fixed, source, events, tuning, time, link, send, filter, output, amp, env, voice, wobble, follower, macros,
    band,
#define MODULE(id, ...) id,
#include "Model/Rows/Rack.inc"
#undef MODULE
    notes, keys
};
// clang-format on

/// One row of the parameter table.
struct ParameterSpec {
    Param id = Param::count;
    std::string key;   ///< The host parameter ID, JSON field and command-line name.
    std::string name;  ///< Displayed by the host.
    std::string label; ///< Displayed under the editor's control.
    std::string tooltip;
    ValueRange range;
    Unit unit = Unit::none;
    float defaultValue = 0.0F;
    std::vector<std::string> choices;
    bool isRoutable = false;
    bool isAutomatable = true;
    bool isPresent = true; ///< False for a row that this lane lacks. The tables leave it out.
    bool isOffAtMinimum = false;
    float minEnabledValue =
        0.0F;            ///< If positive, values between range.min and this are constrained to range.min.
    int sinceFormat = 1; ///< The document format that added the parameter. Primary sort key for hosts.
    Section section = Section::output;
    Scope scope = Scope::bus;
    std::optional<Product> product; ///< Set if only one product has the parameter.
    bool isAudioRate = false;       ///< Modulated per sample instead of per control block.
    bool skipsSmoothing = false;    ///< Although it is routable, a new value applies at once.
    bool affectsCycle = false;      ///< Changes a generator's noise, or its position in that noise.
    bool isPitch = false;           ///< It transposes the sound, so Vary keeps it and its routes.
    bool affectsPins = false;       ///< It changes where a lane meets its pins, so Vary keeps it.
    Page page = Page::fixed;
    bool isField = false; ///< Displayed as a small box beside the page name instead of a knob.
    int order = 100;      ///< Sort key within the page. Ties are sorted by `id`.

    [[nodiscard]] bool isChoice() const { return !choices.empty(); }
    [[nodiscard]] bool isSwitch() const { return choices.size() == 2 && choices[0] == "off"; }
    [[nodiscard]] bool isContinuous() const { return range.step == 0.0F; }

    /// Clamps `value` to the range and rounds it to the step. NaN gives the default value.
    [[nodiscard]] float constrain(float value) const {
        if (std::isnan(value))
            return defaultValue;
        value = std::clamp(value, range.min, range.max);
        if (!isContinuous())
            value = range.min + std::round((value - range.min) / range.step) * range.step;
        return value > range.min && value < minEnabledValue && minEnabledValue > 0.0F ? range.min : value;
    }
    [[nodiscard]] float fromNormalised(float normalisedValue) const {
        return constrain(range.fromNormalised(normalisedValue));
    }
};

} // namespace octadrift
