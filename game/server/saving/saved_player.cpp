#include "server/saving/saved_player.hpp"

#include <fmt/format.h>
#include <iterator>
#include <nlohmann/json.hpp>
#include "rules/moving.hpp"

namespace terrapin::game {
namespace {

using nlohmann::json;

constexpr double most_clock_minutes = 1e12;

Result<LastWhereabouts> parse_player(std::string_view text, const GameContent& content,
                                     PlayerState& player) try {
  const auto saved = json::parse(text);
  const auto [x, y, z] = saved.at("position").get<std::array<double, 3>>();
  const auto [yaw, pitch] = saved.at("look").get<std::array<double, 2>>();
  if (saved.at("position").size() != 3 || saved.at("look").size() != 2) {
    return fail("its player has too many numbers; write decimals with a point");
  }
  teleport(player, {x, y, z});
  turn(player, yaw, pitch);
  player.flying = saved.at("flying").get<bool>();
  player.body.grounded = saved.at("grounded").get<bool>();
  player.slot = std::clamp(saved.at("slot").get<int>(), 0, hotbar_size - 1);
  for (int slot = 0; slot < hotbar_size; ++slot) {
    const Result<Item> item = content.find_item(saved.at("hotbar").at(slot).get<std::string>());
    if (!item) {
      return fail("its hotbar holds an " + item.error().message + "; name its pack with --pack");
    }
    player.hotbar[slot] = *item;
  }
  const json dimension = saved.value("dimension", json());
  const json mount = saved.value("riding", json());
  return LastWhereabouts{dimension.is_string() ? dimension.get<std::string>()
                                               : std::string(WorldFile::first_dimension),
                         mount.is_number_unsigned() ? mount.get<EntityId>() : 0};
} catch (const json::exception& error) {
  return fail(ErrorKind::damaged, fmt::format("its player is damaged: {}", error.what()));
}

Result<Clock> parse_clock(std::string_view text, std::string_view holder) try {
  const auto saved = json::parse(text);
  return Clock{std::clamp(saved.at("clock").get<double>(), 0.0, most_clock_minutes),
               saved.value("clock_frozen", false)};
} catch (const json::exception& error) {
  return fail(ErrorKind::damaged, fmt::format("its {} is damaged: {}", holder, error.what()));
}

}  // namespace

std::string player_key(std::string_view base, std::string_view name) {
  return name.empty() ? std::string(base) : fmt::format("{}/{}", base, name);
}

SavedPlayer::SavedPlayer(WorldFile& file, std::string_view name)
    : file_(file), key_(player_key("player", name)) {
  text_.reserve(1024);
  remembered_.reserve(1024);
}

Result<std::optional<LastWhereabouts>> SavedPlayer::read(const GameContent& content,
                                                         PlayerState& player) {
  const Result<std::optional<std::string>> text = file_.get(key_);
  if (!text) {
    return fail(text.error());
  }
  if (!*text) {
    return std::nullopt;
  }
  remembered_.assign(**text);
  return parse_player(remembered_, content, player);
}

// It has a copy of the clock, which SavedGame reads.
void SavedPlayer::remember(const GameContent& content, const PlayerState& player,
                           std::string_view dimension, const Clock& clock) {
  const glm::dvec3& at = player.body.position;
  text_.clear();
  fmt::format_to(
      std::back_inserter(text_),
      R"({{"dimension": "{}", "riding": {}, "position": [{}, {}, {}], "look": [{}, {}], "flying": {}, "grounded": {}, "clock": {}, "clock_frozen": {}, "slot": {}, "hotbar": [)",
      dimension, player.focus.mount(), at.x, at.y, at.z, player.yaw_degrees, player.pitch_degrees,
      player.flying, player.body.grounded, clock.minutes, clock.frozen, player.slot);
  for (int slot = 0; slot < hotbar_size; ++slot) {  // these names hold nothing that needs escaping
    text_.append(slot == 0 ? "\"" : ", \"")
        .append(content.name_of(player.hotbar[slot]))
        .append("\"");
  }
  text_.append("]}");
  if (text_ != remembered_) {
    file_.put(key_, text_);
    std::swap(text_, remembered_);
  }
}

Result<Clock> read_clock(const WorldFile& file) {
  for (const std::string_view key : {"clock", "player"}) {
    const Result<std::optional<std::string>> text = file.get(key);
    if (!text || *text) {
      return text ? parse_clock(**text, key) : fail(text.error());
    }
  }
  return Clock();
}

void write_clock(WorldFile& file, const Clock& clock) {
  fmt::memory_buffer text;
  fmt::format_to(std::back_inserter(text), R"({{"clock": {}, "clock_frozen": {}}})", clock.minutes,
                 clock.frozen);
  file.put("clock", {text.data(), text.size()});
}

Result<std::vector<Place>> read_places(const WorldFile& file, std::string_view player_name) {
  return file.get(player_key("places", player_name))
      .and_then([](const std::optional<std::string>& text) -> Result<std::vector<Place>> {
        try {
          std::vector<Place> places;
          for (const json& place : json::parse(text.value_or("[]"))) {
            const auto [x, y, z] = place.at("cell").get<std::array<int, 3>>();
            places.push_back(
                {place.at("name"), place.at("dimension"), {x, y, z}, place.at("exact")});
          }
          return places;
        } catch (const json::exception& error) {
          return fail(ErrorKind::damaged,
                      fmt::format("the world's waypoints are damaged: {}", error.what()));
        }
      });
}

void write_places(WorldFile& file, std::string_view player_name, const std::vector<Place>& places) {
  json list = json::array();
  for (const auto& [name, dimension, cell, is_exact] : places) {
    list.push_back({{"name", name},
                    {"dimension", dimension},
                    {"cell", {cell.x, cell.y, cell.z}},
                    {"exact", is_exact}});
  }
  file.put(player_key("places", player_name),
           list.dump(-1, ' ', false, json::error_handler_t::replace));
}

}  // namespace terrapin::game
