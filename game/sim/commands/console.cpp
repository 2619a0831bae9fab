#include "sim/commands/console.hpp"

#include <fmt/format.h>

#include "platform/text.hpp"
#include "sim/commands/command.hpp"

namespace terrapin::game {

Result<std::optional<Reply>> Console::run(std::string_view line) {
  Result<std::vector<std::string>> words = split_words(line);
  if (words && words->size() > 1 && words->front() == "/") {
    words->erase(words->begin());
  }
  if (!words || words->empty()) {
    return words.map([](const auto&) { return std::optional<Reply>(); });
  }
  return find_command(words->front())
      .and_then([&](const Command& command) -> Result<std::optional<Reply>> {
        Arguments arguments(game.world(), std::span(*words).subspan(1));
        Result<Reply> reply = command.run(*this, arguments);
        if (arguments.miscounted()) {
          return fail(fmt::format("too {} words; write: {}", arguments.empty() ? "few" : "many",
                                  synopsis(command)));
        }
        return reply.map([](Reply& made) { return std::optional(std::move(made)); });
      });
}

Reply error_reply(const Error& error, int line_number) {
  return {error.message, {{"error", error.message}, {"line", line_number}}};
}

Result<> check_position(const Box& limits, const glm::dvec3& position) {
  for (int axis = 0; axis < 3; ++axis) {
    // One may stand on the top of the highest cell, but not beyond the side of the last.
    const double end = limits.max[axis] + 1.0;
    if (position[axis] < limits.min[axis] || position[axis] > end ||
        (position[axis] == end && axis != 1)) {
      return fail(fmt::format("{} {} {} is outside the world, where {} runs from {} to {}",
                              position.x, position.y, position.z, "xyz"[axis], limits.min[axis],
                              limits.max[axis]));
    }
  }
  return {};
}

}  // namespace terrapin::game
