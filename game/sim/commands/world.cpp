// Commands that read, edit, load and save the world.
#include <fmt/format.h>

#include <array>

#include "platform/text.hpp"
#include "sim/building/signs.hpp"
#include "sim/commands/command.hpp"
#include "sim/inspection.hpp"
#include "sim/land.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin::game {
namespace {

// Commands leave what they load in memory, until there is this much more than the view needs.
constexpr std::int64_t most_chunks_kept = 40'000;

void make_room(World& world) {
  if (world.stats().chunks > most_chunks_kept) {
    world.trim();
  }
}

Result<> load(Console& console, const Arguments& arguments, const Box& box, Readiness readiness) {
  World& world = console.game.world();
  return arguments.done().and_then([&] {
    if (world.chunk_at(chunk_of(box.min)) == nullptr) {
      make_room(world);
    }
    return world.load(box, readiness);
  });
}

Reply stats_reply(const World& world) {
  const WorldStats stats = world.stats();
  return {fmt::format("{} loaded, and {} meshed", count_of(stats.chunks, "chunk"),
                      count_of(stats.quads, "quad")),
          {{"chunks", stats.chunks},
           {"quads", stats.quads},
           {"mesh_bytes", stats.mesh_bytes},
           {"pending", stats.pending},
           {"detail_cuts", stats.detail_cuts},
           {"waking", stats.waking}}};
}

Result<Reply> fill_with(Console& console, Arguments& arguments, const Box& box) {
  const BlockId block = arguments.block();
  return load(console, arguments, box, Readiness::blocks)
      .and_then([&] { return fill_box(console.game, box, block); })
      .map([&](std::int64_t changed) {
        return changed_reply(box.min == box.max ? "Set" : "Filled", changed);
      });
}

Result<Reply> set(Console& console, Arguments& arguments) {
  const BlockPos pos = arguments.cell();
  return fill_with(console, arguments, {pos, pos});
}

Result<Reply> fill(Console& console, Arguments& arguments) {
  return fill_with(console, arguments, arguments.box());
}

Result<Reply> get(Console& console, Arguments& arguments) {
  const World& world = console.game.world();
  const BlockPos pos = arguments.cell();
  return load(console, arguments, {pos, pos}, Readiness::blocks).map([&] {
    const std::string& name = world.blocks().name(world.cell_at(pos).block);
    return Reply{fmt::format("{} holds {}", to_string(pos), name), {{"block", name}}};
  });
}

// Each word is a line.
Result<Reply> sign(Console& console, Arguments& arguments) {
  World& world = console.game.world();
  const BlockPos pos = arguments.cell();
  std::vector<std::string_view> lines;
  while (!arguments.empty()) {
    lines.push_back(arguments.word());
  }
  return load(console, arguments, {pos, pos}, Readiness::blocks)
      .and_then([&] {
        return lines.empty() ? check_sign(world, pos) : write_sign(world, pos, join(lines, "\n"));
      })
      .map([&] {
        const std::string_view text = world.entity_at(pos);
        return Reply{
            text.empty() ? "The sign is blank" : "The sign says: " + join(split(text, '\n'), " / "),
            {{"text", text}}};
      });
}

Result<Reply> block(Console& console, Arguments& arguments) {
  const BlockTraits& traits = console.game.world().blocks().traits(arguments.block());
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

Result<Reply> blocks(Console& console, Arguments& arguments) {
  const std::span<const BlockType> types = console.game.world().blocks().types();
  return arguments.done().map([&] {
    return Reply{fmt::format("There are {} blocks; the Blocks screen shows them", types.size()),
                 {{"blocks", Value::list_of(types, &BlockType::name)}}};
  });
}

Result<Reply> light(Console& console, Arguments& arguments) {
  const BlockPos pos = arguments.cell();
  return load(console, arguments, {pos, pos}, Readiness::lit).map([&] {
    const Light value = *console.game.world().light_at(pos);
    return Reply{fmt::format("The sky's light is {} there; lamps give red {}, green {} and blue {}",
                             value.sky, value.block[0], value.block[1], value.block[2]),
                 {{"sky", value.sky}, {"block", Value::list_of(value.block)}}};
  });
}

Result<Reply> inspect(Console& console, Arguments& arguments) {
  const BlockPos pos = arguments.cell();
  return load(console, arguments, {pos, pos}, Readiness::lit).map([&] {
    Reply reply;
    std::vector<std::string> parts;
    for (const auto& [name, value] : Inspection().describe(console.game.world(), pos, pos)) {
      reply.fields.push_back({std::string(name), value});
      parts.push_back(fmt::format("{}: {}", name, value));
    }
    reply.sentence = join(parts, "  ·  ");
    return reply;
  });
}

Result<Reply> surface(Console& console, Arguments& arguments) {
  Game& game = console.game;
  const BlockPos top{arguments.coordinate("x"), game.world().limits().max.y,
                     arguments.coordinate("z")};
  return load(console, arguments, {top, top}, Readiness::blocks)
      .and_then([&] {
        return find_surface(game.world(), game.content, top.x, top.z,
                            game.dimension().vault.has_value());
      })
      .map([&](int y) {
        const std::string_view biome = biome_at(game.world(), top);
        return Reply{fmt::format("The ground is at y = {}, in the biome {}", y, biome),
                     {{"y", y}, {"biome", biome}}};
      });
}

Result<Reply> load_box(Console& console, Arguments& arguments) {
  return load(console, arguments, arguments.box(), Readiness::lit).map([&] {
    return stats_reply(console.game.world());
  });
}

Result<> settle_view(Game& game) {
  game.look_out(static_cast<double>(game.settings.width) / game.settings.height);
  return game.world().settle();
}

Result<Reply> settle(Console& console, Arguments& arguments) {
  return arguments.done().and_then([&] { return settle_view(console.game); }).map([&] {
    return stats_reply(console.game.world());
  });
}

Result<Reply> stats(Console& console, Arguments& arguments) {
  return arguments.done().map([&] { return stats_reply(console.game.world()); });
}

Result<Reply> set_time(Console& console, Arguments& arguments) {
  Clock& clock = console.game.clock;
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
  return arguments.done().map([&] {
    clock = changed;
    return Reply{tell_time()};
  });
}

Result<Reply> save(Console& console, Arguments& arguments) {
  return arguments.done().and_then([&] { return console.game.save(); }).map([] {
    return Reply{"Saved", {{"saved", true}}};
  });
}

Result<Reply> shot(Console& console, Arguments& arguments) {
  const std::string_view path = arguments.word();
  return arguments.done().and_then([&] { return console.take_shot(path); }).map([&] {
    return Reply{fmt::format("Saved {}", path), {{"file", path}}};
  });
}

}  // namespace

std::span<const Command> world_commands() {
  static constexpr std::array commands{
      Command{"get", "X Y Z", get, "the block in a cell"},
      Command{"set", "X Y Z BLOCK", set, "puts a block in a cell"},
      Command{"fill", "X0 Y0 Z0 X1 Y1 Z1 BLOCK", fill, "fills a box"},
      Command{"sign", "X Y Z [LINE]...", sign, "reads a sign, or writes its lines"},
      Command{"block", "BLOCK", block, "what a block is like"},
      Command{"blocks", "", blocks, "every block's name"},
      Command{"light", "X Y Z", light, "the light in a cell"},
      Command{"inspect", "X Y Z", inspect, "all that the engine holds for a cell"},
      Command{"surface", "X Z", surface, "the ground's height and biome"},
      Command{"load", "X0 Y0 Z0 X1 Y1 Z1", load_box, "loads and lights a box"},
      Command{"settle", "", settle, "waits for the whole view"},
      Command{"stats", "", stats, "what is loaded and meshed"},
      Command{"time", "[HH:MM|freeze|run]", set_time, "reads, sets, stops or starts the clock"},
      Command{"save", "", save, "saves now"},
      Command{"shot", "FILE.png", shot, "a finished picture, without the HUD"},
  };
  return commands;
}

}  // namespace terrapin::game
