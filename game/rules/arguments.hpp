// The words of a console command, for the server's commands and the client's alike.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "protocol/events.hpp"
#include "rules/building/mix.hpp"

namespace terrapin::game {

/// Reads a command's words in order. The first mistake is kept, and later reads give harmless
/// values, so a command reads everything and then asks `done()` once, before it acts.
class Arguments {
 public:
  /// It borrows the content, the player and the words. `limits` are those of the player's level.
  Arguments(const GameContent& content, const Box& limits, const PlayerState& player,
            std::span<const std::string> words)
      : content_(content), limits_(limits), player_(player), words_(words) {}

  bool empty() const { return words_.empty(); }
  std::string_view word();
  /// Takes the next word if it is this one, in any letter case.
  bool takes(std::string_view keyword);
  double number(std::string_view what, double least, double most);
  int choice(std::string_view what, std::initializer_list<std::string_view> choices);
  int integer(std::string_view what, int least, int most);
  Face direction();
  /// `~` and `~N` count from the player's feet.
  int coordinate(std::string_view what);
  /// These three lie inside the world.
  BlockPos cell();
  Box box();
  glm::dvec3 position();

  /// The selection, if the box is left out. So many numbers follow it.
  Box box_or_selection(int later_numbers = 0);

  BlockId block();
  Item item();
  Mix mix();

  template <class T>
  T take(Result<T> value) {
    note(value.map([](const T&) {}));
    return value.value_or(T{});
  }
  void note(const Result<>& outcome) { status_ = status_ ? outcome : status_; }

  [[nodiscard]] Result<> done() const { return is_miscounted() ? fail("") : status_; }
  /// After the command has run: fails, showing its usage, if the words ran out or some were left
  /// over.
  [[nodiscard]] Result<> check_count(const CommandInfo& command) const;

 private:
  bool is_miscounted() const { return ran_out_ || !words_.empty(); }
  std::string name();

  const GameContent& content_;
  Box limits_;
  const PlayerState& player_;
  std::span<const std::string> words_;
  bool ran_out_ = false;
  bool lacks_selection_ = false;
  Result<> status_;
};

/// Whether a word is meant as one, such as `-3`, `2.5` or `~1`.
bool is_coordinate(std::string_view word);

/// The index of a command, in any letter case, with or without a slash. The error suggests the
/// nearest.
[[nodiscard]] Result<int> find_command(std::span<const CommandInfo> commands,
                                       std::string_view name);

}  // namespace terrapin::game
