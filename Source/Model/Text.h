#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// String utilities. All are independent of the locale, which the host controls. The standard library's
// streams convert the numbers, in the classic locale, because macOS 11 has no floating-point to_chars or
// from_chars.
namespace octadrift {

/// Removes leading and trailing whitespace, and converts ASCII characters to lower case.
std::string trimAndLowercase(std::string_view text);

/// Formats user input for a message: single-quoted, with control codes escaped, and truncated to 60 bytes.
std::string quoteText(std::string_view text);

std::string joinStrings(const std::vector<std::string>& strings, std::string_view separator = ", ");

/// Returns the candidate with the smallest edit distance from `query`. `candidates` must not be empty.
std::string findClosestMatch(std::string_view query, const std::vector<std::string>& candidates);

/// Something that a user can select by its ID or by its name.
struct NamedItem {
    std::string id, name;
    std::string idSuffix{}; ///< Follows the ID in an error message.
};
/// Returns the index of the item that `idOrName` selects, ignoring case. An ID has precedence over a name.
/// Throws a UserError if no item or several match. `kind`, such as "parameter", is for its message.
std::size_t requireItemIndex(std::string_view idOrName, const std::vector<NamedItem>& items,
                             const std::string& kind);

/// Parses all of `text` as a finite number with '.' as the decimal separator. Returns nullopt on failure.
std::optional<double> toNumber(const std::string& text);

/// Formats `value` with `decimals` fractional digits. Never returns a negative zero.
std::string formatFixedPoint(double value, int decimals);
/// Formats `value` with the minimum number of digits that parses back to the same float.
std::string formatShortestFloat(float value);

} // namespace octadrift
