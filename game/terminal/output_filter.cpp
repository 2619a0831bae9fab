// The grammar is ECMA-48's.
#include "terminal/output_filter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "platform/text.hpp"

namespace terrapin::game {
namespace {

constexpr char escape_byte = '\x1B';
constexpr std::string_view replacement_letter = "\uFFFD";

// A longer sequence is dropped.
constexpr std::size_t most_sequence_bytes = 1024;
constexpr int most_parameter = 9999;
constexpr int most_repeats = 256;
constexpr int side_margins_mode = 69;

bool is_ascii_letter(char byte) {
  return byte >= ' ' && byte <= '~';
}

bool is_among(char byte, std::string_view bytes) {
  return bytes.find(byte) != std::string_view::npos;
}

// 0 for one that is left out.
int read_parameter(std::string_view digits) {
  int value = 0;
  for (const char digit : digits.substr(0, digits.find(':'))) {
    value = std::min(10 * value + (digit - '0'), most_parameter);
  }
  return value;
}

// From "2;R;G;B" or "5;INDEX", which follow 38 or 48. Returns how many parameters it took.
std::size_t pass_colour(int layer, std::span<const std::string_view> parameters,
                        const OutputFilter::Listener& pass) {
  const auto at = [&](std::size_t index) {
    return std::min(read_parameter(parameters[index]), 255);
  };
  if (layer != 58 && parameters.size() >= 4 && at(0) == 2) {
    pass(fmt::format("\x1B[{};2;{};{};{}m", layer, at(1), at(2), at(3)));
  } else if (layer != 58 && parameters.size() >= 2 && at(0) == 5) {
    pass(fmt::format("\x1B[{};5;{}m", layer, at(1)));
  }
  return !parameters.empty() && at(0) == 2 ? 4 : 2;
}

// One attribute a sequence, so that any number of them can be set at once.
void pass_attributes(std::span<const std::string_view> parameters,
                     const OutputFilter::Listener& pass) {
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    std::vector<std::string_view> parts = split(parameters[i], ':');
    const int attribute = read_parameter(parts.front());
    const bool is_colour = attribute == 38 || attribute == 48 || attribute == 58;
    if (is_colour && parts.size() == 1) {
      i += pass_colour(attribute, parameters.subspan(i + 1), pass);
    } else if (is_colour) {
      if (parts.size() > 5) {
        parts.erase(parts.begin() + 2);  // the colour space
      }
      pass_colour(attribute, std::span(parts).subspan(1), pass);
    } else {
      const bool ends_underline =
          attribute == 4 && parts.size() > 1 && read_parameter(parts[1]) == 0;
      pass(fmt::format("\x1B[{}m", ends_underline ? 24 : attribute));
    }
  }
}

}  // namespace

void OutputFilter::feed(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::size_t letters =
        state_ == State::text && pending_.empty()
            ? std::ranges::find_if_not(bytes, is_ascii_letter) - bytes.begin()
            : 0;
    if (letters > 0) {
      pass_(bytes.substr(0, letters));
      last_letter_ = bytes[letters - 1];
    } else {
      take(bytes.front());
    }
    bytes.remove_prefix(std::max<std::size_t>(letters, 1));
  }
}

void OutputFilter::take(char byte) {
  if (state_ == State::text && !pending_.empty() && (byte & 0xC0) != 0x80) {
    pending_.clear();
    pass_letter(replacement_letter);
  }
  if (static_cast<unsigned char>(byte) < ' ' || byte == '\x7F') {
    take_control(byte);
  } else if (state_ == State::text) {
    take_text(byte);
  } else if (state_ != State::string) {
    const bool is_last = static_cast<unsigned char>(byte) >= (state_ == State::escape ? '0' : '@');
    if (!is_last) {
      pending_.append(pending_.size() < most_sequence_bytes ? 1 : 0, byte);
      return;
    }
    std::exchange(state_, State::text) == State::escape ? end_escape(byte)
                                                        : end_control_sequence(byte);
    pending_.clear();
  }
}

