#include "Model/ValueText.h"

#include "Model/Pitch.h"
#include "Model/Text.h"
#include "Model/UserError.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace octadrift {
namespace {

struct UnitSuffix {
    Unit unit;
    std::string_view text;
    double factor;
};

// clang-format off
constexpr auto unitSuffixes = std::to_array<UnitSuffix>({
    {Unit::fraction, "%", 0.01},
    {Unit::hertz, "hz", 1}, {Unit::hertz, "khz", 1000}, {Unit::hertz, "k", 1000},
    {Unit::seconds, "s", 1}, {Unit::seconds, "sec", 1}, {Unit::seconds, "second", 1}, {Unit::seconds, "seconds", 1},
    {Unit::seconds, "ms", 0.001}, {Unit::seconds, "min", 60}, {Unit::seconds, "h", 3600},
    {Unit::decibels, "db", 1},
    {Unit::semitones, "st", 1}, {Unit::semitones, "semitone", 1}, {Unit::semitones, "semitones", 1},
    {Unit::semitones, "oct", 12}, {Unit::semitones, "cent", 0.01}, {Unit::semitones, "cents", 0.01},
    {Unit::cents, "ct", 1}, {Unit::cents, "cent", 1}, {Unit::cents, "cents", 1},
    {Unit::cells, "cell", 1}, {Unit::cells, "cells", 1},
    {Unit::beats, "beat", 1}, {Unit::beats, "beats", 1},
    {Unit::bpm, "bpm", 1},
    {Unit::octaves, "oct", 1}, {Unit::octaves, "octave", 1}, {Unit::octaves, "octaves", 1}, {Unit::octaves, "st", 1.0 / 12},
    {Unit::octavesPerSecond, "oct/s", 1}, {Unit::octavesPerSecond, "octaves/s", 1},
});

constexpr auto choiceDisplayNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"opensimplex", "OpenSimplex"}, {"fbm", "fBm"}, {"cc", "CC"},
    {"lowpass", "Low-pass"}, {"bandpass", "Band-pass"}, {"highpass", "High-pass"},
});
// clang-format on

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
    std::string replaced;
    std::size_t copiedLength = 0;
    for (std::size_t matchIndex = text.find(from); matchIndex != std::string::npos;
         matchIndex = text.find(from, copiedLength)) {
        replaced.append(text, copiedLength, matchIndex - copiedLength).append(to);
        copiedLength = matchIndex + from.size();
    }
    text = replaced.append(text, copiedLength);
}

/// Replaces Unicode minus signs, en dashes and no-break spaces with ASCII, then trims and lowercases.
std::string normaliseInputText(std::string_view input) {
    std::string text(input);
    replaceAll(text, "\u2212", "-");
    replaceAll(text, "\u2013", "-");
    replaceAll(text, "\u00a0", " ");
    replaceAll(text, "\u202f", " ");
    return trimAndLowercase(text);
}

std::optional<double> parseUnitlessNumber(std::string text) {
    std::replace(text.begin(), text.end(), ',', '.');
    return toNumber(text);
}

/// True for lower-case text such as "a4" or "f#2".
bool isNoteName(std::string_view text) {
    return text.size() >= 2 && text.size() <= 4 && text[0] >= 'a' && text[0] <= 'g' && text.back() >= '0' &&
           text.back() <= '9';
}

std::string describeRange(const QuantitySpec& quantity, bool usePercent = false) {
    if (usePercent && quantity.unit == Unit::fraction)
        return formatQuantity(Unit::fraction, quantity.min) + " to " +
               formatQuantity(Unit::fraction, quantity.max);
    const auto formatLimit = [](double value) {
        return value == std::round(value) ? formatFixedPoint(value, 0)
                                          : formatShortestFloat(static_cast<float>(value));
    };
    const std::string_view symbol = getUnitSymbol(quantity.unit);
    return formatLimit(quantity.min) + " to " + formatLimit(quantity.max) + (symbol.empty() ? "" : " ") +
           std::string(symbol);
}

QuantitySpec toQuantitySpec(const ParameterSpec& spec) {
    return {spec.key, spec.unit, spec.range.min, spec.range.max, spec.range.step};
}

bool isInRange(const QuantitySpec& quantity, double value) {
    // A limit stored as a float, such as 0.01F, differs slightly from the same decimal parsed as a double.
    const double tolerance = 1e-7 * std::abs(value);
    return value >= quantity.min - tolerance && value <= quantity.max + tolerance;
}

bool isOnStep(const QuantitySpec& quantity, double value) {
    return quantity.step == 0.0 || std::abs(std::remainder(value, quantity.step)) < 1e-6;
}

/// True if the comma could be a thousands separator: for "1,250", but not for "0,125" or "1,25".
bool mayGroupThousands(std::string_view digits) {
    digits.remove_prefix(digits.starts_with('-') || digits.starts_with('+') ? 1 : 0);
    const std::size_t comma = digits.find(',');
    return comma >= 1 && comma <= 3 && digits.size() == comma + 4 && digits[0] != '0';
}

