// Commands for single cells, kinds of block and the clock.
#include <fmt/format.h>
#include "platform/text.hpp"
#include "rules/signs.hpp"
#include "server/building/edits.hpp"
#include "server/commands/command.hpp"

namespace terrapin::game {
namespace {

Result<Reply> get(Caller& caller, Arguments& arguments) {
  const World& world = caller.level().world();
  const BlockPos pos = arguments.cell();
  return arguments.done()
      .and_then([&] {
        return caller.load({pos, pos});
      })
      .map([&] {
        const std::string& name = world.blocks().name(world.cell_at(pos).block);
        return Reply{fmt::format("{} holds {}", to_string(pos), name), {{"block", name}}};
      });
}

// Each word is a line.
Result<Reply> sign(Caller& caller, Arguments& arguments) {
  const World& world = caller.level().world();
  const BlockPos pos = arguments.cell();
  std::vector<std::string_view> lines;
  while (!arguments.empty()) {
    lines.push_back(arguments.word());
  }
  return arguments.done()
      .and_then([&] {
        return caller.load({pos, pos});
      })
      .and_then([&] {
        return lines.empty() ? check_sign(world, pos)
                             : write_sign(caller.player, pos, join(lines, "\n"));
      })
      .map([&] {
        const std::string_view text = world.entity_at(pos);
        return Reply{
            text.empty() ? "The sign is blank" : "The sign says: " + join(split(text, '\n'), " / "),
            {{"text", text}}};
      });
}

Result<Reply> block(Caller& caller, Arguments& arguments) {
  const BlockTraits& traits = caller.level().world().blocks().traits(arguments.block());
  return arguments.done().map([&] {
    const auto [red, green, blue] = traits.emits;
    const std::string glow =
        traits.emitter()
            ? fmt::format(", and gives light of red {}, green {} and blue {}", red, green, blue)
            : "";
    return Reply{fmt::format("It {} and {}{}", traits.solid ? "is solid" : "can be walked through",
                             traits.opaque() ? "stops light" : "lets light through", glow),
                 {{"opaque", traits.opaque()},
                  {"solid", traits.solid},
                  {"emits", Value::list_of(traits.emits)},
                  {"dimming", traits.dimming}}};
  });
}

Result<Reply> blocks(Caller& caller, Arguments& arguments) {
  const std::span<const BlockType> types = caller.level().world().blocks().types();
  return arguments.done().map([&] {
    return Reply{fmt::format("There are {} blocks; the Blocks screen shows them", types.size()),
                 {{"blocks", Value::list_of(types, &BlockType::name)}}};
  });
}

// Anyone may read the clock.
Result<Reply> set_time(Caller& caller, Arguments& arguments) {
  Clock& clock = caller.clock;
  const auto tell_time = [&] {
    return fmt::format("It is {}{}", format_time(clock.minute_of_day()),
                       clock.frozen ? ", and the clock is stopped" : "");
  };
  if (arguments.empty()) {
    return Reply{tell_time(),
                 {{"time", format_time(clock.minute_of_day())}, {"frozen", clock.frozen}}};
  }
  Clock changed = clock;
  const std::string_view word = arguments.word();
  if (word.find_first_of("0123456789") != std::string_view::npos) {
    changed.set(arguments.take(parse_time(word)));
  } else {
    changed.frozen = arguments.take(parse_choice(
                         word, "time", std::array<std::string_view, 2>{"run", "freeze"})) == 1;
  }
  return arguments.done()
      .and_then([&] { return check_role(caller.player.role, Role::owner); })
      .map([&] {
        clock = changed;
        return Reply{tell_time()};
      });
}

}  // namespace

std::span<const ServerCommand> world_commands() {
  static constexpr std::array commands{
      ServerCommand{"get", "X Y Z", Role::guest, get, "the block in a cell"},
      ServerCommand{"sign", "X Y Z [LINE]...", Role::guest, sign,
                    "reads a sign, or writes its lines"},
      ServerCommand{"block", "BLOCK", Role::guest, block, "what a block is like"},
      ServerCommand{"blocks", "", Role::guest, blocks, "every block's name"},
      ServerCommand{"time", "[HH:MM|freeze|run]", Role::guest, set_time,
                    "reads, sets, stops or starts the clock"},
  };
  return commands;
}

}  // namespace terrapin::game