void OutputFilter::take_text(char byte) {
  pending_ += byte;
  const std::size_t length = std::countl_one(static_cast<unsigned char>(pending_.front()));
  if (length > 4 || pending_.size() >= length) {
    const std::optional<std::u32string> letter = decode_utf8(pending_);
    const bool is_control = letter && letter->front() >= 0x80 && letter->front() < 0xA0;
    if (!is_control) {
      pass_letter(letter ? pending_ : replacement_letter);
    }
    pending_.clear();
  }
}

void OutputFilter::take_control(char byte) {
  const bool cancels =
      byte == '\x18' || byte == '\x1A' || (byte == '\a' && state_ == State::string);
  if (cancels || byte == escape_byte) {
    state_ = cancels ? State::text : State::escape;
    pending_.clear();
  } else if (state_ != State::string && is_among(byte, "\b\t\n\v\f\r\x0E\x0F")) {
    pass_({&byte, 1});
  }
}

void OutputFilter::pass_letter(std::string_view letter) {
  last_letter_ = letter;
  pass_(letter);
}

// Left out are titles and other strings, which nothing here shows, and lines of double size.
void OutputFilter::end_escape(char last) {
  const bool picks_letters = (pending_ == "(" || pending_ == ")") && is_among(last, "0AB");
  if (pending_.empty() && last == '[') {
    state_ = State::control_sequence;
  } else if (pending_.empty() && is_among(last, "]PX^_")) {
    state_ = State::string;
  } else if (picks_letters || (pending_.empty() && is_among(last, "DEHM78=>c"))) {
    pass_(escape_byte + pending_ + last);
    if (last == '8') {
      pass_(clamp_cursor);  // it may have been saved on a larger screen
    }
  }
}

void OutputFilter::end_control_sequence(char last) {
  // Its name is all but the parameters: "?h" for ESC [ ? 25 h.
  const std::size_t start = !pending_.empty() && pending_.front() > ';' ? 1 : 0;
  const std::size_t end =
      std::min(pending_.find_first_not_of("0123456789:;", start), pending_.size());
  const std::string prefix = pending_.substr(0, start);
  const std::string suffix = pending_.substr(end) + last;
  const std::string name = prefix + suffix;
  const std::vector<std::string_view> parameters =
      split(std::string_view(pending_).substr(start, end - start), ';');
  const int first = read_parameter(parameters.front());
  if (pending_.size() >= most_sequence_bytes) {
    return;
  }

  if (name == "m") {
    pass_attributes(parameters, pass_);
  } else if (name == "h" || name == "l" || name == "?h" || name == "?l") {
    for (const std::string_view parameter : parameters) {
      if (const int mode = read_parameter(parameter); mode != side_margins_mode) {
        pass_(fmt::format("\x1B[{}{}{}", prefix, mode, suffix));
      }
    }
  } else if (name == "b") {
    for (int left = std::clamp(first, 1, most_repeats); left > 0 && !last_letter_.empty(); --left) {
      pass_(last_letter_);
    }
  } else if (name == "s" || name == "u") {
    pending_.clear();
    end_escape(name == "s" ? '7' : '8');
  } else if (name == "H" || name == "f" || name == "r") {
    const int second = parameters.size() > 1 ? read_parameter(parameters[1]) : 0;
    pass_(fmt::format("\x1B[{};{}{}", std::max(first, 1), second > 0 ? std::to_string(second) : "",
                      last));
  } else if ((name.size() == 1 && is_among(last, "@ABCDEFGIJKLMPSTXZ`acdegjkn")) || name == "?J" ||
             name == "?K" || name == "?n" || name == "?$p" || name == ">c" || name == "!p") {
    pass_(fmt::format("\x1B[{}{}{}", prefix, first > 0 ? std::to_string(first) : "", suffix));
  }
}

}  // namespace terrapin::game
