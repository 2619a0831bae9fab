#include "sim/console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "sim/command.hpp"
#include "sim/json.hpp"
#include "sim/text.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin::game {

std::string_view Arguments::word() {
  if (words_.empty()) {
    ran_out_ = true;
    return {};
  }
  const std::string_view first = words_.front();
  words_ = words_.subspan(1);
  return first;
}

double Arguments::number(std::string_view what, double least, double most) {
  return take(parse_number(word(), what, least, most));
}

int Arguments::choice(std::string_view what, std::initializer_list<std::string_view> choices) {
  return take(parse_choice(word(), what, choices));
}

int Arguments::coordinate(std::string_view what) {
  const std::string_view text = word();
  const Result<double> value = parse_number(text, what, std::numeric_limits<double>::lowest(),
                                            std::numeric_limits<double>::max());
  const int axis = what.front() - 'x';
  const Box limits = world_.limits();
  if (value && (*value < limits.min[axis] || *value > limits.max[axis])) {
    note(fail(fmt::format("{} = {} is outside the world, where {} runs from {} to {}", what, text,
                          what, limits.min[axis], limits.max[axis])));
  }
  return take(parse_integer(text, what, limits.min[axis], limits.max[axis]));
}

BlockPos Arguments::cell() {
  return {coordinate("x"), coordinate("y"), coordinate("z")};
}

Box Arguments::box() {
  const BlockPos first = cell();
  return Box::between(first, cell());
}

glm::dvec3 Arguments::position() {
  const auto along = [&](std::string_view what) {
    const std::string_view text = word();
    const int axis = what.front() - 'x';
    const Result<double> value = parse_number(text, what, -1e18, 1e18);
    return take(
        value ? value
              : parse_number(text, what, world_.limits().min[axis], world_.limits().max[axis]));
  };
  const glm::dvec3 read{along("x"), along("y"), along("z")};
  note(check_position(world_.limits(), read));
  return read;
}

BlockId Arguments::block() {
  const std::string name = lower_case(word());
  return take(world_.blocks().find(name.substr(name.starts_with('/') ? 1 : 0)));
}

namespace {

std::string synopsis(const Command& command) {
  return fmt::format("{}{}{}", command.name, command.usage.empty() ? "" : " ", command.usage);
}

Result<Command> find_command(std::string_view name) {
  const std::vector<Command> commands = all_commands();
  std::vector<std::string_view> names(commands.size());
  std::ranges::transform(commands, names.begin(), &Command::name);
  return parse_choice(name.substr(name.starts_with('/') ? 1 : 0), "command", names)
      .map([&](int index) { return commands[index]; });
}

Reply help(Console& /*console*/, Arguments& arguments) {
  if (!arguments.empty()) {
    const Command command = arguments.take(find_command(arguments.word()));
    return arguments.done().map([&] {
      return fmt::format(R"({{"usage": {}, "does": {}}})", json_string(synopsis(command)),
                         json_string(command.meaning));
    });
  }
  std::vector<std::string> lines;
  for (const Command& command : all_commands()) {
    lines.push_back(json_string(synopsis(command)));
  }
  return arguments.done().map([&] { return fmt::format(R"({{"commands": [{}]}})", join(lines)); });
}

}  // namespace

std::vector<Command> all_commands() {
  std::vector<Command> commands(world_commands().begin(), world_commands().end());
  commands.insert(commands.end(), build_commands().begin(), build_commands().end());
  commands.insert(commands.end(), player_commands().begin(), player_commands().end());
  commands.insert(commands.end(), entity_commands().begin(), entity_commands().end());
  commands.push_back({"help", "[COMMAND]", help, "lists the commands, or explains one"});
  return commands;
}

Result<std::string> Console::run(std::string_view line) {
  Result<std::vector<std::string>> words = split_words(line);
  if (words && words->size() > 1 && words->front() == "/") {
    words->erase(words->begin());
  }
  if (!words || words->empty()) {
    return words.map([](const auto&) { return std::string(); });
  }
  return find_command(words->front()).and_then([&](const Command& command) -> Reply {
    if (const Result<> placed = command.only_reads_land ? Result<>() : game.spawn(); !placed) {
      return fail(placed.error());
    }
    Arguments arguments(game.world(), std::span(*words).subspan(1));
    Reply reply = command.run(*this, arguments);
    if (arguments.miscounted()) {
      return fail(fmt::format("too {} words; write: {}", arguments.empty() ? "few" : "many",
                              synopsis(command)));
    }
    return reply;
  });
}

std::string error_reply(const Error& error, int line_number) {
  return fmt::format(R"({{"error": {}, "line": {}}})", json_string(error.message), line_number);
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
