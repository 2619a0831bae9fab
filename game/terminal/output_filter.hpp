// Stands between a program's output and libvterm, which trusts what it is given: too many
// parameters overrun its arrays, a repeat of nothing never ends, and so on. Only whole characters,
// and whole sequences from a known list, get through.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace terrapin::game {

/// It asks for nothing, but libvterm then moves a cursor that is off the screen back onto it.
inline constexpr std::string_view clamp_cursor = "\x1B[0n";

class OutputFilter {
 public:
  /// Hears a run of ASCII letters, or one other letter, one control or one sequence.
  using Listener = std::function<void(std::string_view)>;

  explicit OutputFilter(Listener listener) : pass_(std::move(listener)) {}

  /// A letter or a sequence may be split between calls.
  void feed(std::string_view bytes);

 private:
  enum class State : std::uint8_t { text, escape, control_sequence, string };

  void take(char byte);
  void take_text(char byte);
  void take_control(char byte);
  void pass_letter(std::string_view letter);
  void end_escape(char last);
  void end_control_sequence(char last);

  Listener pass_;
  State state_ = State::text;
  std::string pending_;      // of an unfinished letter, or of a sequence after its introducer
  std::string last_letter_;  // to repeat
};

}  // namespace terrapin::game
