// Commands that load and read the client's own land, with its light and meshes. They wait for it.
#include "rules/land.hpp"
#include <fmt/format.h>
#include "client/camera.hpp"
#include "client/commands/command.hpp"
#include "client/inspection.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin::game {
namespace {

Result<> load(Console& console, const Arguments& arguments, const Box& box, Readiness readiness) {
  LandView& land = console.client.land();
  return arguments.done().and_then([&] {
    if (is_crowded(land.world(), box)) {
      land.trim();
    }
    return land.load(box, readiness);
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

Result<Plan> light(Console& console, Arguments& arguments) {
  const BlockPos pos = arguments.cell();
  return load(console, arguments, {pos, pos}, Readiness::lit).map([&] {
    const Light value = *console.client.world().light_at(pos);
    return Reply{fmt::format("The sky's light is {} there; lamps give red {}, green {} and blue {}",
                             value.sky, value.block[0], value.block[1], value.block[2]),
                 {{"sky", value.sky}, {"block", Value::list_of(value.block)}}};
  });
}

Result<Plan> inspect(Console& console, Arguments& arguments) {
  const BlockPos pos = arguments.cell();
  const auto describe = [&client = console.client, pos](const Answer& answer) {
    Reply reply;
    std::vector<std::string> parts;
    for (const auto& [name, value] :
         Inspection().describe(client.world(), pos, pos, answer.steps)) {
      reply.fields.push_back({std::string(name), value});
      parts.push_back(fmt::format("{}: {}", name, value));
    }
    reply.sentence = join(parts, "  ·  ");
    return reply;
  };
  return load(console, arguments, {pos, pos}, Readiness::lit).map([&] {
    return Request{actions::FindLastStep{pos}, describe};
  });
}

Result<Plan> surface(Console& console, Arguments& arguments) {
  Client& client = console.client;
  const BlockPos top{arguments.coordinate("x"), client.world().limits().max.y,
                     arguments.coordinate("z")};
  const auto load_blocks = [&](const Box& box) {
    return client.land().load(box, Readiness::blocks);
  };
  return load(console, arguments, {top, top}, Readiness::blocks)
      .and_then([&] {
        return find_surface(client.world(), load_blocks, client.content(), top.x, top.z,
                            client.vault().has_value());
      })
      .map([&](int y) {
        const std::string_view biome = biome_at(client.world(), top);
        return Reply{fmt::format("The ground is at y = {}, in the biome {}", y, biome),
                     {{"y", y}, {"biome", biome}}};
      });
}

Result<Plan> load_box(Console& console, Arguments& arguments) {
  return load(console, arguments, arguments.box_or_selection(), Readiness::lit).map([&] {
    return stats_reply(console.client.world());
  });
}

Result<Plan> settle(Console& console, Arguments& arguments) {
  Client& client = console.client;
  return arguments.done()
      .and_then([&] {
        look_out(client, static_cast<double>(client.preferences.width) / client.preferences.height);
        return client.land().settle();
      })
      .map([&] { return stats_reply(client.world()); });
}

Result<Plan> stats(Console& console, Arguments& arguments) {
  return arguments.done().map([&] { return stats_reply(console.client.world()); });
}

}  // namespace

std::span<const ClientCommand> land_commands() {
  static constexpr std::array commands{
      ClientCommand{"light", "X Y Z", Role::guest, light, "the light in a cell"},
      ClientCommand{"inspect", "X Y Z", Role::guest, inspect,
                    "all that the engine holds for a cell"},
      ClientCommand{"surface", "X Z", Role::guest, surface, "the ground's height and biome"},
      ClientCommand{"load", "[X0 Y0 Z0 X1 Y1 Z1]", Role::guest, load_box, "loads and lights a box"},
      ClientCommand{"settle", "", Role::guest, settle, "waits for the whole view"},
      ClientCommand{"stats", "", Role::guest, stats, "what is loaded and meshed"},
  };
  return commands;
}

}  // namespace terrapin::game
