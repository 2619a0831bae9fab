#include "store/world_text.hpp"

#include <fmt/format.h>

#include <bit>
#include <charconv>

#include "base/names.hpp"
#include "terrapin/base/line_reader.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin::store {
namespace {

// Of the letter at its start; 0 if that is a control, or not well formed.
std::size_t letter_bytes(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text.front());
  const std::size_t length = std::max(std::countl_one(lead), 1);
  char32_t code = lead & 0x7F >> (length > 1 ? length : 0);
  for (const char byte : text.substr(1, length - 1)) {
    code = code << 6 | (byte & 0x3F);
  }
  if (code < ' ' || (code >= 0x7F && code < 0xA0) || (code & ~0x7FFU) == 0xD800 ||
      code > 0x10FFFF) {
    return 0;
  }
  std::string again;
  append_utf8(again, code);
  return again == text.substr(0, length) ? length : 0;
}

// From after its opening quote.
Result<std::string> take_quoted(std::string_view& rest) {
  std::string word;
  while (!rest.empty() && rest.front() != '"') {
    std::size_t length = rest.front() == '\\' ? 2 : 1;
    std::uint8_t byte = rest.front();
    if (rest.starts_with("\\x") && rest.size() > 3 &&
        std::from_chars(&rest[2], rest.data() + 4, byte, 16).ptr == rest.data() + 4) {
      length = 4;
    } else if (rest.starts_with("\\n") || rest.starts_with("\\\"") || rest.starts_with("\\\\")) {
      byte = rest[1] == 'n' ? '\n' : rest[1];
    } else if (length == 2) {
      return fail(ErrorKind::invalid,
                  R"(after a backslash, write n, ", \ or x and two hexadecimal digits)");
    }
    word.push_back(static_cast<char>(byte));
    rest.remove_prefix(length);
  }
  if (rest.empty()) {
    return fail(ErrorKind::invalid, "a quote is not closed");
  }
  rest.remove_prefix(1);
  return word;
}

}  // namespace

std::string as_word(std::string_view bytes) {
  if (is_plain_name(bytes)) {
    return std::string(bytes);
  }
  std::string word(1, '"');
  while (!bytes.empty()) {
    const std::size_t length = letter_bytes(bytes);
    if (length > 0) {
      word.append(bytes.front() == '"' || bytes.front() == '\\' ? 1 : 0, '\\')
          .append(bytes.substr(0, length));
    } else {
      word.append(bytes.front() == '\n'
                      ? "\\n"
                      : fmt::format("\\x{:02x}", static_cast<std::uint8_t>(bytes.front())));
    }
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return word + '"';
}

Result<std::vector<Word>> words_of(std::string_view line) {
  std::vector<Word> words;
  for (;;) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (line.empty() || line.front() == '#') {
      return words;
    }
    if (line.front() != '"') {
      words.push_back({std::string(line.substr(0, line.find_first_of(" \t")))});
      line.remove_prefix(words.back().text.size());
      continue;
    }
    line.remove_prefix(1);
    Result<std::string> word = take_quoted(line);
    if (!word) {
      return fail(word.error());
    }
    words.push_back({std::move(*word), true});
  }
}

}  // namespace terrapin::store
