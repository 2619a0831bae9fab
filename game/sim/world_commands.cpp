// Commands that read, edit, load and save the world.
#include <fmt/format.h>

#include <array>

#include "sim/command.hpp"
#include "sim/inspection.hpp"
#include "sim/json.hpp"
#include "sim/land.hpp"
#include "sim/signs.hpp"
#include "sim/text.hpp"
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

std::string stats_reply(const World& world) {
  const WorldStats stats = world.stats();
  return fmt::format(
      R"({{"chunks": {}, "quads": {}, "mesh_bytes": {}, "pending": {}, "detail_cuts": {}, "waking": {}}})",
      stats.chunks, stats.quads, stats.mesh_bytes, stats.pending, stats.detail_cuts, stats.waking);
}

Reply fill_with(Console& console, Arguments& arguments, const Box& box) {
  const BlockId block = arguments.block();
  return load(console, arguments, box, Readiness::blocks)
      .and_then([&] { return fill_box(console.game, box, block); })
      .map([](std::int64_t changed) { return fmt::format(R"({{"changed": {}}})", changed); });
}

Reply set(Console& console, Arguments& arguments) {
  const BlockPos pos = arguments.cell();
  return fill_with(console, arguments, {pos, pos});
}

Reply fill(Console& console, Arguments& arguments) {
  return fill_with(console, arguments, arguments.box());
}

Reply get(Console& console, Arguments& arguments) {
  const World& world = console.game.world();
  const BlockPos pos = arguments.cell();
  return load(console, arguments, {pos, pos}, Readiness::blocks).map([&] {
    return fmt::format(R"({{"block": {}}})",
                       json_string(world.blocks().name(world.cell_at(pos).block)));
  });
}

// Each word is a line.
Reply sign(Console& console, Arguments& arguments) {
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
      .map([&] { return fmt::format(R"({{"text": {}}})", json_string(world.entity_at(pos))); });
}

Reply block(Console& console, Arguments& arguments) {
  const BlockTraits& traits = console.game.world().blocks().traits(arguments.block());
  return arguments.done().map([&] {
    return fmt::format(R"({{"opaque": {}, "solid": {}, "emits": [{}, {}, {}], "dimming": {}}})",
                       traits.opaque(), traits.solid, traits.emits[0], traits.emits[1],
                       traits.emits[2], traits.dimming);
  });
}

Reply blocks(Console& console, Arguments& arguments) {
  std::string names;
  for (const BlockType& type : console.game.world().blocks().types()) {
    names.append(names.empty() ? "" : ", ").append(json_string(type.name));
  }
  return arguments.done().map([&] { return fmt::format(R"({{"blocks": [{}]}})", names); });
}

Reply light(Console& console, Arguments& arguments) {
  const BlockPos pos = arguments.cell();
  return load(console, arguments, {pos, pos}, Readiness::lit).map([&] {
    const Light value = *console.game.world().light_at(pos);
    return fmt::format(R"({{"sky": {}, "block": [{}, {}, {}]}})", value.sky, value.block[0],
                       value.block[1], value.block[2]);
  });
}

Reply inspect(Console& console, Arguments& arguments) {
  const BlockPos pos = arguments.cell();
  return load(console, arguments, {pos, pos}, Readiness::lit).map([&] {
    std::vector<std::string> pairs;
    for (const auto& [name, value] : Inspection().describe(console.game.world(), pos, pos)) {
      pairs.push_back(fmt::format(R"("{}": {})", name, json_string(value)));
    }
    return fmt::format("{{{}}}", join(pairs));
  });
}

Reply surface(Console& console, Arguments& arguments) {
  Game& game = console.game;
  const BlockPos top{arguments.coordinate("x"), game.world().limits().max.y,
                     arguments.coordinate("z")};
  return load(console, arguments, {top, top}, Readiness::blocks)
      .and_then([&] {
        return find_surface(game.world(), game.content, top.x, top.z,
                            game.dimension().vault.has_value());
      })
      .map([&](int y) {
        return fmt::format(R"({{"y": {}, "biome": {}}})", y,
                           json_string(biome_at(game.world(), top)));
      });
}

Reply load_box(Console& console, Arguments& arguments) {
  return load(console, arguments, arguments.box(), Readiness::lit).map([&] {
    return stats_reply(console.game.world());
  });
}

Result<> settle_view(Game& game) {
  game.look_out(static_cast<double>(game.settings.width) / game.settings.height);
  return game.world().settle();
}

Reply settle(Console& console, Arguments& arguments) {
  return arguments.done().and_then([&] { return settle_view(console.game); }).map([&] {
    return stats_reply(console.game.world());
  });
}

Reply stats(Console& console, Arguments& arguments) {
  return arguments.done().map([&] { return stats_reply(console.game.world()); });
}

Reply set_time(Console& console, Arguments& arguments) {
  Clock& clock = console.game.clock;
  if (arguments.empty()) {
    return fmt::format(R"({{"time": "{}", "frozen": {}}})", format_time(clock.minute_of_day()),
                       clock.frozen);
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
    return std::string("{}");
  });
}

Reply save(Console& console, Arguments& arguments) {
  return arguments.done().and_then([&] { return console.game.save(); }).map([] {
    return std::string(R"({"saved": true})");
  });
}

Reply shot(Console& console, Arguments& arguments) {
  const std::string_view path = arguments.word();
  return arguments.done().and_then([&] { return console.take_shot(path); }).map([&] {
    return fmt::format(R"({{"file": {}}})", json_string(path));
  });
}

}  // namespace

std::span<const Command> world_commands() {
  static constexpr std::array commands{
      Command{"get", "X Y Z", get, "the block in a cell", true},
      Command{"set", "X Y Z BLOCK", set, "puts a block in a cell"},
      Command{"fill", "X0 Y0 Z0 X1 Y1 Z1 BLOCK", fill, "fills a box"},
      Command{"sign", "X Y Z [LINE]...", sign, "reads a sign, or writes its lines"},
      Command{"block", "BLOCK", block, "what a block is like", true},
      Command{"blocks", "", blocks, "every block's name", true},
      Command{"light", "X Y Z", light, "the light in a cell", true},
      Command{"inspect", "X Y Z", inspect, "all that the engine holds for a cell"},
      Command{"surface", "X Z", surface, "the ground's height and biome", true},
      Command{"load", "X0 Y0 Z0 X1 Y1 Z1", load_box, "loads and lights a box", true},
      Command{"settle", "", settle, "waits for the whole view"},
      Command{"stats", "", stats, "what is loaded and meshed"},
      Command{"time", "[HH:MM|freeze|run]", set_time, "reads, sets, stops or starts the clock"},
      Command{"save", "", save, "saves now"},
      Command{"shot", "FILE.png", shot, "a finished picture, without the HUD"},
  };
  return commands;
}

}  // namespace terrapin::game
