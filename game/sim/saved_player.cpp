#include "sim/saved_player.hpp"

#include <fmt/format.h>

#include <iterator>
#include <nlohmann/json.hpp>

#include "sim/places.hpp"

namespace terrapin::game {

using nlohmann::json;

void write_player(const Player& player, std::string_view dimension, std::uint32_t mount,
                  const Clock& clock, const BlockTable& blocks, std::string& out) {
  const glm::dvec3& at = player.body.position;
  out.clear();
  fmt::format_to(
      std::back_inserter(out),
      R"({{"dimension": "{}", "riding": {}, "position": [{}, {}, {}], "look": [{}, {}], "flying": {}, "grounded": {}, "clock": {}, "clock_frozen": {}, "slot": {}, "hotbar": [)",
      dimension, mount, at.x, at.y, at.z, player.yaw_degrees, player.pitch_degrees, player.flying,
      player.body.grounded, clock.minutes, clock.frozen, player.slot);
  for (int slot = 0; slot < hotbar_size; ++slot) {  // block names hold nothing that needs escaping
    out.append(slot == 0 ? "\"" : ", \"").append(blocks.name(player.hotbar[slot])).append("\"");
  }
  out.append("]}");
}

std::string read_dimension(std::string_view text) {
  const auto saved = json::parse(text, nullptr, false);
  const auto found = saved.find("dimension");
  return found != saved.end() && found->is_string() ? found->get<std::string>()
                                                    : std::string(WorldFile::first_dimension);
}

std::uint32_t read_mount(std::string_view text) {
  const auto saved = json::parse(text, nullptr, false);
  const auto found = saved.find("riding");
  return found != saved.end() && found->is_number_unsigned() ? found->get<std::uint32_t>() : 0;
}

Result<> read_player(std::string_view text, const BlockQuery& world, Player& player, Clock& clock) {
  try {
    const auto saved = json::parse(text);
    const auto [x, y, z] = saved.at("position").get<std::array<double, 3>>();
    const auto [yaw, pitch] = saved.at("look").get<std::array<double, 2>>();
    if (saved.at("position").size() != 3 || saved.at("look").size() != 2) {
      return fail("its player has too many numbers; write decimals with a point");
    }
    if (!world.limits().grown(1).contains(cell_of({x, y, z}))) {
      return fail("its player is outside the world");
    }
    player.teleport({x, y, z});
    player.look(yaw, pitch);
    player.flying = saved.at("flying").get<bool>();
    player.body.grounded = saved.at("grounded").get<bool>();
    player.slot = std::clamp(saved.at("slot").get<int>(), 0, hotbar_size - 1);
    clock = {std::clamp(saved.at("clock").get<double>(), 0.0, 1e12),
             saved.value("clock_frozen", false)};
    for (int slot = 0; slot < hotbar_size; ++slot) {
      const Result<BlockId> block =
          world.blocks().find(saved.at("hotbar").at(slot).get<std::string>());
      if (!block) {
        return fail("its hotbar holds an " + block.error().message + "; name its pack with --pack");
      }
      player.hotbar[slot] = *block;
    }
    return {};
  } catch (const json::exception& error) {
    return fail(ErrorKind::damaged, fmt::format("its player is damaged: {}", error.what()));
  }
}

Result<std::vector<Place>> read_places(const WorldFile& file) {
  return file.get("places").and_then([](const std::optional<std::string>& text)
                                         -> Result<std::vector<Place>> {
    try {
      std::vector<Place> places;
      for (const json& place : json::parse(text.value_or("[]"))) {
        const auto [x, y, z] = place.at("cell").get<std::array<int, 3>>();
        places.push_back({place.at("name"), place.at("dimension"), {x, y, z}, place.at("exact")});
      }
      return places;
    } catch (const json::exception& error) {
      return fail(ErrorKind::damaged,
                  fmt::format("the world's waypoints are damaged: {}", error.what()));
    }
  });
}

void write_places(WorldFile& file, const std::vector<Place>& places) {
  json list = json::array();
  for (const auto& [name, dimension, cell, is_exact] : places) {
    list.push_back({{"name", name},
                    {"dimension", dimension},
                    {"cell", {cell.x, cell.y, cell.z}},
                    {"exact", is_exact}});
  }
  file.put("places", list.dump(-1, ' ', false, json::error_handler_t::replace));
}

}  // namespace terrapin::game
