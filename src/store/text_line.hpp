// One line of a world's text form, read word by word. A mistake is thrown.
#pragma once

#include <fmt/format.h>
#include <charconv>
#include <limits>
#include "base/names.hpp"
#include "store/world_text.hpp"

namespace terrapin::store {

struct Mistake : ResultError {
  explicit Mistake(std::string why, ErrorKind of_kind = ErrorKind::invalid)
      : ResultError({std::move(why), of_kind}) {}
};

class TextLine {
 public:
  explicit TextLine(std::vector<Word> words) : words_(std::move(words)) {}

  bool has_more() const { return next_ < words_.size(); }
  const std::string& word() {
    if (next_ == words_.size()) {
      throw Mistake("it has too few words");
    }
    return words_[next_++].text;
  }
  /// In quotes it is taken as it is.
  std::string name() {
    const std::string& text = word();
    return words_[next_ - 1].was_quoted ? text : as_name(text);
  }
  std::int64_t number(std::int64_t least, std::int64_t most) {
    const std::string& text = word();
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || value < least || value > most) {
      throw Mistake(
          fmt::format("'{:.40}' must be a whole number from {} to {}, without points or commas",
                      text, least, most));
    }
    return value;
  }
  /// Any 64 bits, written as a signed number.
  std::int64_t bits() {
    return number(std::numeric_limits<std::int64_t>::min(),
                  std::numeric_limits<std::int64_t>::max());
  }
  int integer(int least, int most) { return static_cast<int>(number(least, most)); }

 private:
  std::vector<Word> words_;
  std::size_t next_ = 0;
};

}  // namespace terrapin::store