float parseChoice(const ParameterSpec& spec, std::string_view input) {
    std::string token = normaliseInputText(input);
    if (!token.starts_with('-'))
        std::erase_if(
            token, [](char character) { return character == ' ' || character == '-' || character == '_'; });
    if (spec.isSwitch() && (token == "1" || token == "true" || token == "yes"))
        token = "on";
    else if (spec.isSwitch() && (token == "0" || token == "false" || token == "no"))
        token = "off";

    if (spec.id == Param::scaleRoot) {
        replaceAll(token, "\u266d", "b");
        replaceAll(token, "\u266f", "#");
        const std::size_t pitchClass = std::string_view("c d ef g a b").find(token[0]);
        if (token.size() == 2 && pitchClass != std::string_view::npos && (token[1] == 'b' || token[1] == '#'))
            return static_cast<float>((pitchClass + (token[1] == '#' ? 1 : 11)) % 12);
    }

    const auto found = std::ranges::find_if(spec.choices, [&token](std::string choice) {
        std::erase(choice, '_');
        return choice == token;
    });
    if (found == spec.choices.end())
        throw UserError(spec.key + " cannot be " + quoteText(input) + ": expected " + describeValues(spec));
    return static_cast<float>(found - spec.choices.begin());
}

std::string formatChoice(const std::string& choice) {
    for (const auto& [key, name] : choiceDisplayNames)
        if (key == choice)
            return std::string(name);
    std::string name = choice;
    std::ranges::replace(name, '_', ' ');
    if (name[0] >= 'a')
        name[0] = static_cast<char>(name[0] - 'a' + 'A');
    return name;
}

/// Formats `value` with two decimals if its magnitude is below `twoDecimalLimit`, with one if it is below
/// `oneDecimalLimit`, and otherwise with none.
std::string formatByMagnitude(double value, double twoDecimalLimit, double oneDecimalLimit) {
    if (std::abs(value) < twoDecimalLimit)
        return formatFixedPoint(value, 2);
    return formatFixedPoint(value, std::abs(value) < oneDecimalLimit ? 1 : 0);
}

std::string formatThreeDigits(double value) {
    return formatByMagnitude(value, 9.995, 99.95);
}

std::string trimTrailingZeros(std::string text) {
    if (text.contains('.'))
        text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.'))
        text.pop_back();
    return text;
}

} // namespace

std::string_view getUnitSymbol(Unit unit) {
    constexpr std::array<std::string_view, 12> symbols{"",      "",      "Hz",    "s",   "dB",  "st",
                                                       "cents", "cells", "beats", "BPM", "oct", "oct/s"};
    return symbols[static_cast<int>(unit)];
}

double parseQuantity(const QuantitySpec& quantity, std::string_view text) {
    const auto makeError = [&](const std::string& reason) {
        return UserError(quantity.name + " cannot be " + quoteText(text) + ": " + reason);
    };
    const std::string normalisedText = normaliseInputText(text);
    const std::size_t numberLength = normalisedText.find_last_of("0123456789.,") + 1;
    const std::string suffix = trimAndLowercase(std::string_view(normalisedText).substr(numberLength));
    const auto unitSuffix =
        std::find_if(unitSuffixes.begin(), unitSuffixes.end(), [&](const UnitSuffix& candidate) {
            return candidate.unit == quantity.unit && candidate.text == suffix;
        });
    const std::string digits = normalisedText.substr(0, numberLength);
    const std::optional<double> number = parseUnitlessNumber(digits);

    if (!number || (unitSuffix == unitSuffixes.end() && !suffix.empty()))
        throw makeError("expected a number from " + describeRange(quantity));

    const auto isValid = [&](double candidate) {
        return isInRange(quantity, candidate) && isOnStep(quantity, candidate);
    };
    double value = *number * (suffix.empty() ? 1.0 : unitSuffix->factor);
    if (mayGroupThousands(digits) && isValid(value * 1000.0)) {
        if (isValid(value))
            throw makeError(
                "the comma could separate decimals or thousands: use a decimal point or no separator");
        value *= 1000.0;
    }
    if (!isInRange(quantity, value))
        throw makeError("its range is " + describeRange(quantity, suffix == "%"));
    if (!isOnStep(quantity, value))
        throw makeError(quantity.step == 1.0 ? "expected an integer"
                                             : "expected a multiple of " +
                                                   formatShortestFloat(static_cast<float>(quantity.step)));
    return std::clamp(quantity.step == 0.0 ? value : std::round(value / quantity.step) * quantity.step,
                      quantity.min, quantity.max);
}

int parseInteger(const std::string& name, std::string_view text, int min, int max, Unit unit) {
    return static_cast<int>(
        parseQuantity({name, unit, static_cast<double>(min), static_cast<double>(max), 1.0}, text));
}

float parseValue(const ParameterSpec& spec, std::string_view text) {
    if (spec.isChoice())
        return parseChoice(spec, text);
    if (spec.isOffAtMinimum &&
        (trimAndLowercase(text) == "off" ||
         (spec.unit == Unit::decibels && normaliseInputText(text).starts_with("-inf"))))
        return spec.range.min;
    const std::string quantityText =
        spec.unit == Unit::hertz && isNoteName(trimAndLowercase(text))
            ? formatShortestFloat(static_cast<float>(toFrequencyHz(parseNote(spec.key, text))))
            : std::string(text);
    const auto value = static_cast<float>(parseQuantity(toQuantitySpec(spec), quantityText));
    if (spec.constrain(value) != value)
        throw UserError(spec.key + " cannot be " + quoteText(text) + ": expected " + describeValues(spec));
    return value;
}

