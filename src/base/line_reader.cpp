#include "terrapin/base/line_reader.hpp"

#include <string_view>
#include <utility>

namespace terrapin {

void append_utf8(std::string& text, char32_t code) {
  const int tail = (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
  text.push_back(static_cast<char>(tail == 0 ? code : 0xFF80U >> tail | code >> 6 * tail));
  for (int i = tail - 1; i >= 0; --i) {
    text.push_back(static_cast<char>(0x80 | (code >> 6 * i & 0x3F)));
  }
}

// Neither byte of UTF-16's mark occurs in UTF-8.
void LineReader::detect_encoding() {
  encoding_ = Encoding::utf8;
  if (const int first = input_.peek(); first == 0xFF || first == 0xFE) {
    encoding_ = first == 0xFF ? Encoding::utf16_little : Encoding::utf16_big;
    next_unit();
  } else if (first == 0) {  // without a mark, it starts with a letter that has a zero byte
    encoding_ = Encoding::utf16_big;
  } else if (first > 0 && first != '\n') {
    input_.get();
    encoding_ = input_.peek() == 0 ? Encoding::utf16_little : encoding_;
    input_.unget();
  }
}

int LineReader::next_unit() {
  const int first = input_.get();
  if (encoding_ == Encoding::utf8) {
    return first;
  }
  const int second = input_.get();
  if (second < 0) {
    return second;
  }
  return encoding_ == Encoding::utf16_little ? first | second << 8 : first << 8 | second;
}

std::optional<std::string> LineReader::next() {
  return *next_within(std::string::npos);
}

Result<std::optional<std::string>> LineReader::next_within(std::size_t most_bytes) {
  if (encoding_ == Encoding::unknown) {
    detect_encoding();
  }
  int unit = next_unit();
  if (after_return_ && unit == '\n') {
    unit = next_unit();
  }
  if (unit < 0) {
    return std::nullopt;
  }
  std::string line;
  for (; unit >= 0 && unit != '\n' && unit != '\r'; unit = next_unit()) {
    if (line.size() >= most_bytes) {
      return fail(ErrorKind::too_large,
                  "the line is longer than " + std::to_string(most_bytes) + " bytes");
    }
    if (encoding_ == Encoding::utf8) {
      line.push_back(static_cast<char>(unit));
    } else {
      append_utf8(line, (unit & 0xFC00) == 0xD800
                            ? 0x10000 + ((unit & 0x3FF) << 10) + (next_unit() & 0x3FF)
                            : unit);
    }
  }
  after_return_ = unit == '\r';
  constexpr std::string_view mark = "\uFEFF";
  return line.starts_with(mark) ? line.substr(mark.size()) : line;
}

}  // namespace terrapin
