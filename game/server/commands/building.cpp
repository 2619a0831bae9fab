// Commands that build from blocks.
#include <fmt/format.h>
#include "platform/text.hpp"
#include "server/building/tools.hpp"
#include "server/commands/command.hpp"

namespace terrapin::game {
namespace {

constexpr int most_round_height = 4096;
constexpr std::size_t most_mask_blocks = 64;

auto tell_changed(std::string_view verb) {
  return [verb](std::int64_t changed) { return changed_reply(verb, changed); };
}

Result<Reply> fill_with(Caller& caller, Arguments& arguments, const Box& box) {
  const Mix with = arguments.mix();
  return arguments.done()
      .and_then([&] { return fill_box(caller.player, caller.loader, box, with); })
      .map(tell_changed(box.min == box.max ? "Set" : "Filled"));
}

Result<Reply> set(Caller& caller, Arguments& arguments) {
  const BlockPos pos = arguments.cell();
  return fill_with(caller, arguments, {pos, pos});
}

Result<Reply> fill(Caller& caller, Arguments& arguments) {
  return fill_with(caller, arguments, arguments.box_or_selection());
}

Result<Reply> replace(Caller& caller, Arguments& arguments) {
  const Box box = arguments.box_or_selection();
  const std::string word = lower_case(arguments.word());
  const BlockId from = arguments.take(caller.level().world().blocks().find(word));
  const Mix with = arguments.mix();
  return arguments.done()
      .and_then([&] {
        return replace_in(caller.player, caller.loader, box, from, word.ends_with(']'), with);
      })
      .map(tell_changed("Replaced"));
}

Result<Reply> build(Caller& caller, const Arguments& arguments, const EditLabel& label,
                    const Result<Blueprint>& blueprint) {
  return arguments.done()
      .and_then([&] { return blueprint; })
      .and_then([&](const Blueprint& own) {
        return build_blueprint(caller.player, caller.loader, label, own);
      })
      .map(tell_changed("Placed"));
}

template <Round::Kind Kind>
Result<Reply> build_round(Caller& caller, Arguments& arguments) {
  constexpr std::array<std::string_view, 3> names{"sphere", "cylinder", "cone"};
  Round round{Kind, arguments.cell(), arguments.number("the radius", 0, most_round_radius)};
  if (Kind != Round::Kind::sphere) {
    round.height = arguments.integer("the height", 1, most_round_height);
  }
  const Mix with = arguments.mix();
  round.is_hollow = !arguments.empty() && arguments.choice("option", {"hollow"}) == 0;
  return build(caller, arguments, {names[static_cast<int>(Kind)], with.first()},
               round_blueprint(round, with));
}

Result<Reply> line(Caller& caller, Arguments& arguments) {
  const BlockPos from = arguments.cell();
  const BlockPos to = arguments.cell();
  const Mix with = arguments.mix();
  return build(caller, arguments, {"line", with.first()}, line_blueprint(from, to, with));
}

Result<Reply> walls(Caller& caller, Arguments& arguments) {
  const Box box = arguments.box_or_selection();
  const Mix with = arguments.mix();
  return build(caller, arguments, {"walls", with.first()}, walls_blueprint(box, with));
}

Result<Reply> roof(Caller& caller, Arguments& arguments) {
  const Box box = arguments.box_or_selection();
  const BlockId stairs = arguments.block();
  const std::optional<Mix> gables =
      arguments.empty() ? std::nullopt : std::optional(arguments.mix());
  return build(caller, arguments, {"roof", stairs},
               roof_blueprint(caller.level().world().blocks(), box, stairs, gables));
}

Result<Reply> brush(Caller& caller, Arguments& arguments) {
  Stroke stroke{
      static_cast<Brush>(arguments.take(parse_choice(arguments.word(), "brush", brush_names))),
      arguments.cell(), arguments.number("the radius", 0, most_brush_radius)};
  stroke.goes_on = arguments.takes("more");
  if (!stroke.goes_on && !arguments.empty()) {
    stroke.mix = arguments.mix();
    stroke.goes_on = arguments.takes("more");
  }
  const BlockTraits& first =
      caller.level().world().blocks().traits(stroke.mix.value_or(Mix()).first());
  if (stroke.brush != Brush::scatter && first.shape && first.shape->plant) {
    arguments.note(fail("a plant cannot be the ground; use `brush scatter` for that"));
  }
  return arguments.done()
      .and_then([&] { return make_stroke(caller.player, caller.loader, stroke); })
      .map(tell_changed("Changed"));
}

// Commas may part them too, as in a mix.
std::vector<std::string> take_block_names(Arguments& arguments) {
  std::vector<std::string> names;
  while (!arguments.empty()) {
    const std::string word = lower_case(arguments.word());
    const char separator = word.find('[') == std::string::npos ? ',' : '\n';
    for (const std::string_view name : split(word, separator)) {
      names.resize(names.size() + (name.empty() ? 0 : 1), std::string(name));
    }
  }
  return names;
}

Result<Reply> mask(Caller& caller, Arguments& arguments) {
  const BlockTable& blocks = caller.level().world().blocks();
  const std::vector<std::string> names = take_block_names(arguments);
  if (names.size() > most_mask_blocks) {
    return fail(ErrorKind::too_large,
                fmt::format("a mask has at most {} blocks", most_mask_blocks));
  }
  std::vector<bool> allowed(names.empty() ? 0 : blocks.size());
  for (const std::string& name : names) {
    const Result<BlockId> block = blocks.find(name);
    if (!block) {
      return fail(block.error());
    }
    const std::vector<bool> more = select_states(blocks, *block, name.ends_with(']'));
    for (std::size_t id = 0; id < more.size(); ++id) {
      allowed[id] = allowed[id] || more[id];
    }
  }
  caller.player.is_masked = !names.empty();
  caller.player.mask = std::move(allowed);
  return Reply{names.empty() ? "The mask is lifted" : "Commands change only " + join(names)};
}

// A whole number is the middle of that cell, and a half lies between two.
Result<Reply> plane(Caller& caller, Arguments& arguments) {
  if (arguments.empty() || arguments.takes("off")) {
    return arguments.done().map([&] {
      caller.player.plane.reset();
      return Reply{"There is no mirror plane"};
    });
  }
  const int axis = 2 * arguments.choice("axis", {"x", "z"});
  const std::string_view name = axis == 0 ? "x" : "z";
  Arguments ahead = arguments;
  double at = caller.player.feet()[axis];
  if (!arguments.empty()) {
    at = ahead.word().starts_with('~') ? arguments.coordinate(name)
                                       : arguments.number(name, -max_coordinate, max_coordinate);
  }
  if (2 * at != std::floor(2 * at)) {
    arguments.note(fail(fmt::format("a plane lies at a whole or a half number, not {}", at)));
  }
  return arguments.done().map([&] {
    caller.player.plane = MirrorPlane{axis, std::llround(2 * at)};
    return Reply{fmt::format("What you place and dig is mirrored at {} = {}", name, at)};
  });
}

}  // namespace

std::span<const ServerCommand> building_commands() {
  static constexpr std::array commands{
      ServerCommand{"set", "X Y Z BLOCK", Role::builder, set, "puts a block in a cell"},
      ServerCommand{"fill", "[X0 Y0 Z0 X1 Y1 Z1] PATTERN", Role::builder, fill,
                    "fills a box with a block, or a mix such as 70%stone,30%bricks"},
      ServerCommand{"replace", "[X0 Y0 Z0 X1 Y1 Z1] BLOCK PATTERN", Role::builder, replace,
                    "turns one block into another"},
      ServerCommand{"sphere", "X Y Z R PATTERN [hollow]", Role::builder,
                    build_round<Round::Kind::sphere>, "builds a sphere; ~ is where you stand"},
      ServerCommand{"cylinder", "X Y Z R HEIGHT PATTERN [hollow]", Role::builder,
                    build_round<Round::Kind::cylinder>, "builds a cylinder, upward"},
      ServerCommand{"cone", "X Y Z R HEIGHT PATTERN [hollow]", Role::builder,
                    build_round<Round::Kind::cone>, "builds a cone, upward"},
      ServerCommand{"line", "X0 Y0 Z0 X1 Y1 Z1 PATTERN", Role::builder, line, "draws a line"},
      ServerCommand{"walls", "[X0 Y0 Z0 X1 Y1 Z1] PATTERN", Role::builder, walls,
                    "builds a box's four sides"},
      ServerCommand{"roof", "[X0 Y0 Z0 X1 Y1 Z1] STAIRS [PATTERN]", Role::builder, roof,
                    "builds a gable roof, and its gables"},
      ServerCommand{"brush", "raise|lower|smooth|flatten|paint|scatter X Y Z R [PATTERN] [more]",
                    Role::builder, brush, "shapes the land"},
      ServerCommand{"mask", "[BLOCK]...", Role::builder, mask,
                    "later commands change only those blocks"},
      ServerCommand{"plane", "[x|z|off] [AT]", Role::builder, plane,
                    "mirrors what you place and dig"},
  };
  return commands;
}

}  // namespace terrapin::game