std::string addDisplayedUnit(std::string_view input, std::string_view displayedText) {
    const std::optional<double> number = parseUnitlessNumber(normaliseInputText(input));
    for (const std::string_view unit : {" ms", " cents", " cent", "%"})
        if (number && displayedText.ends_with(unit) && (unit != "%" || std::abs(*number) >= 1.0))
            return std::string(input).append(unit);
    if (number && (displayedText.starts_with("\u00d7") || displayedText.starts_with("\u00f7")))
        return "\u00d7" + std::string(input);
    return std::string(input);
}

float parseDisplayedValue(const ParameterSpec& spec, std::string_view text) {
    ParameterSpec namedSpec = spec;
    namedSpec.key = spec.name;
    // A unitless number above the range's maximum is read in the smaller display unit, such as ms or %.
    const bool isTooLarge =
        std::abs(parseUnitlessNumber(normaliseInputText(text)).value_or(0.0)) > spec.range.max;
    return parseValue(
        namedSpec,
        addDisplayedUnit(text, isTooLarge && spec.unit != Unit::cents ? formatQuantity(spec.unit, 0.0) : ""));
}

std::string formatQuantity(Unit unit, double value) {
    const auto appendSymbol = [unit](const std::string& number) {
        std::string_view symbol = getUnitSymbol(unit);
        const bool hasPluralSymbol = unit == Unit::cents || unit == Unit::cells || unit == Unit::beats;
        if (hasPluralSymbol && (number == "1" || number == "-1"))
            symbol.remove_suffix(1);
        return number + " " + std::string(symbol);
    };
    switch (unit) {
    case Unit::none: return formatFixedPoint(value, 2);
    case Unit::fraction:
        return trimTrailingZeros(formatFixedPoint(value * 100.0, std::abs(value) < 0.1 ? 1 : 0)) + "%";
    case Unit::hertz:
        if (value >= 999.5)
            return formatThreeDigits(value / 1000.0) + " kHz";
        return appendSymbol(value < 0.1 ? formatFixedPoint(value, 3) : formatThreeDigits(value));
    case Unit::seconds:
        if (value < 0.9995)
            return trimTrailingZeros(formatByMagnitude(value * 1000.0, 2.0, 30.0)) + " ms";
        return appendSymbol(formatThreeDigits(value));
    case Unit::decibels: return appendSymbol(formatFixedPoint(value, 1));
    case Unit::cents: return appendSymbol(trimTrailingZeros(formatFixedPoint(value, 1)));
    default: return appendSymbol(trimTrailingZeros(formatFixedPoint(value, 2)));
    }
}

std::string formatValue(const ParameterSpec& spec, float value) {
    if (spec.isChoice())
        return formatChoice(spec.choices[static_cast<std::size_t>(spec.constrain(value))]);
    if (spec.isOffAtMinimum && value <= spec.range.min)
        return "Off";
    if (spec.unit == Unit::none && !spec.isContinuous())
        return formatFixedPoint(value, 0);
    return formatQuantity(spec.unit, value);
}

std::string describeValues(const ParameterSpec& spec) {
    constexpr std::size_t maxListedChoices = 40;
    if (spec.choices.size() > maxListedChoices)
        return spec.choices[0] + ", or " + spec.choices[1] + " to " + spec.choices.back();
    if (spec.isChoice())
        return joinStrings(spec.choices);
    QuantitySpec quantity = toQuantitySpec(spec);
    if (spec.minEnabledValue == 0.0F)
        return describeRange(quantity);
    quantity.min = spec.minEnabledValue;
    return "0 (off), or " + describeRange(quantity);
}

int parseNote(const std::string& name, std::string_view text) {
    const std::string token = trimAndLowercase(text);
    const std::size_t pitchClass = token.empty() || token[0] == ' '
                                       ? std::string_view::npos
                                       : std::string_view("c d ef g a b").find(token[0]);
    if (pitchClass == std::string_view::npos || token.size() < 2)
        return parseInteger(name, text, 0, 127);
    int accidental = 0;
    if (token[1] == '#')
        accidental = 1;
    else if (token[1] == 'b')
        accidental = -1;
    const int octave =
        parseInteger("the octave of " + quoteText(text), token.substr(accidental == 0 ? 1 : 2), -1, 9);
    return parseInteger(name, std::to_string(12 * (octave + 1) + static_cast<int>(pitchClass) + accidental),
                        0, 127);
}

double parseLoudness(const std::string& name, std::string_view text) {
    std::string normalisedText = trimAndLowercase(text);
    if (normalisedText.ends_with("lufs"))
        normalisedText.resize(normalisedText.size() - 4);
    return parseQuantity({name, Unit::none, -60.0, 0.0}, normalisedText);
}

} // namespace octadrift
