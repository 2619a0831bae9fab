// What a console command is made of.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sim/commands/console.hpp"

namespace terrapin::game {

/// Reads a command's words in order. The first mistake is kept, and later reads give harmless
/// values, so a command reads everything and then asks `done()` once, before it acts.
class Arguments {
 public:
  Arguments(const World& world, std::span<const std::string> words)
      : world_(world), words_(words) {}

  bool empty() const { return words_.empty(); }
  std::string_view word();
  double number(std::string_view what, double least, double most);
  int choice(std::string_view what, std::initializer_list<std::string_view> choices);
  int coordinate(std::string_view what);
  /// These three lie inside the world.
  BlockPos cell();
  Box box();
  glm::dvec3 position();
  BlockId block();

  template <class T>
  T take(Result<T> value) {
    note(value.map([](const T&) {}));
    return value.value_or(T{});
  }
  void note(const Result<>& outcome) { status_ = status_ ? outcome : status_; }

  /// Whether the words ran out, or some were left over.
  bool miscounted() const { return ran_out_ || !words_.empty(); }
  [[nodiscard]] Result<> done() const { return miscounted() ? fail("") : status_; }

 private:
  const World& world_;
  std::span<const std::string> words_;
  bool ran_out_ = false;
  Result<> status_;
};

struct Command {
  std::string_view name;
  std::string_view usage;
  Result<Reply> (*run)(Console&, Arguments&);
  std::string_view meaning;
};

std::vector<Command> all_commands();
/// In any letter case, with or without a slash.
[[nodiscard]] Result<Command> find_command(std::string_view name);
/// Its name and usage.
std::string synopsis(const Command& command);

/// "Filled 54 blocks", and {"changed": 54}.
Reply changed_reply(std::string_view verb, std::int64_t changed);

}  // namespace terrapin::game
