#include "platform/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>

#include <utf8proc.h>
#include <chrono>
#include <ctime>
#include <memory>
#include "terrapin/base/spelling.hpp"

namespace terrapin::game {
namespace {

// The length of the blank that `text` starts with, if any. Text pasted from a page or a document
// brings no-break spaces.
std::size_t blank_length(std::string_view text) {
  for (const std::string_view blank : {" ", "\t", "\r", "\n", "\u00A0", "\u202F", "\u3000"}) {
    if (text.starts_with(blank)) {
      return blank.size();
    }
  }
  return 0;
}

Result<std::string> take_word(std::string_view& line) {
  if (const char quote = line.front(); quote == '"' || quote == '\'') {
    std::string word;
    std::size_t end = 1;
    for (; end < line.size() && line[end] != quote; ++end) {
      end += line[end] == '\\' && line.substr(end + 1).starts_with(quote) ? 1 : 0;
      word.push_back(line[end]);
    }
    if (end == line.size()) {
      return fail(fmt::format("the quote in {} is never closed", line));
    }
    line.remove_prefix(end + 1);
    return word;
  }
  std::size_t end = 0;
  while (end < line.size() && blank_length(line.substr(end)) == 0) {
    const std::size_t closing = line[end] == '[' ? line.find(']', end) : end;
    end = (closing == std::string_view::npos ? end : closing) + 1;
  }
  std::string word(line.substr(0, end));
  line.remove_prefix(end);
  return word;
}

// Unicode's line breaks, and its embeddings, overrides and isolates of direction.
bool reorders_text(std::uint32_t letter) {
  return (letter >= 0x2028 && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
}

}  // namespace

std::string escape_controls(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const auto lead = static_cast<unsigned char>(text.front());
    const std::string_view bytes = text.substr(0, std::max(std::countl_one(lead), 1));
    const std::optional<std::u32string> decoded = decode_utf8(bytes);
    const std::uint32_t letter = decoded ? decoded->front() : 0;
    if (!decoded) {
      escaped += fmt::format("\\x{:02x}", lead);
    } else if ((letter < ' ' && letter != '\n') || (letter >= 0x7F && letter < 0xA0) ||
               reorders_text(letter)) {
      escaped += fmt::format("\\u{:04x}", letter);
    } else {
      escaped += bytes;
    }
    text.remove_prefix(decoded ? bytes.size() : 1);
  }
  return escaped;
}

std::string escape_to_one_line(std::string_view text) {
  std::string line;
  for (const char byte : escape_controls(text)) {
    line += byte == '\n' ? "\\u000a" : std::string(1, byte);
  }
  return line;
}

std::string fold_name(const std::string& name) {
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> folded(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(name.c_str())), std::free);
  return folded ? reinterpret_cast<const char*>(folded.get()) : name;
}

bool is_unseen(char32_t letter) {
  const utf8proc_property_t& property = *utf8proc_get_property(static_cast<std::int32_t>(letter));
  return property.ignorable != 0 || property.control_boundary != 0 ||
         property.category == UTF8PROC_CATEGORY_CC ||
         (property.category == UTF8PROC_CATEGORY_ZS && letter != ' ');
}

std::optional<std::u32string> decode_utf8(std::string_view text) {
  constexpr std::array<char32_t, 5> least_of_length{0, 0, 0x80, 0x800, 0x10000};
  std::u32string letters;
  while (!text.empty()) {
    const auto lead = static_cast<unsigned char>(text.front());
    const int ones = std::countl_one(lead);
    const std::size_t length = std::max(ones, 1);
    if (ones == 1 || ones > 4 || length > text.size()) {
      return std::nullopt;
    }
    char32_t letter = lead & 0x7FU >> ones;
    for (const char next : text.substr(1, length - 1)) {
      if ((next & 0xC0) != 0x80) {
        return std::nullopt;
      }
      letter = letter << 6 | (next & 0x3F);
    }
    if (letter < least_of_length[length] || letter > 0x10FFFF ||
        (letter >= 0xD800 && letter < 0xE000)) {
      return std::nullopt;
    }
    letters.push_back(letter);
    text.remove_prefix(length);
  }
  return letters;
}

