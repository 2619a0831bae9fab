// Entities in the world file; docs/world-file.md gives the form.
#include <fmt/format.h>

#include <glm/common.hpp>
#include <iterator>
#include <nlohmann/json.hpp>

#include "sim/creatures/entities.hpp"
#include "sim/creatures/locomotion.hpp"

namespace terrapin::game {
namespace {

using nlohmann::json;

glm::dvec3 vector_in(const json& entity, const char* key) {
  const auto [x, y, z] = entity.at(key).get<std::array<double, 3>>();
  return {x, y, z};
}

void read_creature(const json& entity, Creature& creature) {
  Behaviour& behaviour = creature.behaviour;
  creature.yaw_degrees = std::clamp(entity.at("yaw").get<double>(), -1e12, 1e12);
  creature.pace = std::clamp(entity.at("pace").get<double>(), 0.0, 1.0);
  creature.is_blocked = entity.at("blocked").get<bool>();
  creature.body.velocity = glm::clamp(vector_in(entity, "velocity"), -100.0, 100.0);
  behaviour.heading_degrees = std::clamp(entity.at("heading").get<double>(), -1e12, 1e12);
  behaviour.choices = entity.at("choices").get<std::uint32_t>();
  behaviour.home = cell_of(vector_in(entity, "home"));
  behaviour.ticks_left = std::max(entity.at("ticks").get<int>(), 0);
  const auto doing = std::ranges::find(activity_names, entity.at("doing").get<std::string>()) -
                     activity_names.begin();
  behaviour.activity = static_cast<Activity>(doing % std::ssize(activity_names));
  for (const auto& [x, y, z] : entity.at("route").get<std::vector<std::array<int, 3>>>()) {
    if (behaviour.route_size < std::ssize(behaviour.route)) {
      behaviour.route[behaviour.route_size++] = {x, y, z};
    }
  }
}

}  // namespace

void Entities::write(std::string& out) const {
  const auto add = [&](EntityId id, std::string_view kind, const glm::dvec3& at) {
    fmt::format_to(std::back_inserter(out),
                   R"({}{{"id": {}, "kind": "{}", "position": [{}, {}, {}], )",
                   out.ends_with('[') ? "" : ", ", id, kind, at.x, at.y, at.z);
  };
  out.assign(1, '[');
  for (const Creature& creature : creatures_) {
    if (const Behaviour& behaviour = creature.behaviour; creature.is_kept) {
      add(creature.id, creature.species->name, creature.body.position);
      fmt::format_to(std::back_inserter(out),
                     R"("yaw": {}, "seed": {}, "choices": {}, "home": [{}, {}, {}], )",
                     creature.yaw_degrees, behaviour.seed, behaviour.choices, behaviour.home.x,
                     behaviour.home.y, behaviour.home.z);
      const glm::dvec3& velocity = creature.body.velocity;
      fmt::format_to(
          std::back_inserter(out),
          R"("doing": "{}", "ticks": {}, "heading": {}, "pace": {}, "blocked": {}, "velocity": [{}, {}, {}], "route": [)",
          activity_names[static_cast<int>(behaviour.activity)], behaviour.ticks_left,
          behaviour.heading_degrees, creature.pace, creature.is_blocked, velocity.x, velocity.y,
          velocity.z);
      for (const BlockPos p : std::span(behaviour.route).first(behaviour.route_size)) {
        fmt::format_to(std::back_inserter(out), "{}[{}, {}, {}]", out.ends_with('[') ? "" : ", ",
                       p.x, p.y, p.z);
      }
      out += "]}";
    }
  }
  for (const Toy& toy : toys.all()) {
    if (const glm::vec3& velocity = toy.sphere.velocity; toy.id != 0) {
      add(toy.id, traits_of(toy.kind).name, toy.sphere.position);
      fmt::format_to(std::back_inserter(out), R"("velocity": [{}, {}, {}]}})", velocity.x,
                     velocity.y, velocity.z);
    }
  }
  out += ']';
}

Result<> Entities::read(std::string_view text) try {
  for (const json& entity : json::parse(text).get<std::vector<json>>()) {
    const auto id = entity.at("id").get<EntityId>();
    const auto kind = entity.at("kind").get<std::string>();
    const glm::dvec3 position = vector_in(entity, "position");
    next_id_ = std::max(next_id_, id + 1);
    if (const Species* species = find_species(kind)) {
      Creature& creature = creatures_.emplace_back(
          make_creature(*species, entity.at("seed").get<std::uint64_t>(), position));
      creature.id = id;
      creature.is_kept = true;
      read_creature(entity, creature);
    } else if (const std::optional<ToyKind> toy = find_toy_kind(kind); !toy) {
      return fail(fmt::format("it holds a '{}', which this game does not have", kind));
    } else if (const Result<> added = toys.add(*toy, position, vector_in(entity, "velocity"), id);
               !added) {
      return fail(ErrorKind::damaged, "its entities are damaged: " + added.error().message);
    }
  }
  return {};
} catch (const json::exception& error) {
  return fail(ErrorKind::damaged, fmt::format("its entities are damaged: {}", error.what()));
}

}  // namespace terrapin::game
