#include "rules/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "platform/text.hpp"
#include "rules/moving.hpp"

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

bool Arguments::takes(std::string_view keyword) {
  return !empty() && lower_case(words_.front()) == keyword && !word().empty();
}

double Arguments::number(std::string_view what, double least, double most) {
  return take(parse_number(word(), what, least, most));
}

int Arguments::choice(std::string_view what, std::initializer_list<std::string_view> choices) {
  return take(parse_choice(word(), what, choices));
}

int Arguments::integer(std::string_view what, int least, int most) {
  return take(parse_integer(word(), what, least, most));
}

Face Arguments::direction() {
  return all_faces[choice("direction", {"east", "up", "south", "west", "down", "north"})];
}

int Arguments::coordinate(std::string_view what) {
  const int axis = what.front() - 'x';
  std::string text(word());
  if (text.starts_with('~')) {
    const int offset = text == "~" ? 0
                                   : take(parse_integer(text.substr(1), "what follows ~",
                                                        -max_coordinate, max_coordinate));
    text = std::to_string(std::int64_t{player_.feet()[axis]} + offset);
  }
  const Result<double> value = parse_number(text, what, std::numeric_limits<double>::lowest(),
                                            std::numeric_limits<double>::max());
  if (value && (*value < limits_.min[axis] || *value > limits_.max[axis])) {
    note(fail(fmt::format("{} = {} is outside the world, where {} runs from {} to {}", what, text,
                          what, limits_.min[axis], limits_.max[axis])));
  }
  return take(parse_integer(text, what, limits_.min[axis], limits_.max[axis]));
}

BlockPos Arguments::cell() {
  return {coordinate("x"), coordinate("y"), coordinate("z")};
}

Box Arguments::box() {
  const BlockPos first = cell();
  return Box::between(first, cell());
}

Box Arguments::box_or_selection(int later_numbers) {
  constexpr std::size_t box_words = 6;
  const bool is_left_out =
      words_.size() < box_words &&
      std::ranges::find_if_not(words_, is_coordinate) - words_.begin() <= later_numbers;
  lacks_selection_ = is_left_out && !player_.selection;
  return is_left_out && player_.selection ? *player_.selection : box();
}

glm::dvec3 Arguments::position() {
  const auto along = [&](std::string_view what) {
    const std::string_view text = word();
    const int axis = what.front() - 'x';
    if (text.starts_with('~')) {
      return player_.body.position[axis] +
             (text == "~" ? 0 : take(parse_number(text.substr(1), "what follows ~", -1e18, 1e18)));
    }
    const Result<double> value = parse_number(text, what, -1e18, 1e18);
    return take(value ? value : parse_number(text, what, limits_.min[axis], limits_.max[axis]));
  };
  const glm::dvec3 read{along("x"), along("y"), along("z")};
  note(check_position(limits_, read));
  return read;
}

std::string Arguments::name() {
  const std::string lower = lower_case(word());
  return lower.substr(lower.starts_with('/') ? 1 : 0);
}

BlockId Arguments::block() {
  return take(content_.blocks->find(name()));
}

Item Arguments::item() {
  return take(content_.find_item(name()));
}

Mix Arguments::mix() {
  const std::string text = name();
  if (text.ends_with(',')) {
    words_ = {};  // they are the rest of the mix, and its error says more than their count
  }
  return take(Mix::parse(content_, text));
}

Result<> Arguments::check_count(const CommandInfo& command) const {
  return is_miscounted() ? fail(fmt::format("too {} words{}; write: {}", empty() ? "few" : "many",
                                            lacks_selection_ ? ", and nothing is selected" : "",
                                            command.synopsis()))
                         : Result<>();
}

bool is_coordinate(std::string_view word) {
  return word.starts_with('~') ||
         (!word.empty() && word.find_first_not_of("0123456789+-.,") == std::string_view::npos);
}

Result<int> find_command(std::span<const CommandInfo> commands, std::string_view name) {
  std::vector<std::string_view> names(commands.size());
  std::ranges::transform(commands, names.begin(), &CommandInfo::name);
  return parse_choice(name.substr(name.starts_with('/') ? 1 : 0), "command", names);
}

}  // namespace terrapin::game
