// Entities in the world file; docs/world-file.md gives the form.
#include <fmt/core.h>

#include <iterator>
#include <nlohmann/json.hpp>

#include "sim/entities.hpp"
#include "sim/locomotion.hpp"

namespace terrapin::game {
namespace {

using nlohmann::json;

glm::dvec3 vector_in(const json& entity, const char* key) {
  const auto [x, y, z] = entity.at(key).get<std::array<double, 3>>();
  return {x, y, z};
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
    if (const Mind& mind = creature.mind; creature.is_kept) {
      add(creature.id, creature.species->name, creature.body.position);
      fmt::format_to(std::back_inserter(out),
                     R"("yaw": {}, "seed": {}, "choices": {}, "home": [{}, {}, {}]}})",
                     creature.yaw_degrees, mind.seed, mind.choices, mind.home.x, mind.home.y,
                     mind.home.z);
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
      creature.mind.heading_degrees = creature.yaw_degrees =
          std::fmod(entity.at("yaw").get<double>(), 360);
      creature.mind.choices = entity.at("choices").get<std::uint32_t>();
      creature.mind.home = cell_of(vector_in(entity, "home"));
    } else if (const std::optional<ToyKind> toy = find_toy_kind(kind); !toy) {
      return fail(fmt::format("it holds a '{}', which this game does not have", kind));
    } else if (const Result<> added = toys.add(*toy, position, vector_in(entity, "velocity"), id);
               !added) {
      return fail("its entities are damaged: " + added.error().message);
    }
  }
  return {};
} catch (const json::exception& error) {
  return fail(fmt::format("its entities are damaged: {}", error.what()));
}

}  // namespace terrapin::game
