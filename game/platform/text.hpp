// Reading the words and numbers that people type. `what` names the value in errors.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/words.hpp"

namespace terrapin::game {

/// Nothing if it is not well formed.
std::optional<std::u32string> decode_utf8(std::string_view text);
/// Safe to print on a terminal: control characters other than line ends become `\u001b`, as in
/// JSON, and bytes that are not UTF-8 become `\xff`.
std::string escape_controls(std::string_view text);

/// The same, with line ends escaped too.
std::string escape_to_one_line(std::string_view text);

/// The same for all names that differ only in case, or in how their letters are composed.
std::string fold_name(const std::string& name);
/// Whether it is a control character, has no width, or is a space other than the plain one.
bool is_unseen(char32_t letter);

/// Splits at blanks, except inside quotes or a block's brackets. A word that starts with # begins a
/// comment.
[[nodiscard]] Result<std::vector<std::string>> split_words(std::string_view line);

[[nodiscard]] Result<double> parse_number(std::string_view text, std::string_view what,
                                          double least, double most);
[[nodiscard]] Result<int> parse_integer(std::string_view text, std::string_view what, int least,
                                        int most);
/// on, off, true or false.
[[nodiscard]] Result<bool> parse_switch(std::string_view text, std::string_view what);
/// HH:MM, as minutes after midnight.
[[nodiscard]] Result<int> parse_time(std::string_view text);
std::string format_time(double minute_of_day);
/// Such as 30m, 2h or 7d, as seconds.
[[nodiscard]] Result<std::int64_t> parse_age(std::string_view text);
/// "just now", "5 minutes ago", "3 days ago"
std::string format_age(std::int64_t seconds);
/// "2026-01-31T12:00:00Z", from seconds since 1970.
std::string format_utc(std::int64_t seconds);
/// In seconds since 1970.
std::int64_t unix_now();

}  // namespace terrapin::game
