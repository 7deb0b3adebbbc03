#include "Model/Text.h"

#include "Model/UserError.h"
#include "Model/Utf8.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <numeric>
#include <sstream>

namespace octadrift {
namespace {

constexpr std::size_t maxQuotedBytes = 60;

/// Levenshtein distance, computed with a single row of the matrix. Debian 12's C library for it, edlib, is a
/// sequence aligner that every platform would have to build and link to replace this one loop.
std::size_t computeEditDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0UZ);
    for (const char character : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t substitutionCost = diagonal + (character == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({substitutionCost, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

std::ostringstream makeClassicLocaleStream() {
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    return stream;
}

} // namespace

std::string trimAndLowercase(std::string_view text) {
    constexpr std::string_view whitespace = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(whitespace), text.size()));
    std::string lowercase(text.substr(0, text.find_last_not_of(whitespace) + 1));
    for (char& character : lowercase)
        if (character >= 'A' && character <= 'Z')
            character = static_cast<char>(character - 'A' + 'a');
    return lowercase;
}

std::string quoteText(std::string_view text) {
    std::size_t length = std::min(text.size(), maxQuotedBytes);
    while (length > 0 && length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U)
        --length; // Do not truncate inside a UTF-8 sequence.
    return "'" + escapeControlCodes(text.substr(0, length)) + (length < text.size() ? "...'" : "'");
}

std::string joinStrings(const std::vector<std::string>& strings, std::string_view separator) {
    std::string text;
    for (const std::string& item : strings)
        text.append(text.empty() ? "" : separator).append(item);
    return text;
}

std::string findClosestMatch(std::string_view query, const std::vector<std::string>& candidates) {
    query = query.substr(0, maxQuotedBytes);
    const auto computeDistance = [query](const std::string& candidate) {
        // A suffix match counts as one edit, so that "cutoff" suggests filter_cutoff.
        const bool isSuffix = query.size() > 2 && candidate.ends_with(query);
        return isSuffix ? 1UZ : computeEditDistance(query, trimAndLowercase(candidate));
    };
    return *std::min_element(
        candidates.begin(), candidates.end(),
        [&computeDistance](const auto& a, const auto& b) { return computeDistance(a) < computeDistance(b); });
}

std::size_t requireItemIndex(std::string_view idOrName, const std::vector<NamedItem>& items,
                             const std::string& kind) {
    if (const auto exact = std::ranges::find(items, idOrName, &NamedItem::id); exact != items.end())
        return static_cast<std::size_t>(exact - items.begin());
    const std::string query = trimAndLowercase(idOrName);
    for (const auto field : {&NamedItem::id, &NamedItem::name}) {
        std::vector<std::string> matchingIds;
        std::size_t matchIndex = 0;
        for (std::size_t index = 0; index < items.size(); ++index) {
            if (trimAndLowercase(items[index].*field) != query)
                continue;
            matchIndex = index;
            matchingIds.push_back(items[index].id + items[index].idSuffix);
        }
        if (matchingIds.size() == 1)
            return matchIndex;
        if (!matchingIds.empty())
            throw UserError("several " + kind + "s are named " + quoteText(idOrName) +
                            ": give one of the IDs " + joinStrings(matchingIds));
    }
    std::vector<std::string> names(items.size());
    std::ranges::transform(items, names.begin(), &NamedItem::name);
    throw UserError(
        "no " + kind + " has the ID or name " + quoteText(idOrName) +
        (names.empty() ? "" : "; did you mean " + quoteText(findClosestMatch(query, names)) + "?"));
}

std::optional<double> toNumber(const std::string& text) {
    std::istringstream stream(text);
    stream.imbue(std::locale::classic());
    double value = 0.0;
    if (!(stream >> value) || !stream.eof() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

std::string formatFixedPoint(double value, int decimals) {
    const bool roundsToZero = std::abs(value) < 0.5 * std::pow(10.0, -decimals);
    std::ostringstream stream = makeClassicLocaleStream();
    stream << std::fixed << std::setprecision(decimals) << (roundsToZero ? 0.0 : value);
    return stream.str();
}

std::string formatShortestFloat(float value) {
    for (int digits = 6;; ++digits) {
        std::ostringstream stream = makeClassicLocaleStream();
        stream << std::setprecision(digits) << value;
        if (digits == 9 || static_cast<float>(toNumber(stream.str()).value_or(0.0)) == value)
            return stream.str();
    }
}

} // namespace octadrift