Result<std::vector<std::string>> split_words(std::string_view line) {
  std::vector<std::string> words;
  while (!line.empty() && line.front() != '#') {
    if (const std::size_t blank = blank_length(line); blank > 0) {
      line.remove_prefix(blank);
    } else if (Result<std::string> word = take_word(line)) {
      words.push_back(std::move(*word));
    } else {
      return fail(word.error());
    }
  }
  return words;
}

Result<double> parse_number(std::string_view text, std::string_view what, double least,
                            double most) {
  const std::string_view digits =
      text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  double value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error == std::errc::invalid_argument || end != digits.data() + digits.size()) {
    const bool has_comma = text.find(',') != std::string_view::npos;
    return fail(fmt::format("{} must be a number, not '{}'{}", what, text,
                            has_comma ? "; write decimals with a point, and no commas" : ""));
  }
  if (error != std::errc() || !std::isfinite(value) || value < least || value > most) {
    return fail(fmt::format("{} must be from {} to {}, not {}", what, least, most, text));
  }
  return value;
}

Result<int> parse_integer(std::string_view text, std::string_view what, int least, int most) {
  return parse_number(text, what, least, most).and_then([&](double value) -> Result<int> {
    if (value != std::floor(value)) {
      return fail(fmt::format("{} must be a whole number, not {}", what, text));
    }
    return static_cast<int>(value);
  });
}

Result<bool> parse_switch(std::string_view text, std::string_view what) {
  constexpr std::array<std::string_view, 4> words{"off", "on", "false", "true"};
  return parse_choice(text, what, words)
      .map([](int index) { return index % 2 == 1; })
      .map_error([&](const Error&) {
        return Error{fmt::format("{} must be on or off (true or false), not '{}'", what, text)};
      });
}

std::string format_time(double minute_of_day) {
  const auto whole = static_cast<int>(minute_of_day + 1e-6) % (24 * 60);
  return fmt::format("{:02}:{:02}", whole / 60, whole % 60);
}

Result<int> parse_time(std::string_view text) {
  if (const std::vector<std::string_view> parts = split(text, ':'); parts.size() == 2) {
    const Result<int> hours = parse_integer(parts[0], "hour", 0, 23);
    const Result<int> minutes = parse_integer(parts[1], "minute", 0, 59);
    if (hours && minutes) {
      return *hours * 60 + *minutes;
    }
  }
  return fail(fmt::format("the time must be HH:MM, from 00:00 to 23:59, not '{}'", text));
}

Result<std::int64_t> parse_age(std::string_view text) {
  constexpr std::string_view units = "smhdw";
  constexpr std::array<double, 5> unit_seconds{1, 60, 3600, 86'400, 7 * 86'400};
  constexpr double most_units = 1e9;
  const std::string lower = lower_case(text);
  const std::size_t unit = lower.empty() ? std::string::npos : units.find(lower.back());
  const Result<double> count =
      parse_number(std::string_view(lower).substr(0, lower.size() - 1), "age", 0, most_units);
  if (unit == std::string::npos || !count) {
    return fail(
        ErrorKind::invalid,
        fmt::format("'{}' is no age; write a number and s, m, h, d or w, such as 30m, 1.5h or 7d",
                    text));
  }
  return std::llround(*count * unit_seconds[unit]);
}

std::string format_age(std::int64_t seconds) {
  for (const auto& [length, unit] :
       {std::pair(86'400, "days"), std::pair(3600, "hours"), std::pair(60, "minutes")}) {
    if (seconds >= 2 * length) {
      return fmt::format("{} {} ago", seconds / length, unit);
    }
  }
  return "just now";
}

std::string format_utc(std::int64_t seconds) {
  const std::time_t time = seconds;
  std::tm parts{};
  gmtime_r(&time, &parts);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", &parts)};
}

std::int64_t unix_now() {
  return std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
}

}  // namespace terrapin::game
