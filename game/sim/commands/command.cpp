#include "sim/commands/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "platform/text.hpp"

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

Reply changed_reply(std::string_view verb, std::int64_t changed) {
  return {changed == 0 ? "Nothing changed" : fmt::format("{} {}", verb, count_of(changed, "block")),
          {{"changed", changed}}};
}

}  // namespace terrapin::game
