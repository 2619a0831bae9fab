#include "server/creatures/saved_entities.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <iterator>
#include <nlohmann/json.hpp>
#include "server/creatures/locomotion.hpp"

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

Result<> restore_entity(const json& entity, Entities& entities) {
  const auto id = entity.at("id").get<EntityId>();
  const auto kind = entity.at("kind").get<std::string>();
  const glm::dvec3 position = vector_in(entity, "position");
  if (const Species* species = find_species(kind)) {
    Creature creature = make_creature(*species, entity.at("seed").get<std::uint64_t>(), position);
    creature.id = id;
    read_creature(entity, creature);
    entities.restore(creature);
    return {};
  }
  const std::optional<ToyKind> toy = find_toy_kind(kind);
  if (!toy) {
    return fail(fmt::format("it holds a '{}', which this game does not have", kind));
  }
  return entities.restore(id, *toy, position, vector_in(entity, "velocity"))
      .map_error([](const Error& cause) {
        return Error{"its entities are damaged: " + cause.message, ErrorKind::damaged};
      });
}

// The order of ids is the order in which they move, so a world goes on exactly after reopening.
Result<> restore_entities(const std::map<std::string, std::string>& lists, Entities& entities) try {
  std::multimap<EntityId, json> by_id;
  for (const auto& [key, text] : lists) {
    for (const json& entity : json::parse(text).get<std::vector<json>>()) {
      by_id.emplace(entity.at("id").get<EntityId>(), entity);
    }
  }
  for (const auto& [id, entity] : by_id) {
    if (Result<> restored = restore_entity(entity, entities); !restored) {
      return restored;
    }
  }
  return {};
} catch (const json::exception& error) {
  return fail(ErrorKind::damaged, fmt::format("its entities are damaged: {}", error.what()));
}

// All that follows its position.
void write_creature(const Creature& creature, std::string& out) {
  const Behaviour& behaviour = creature.behaviour;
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
    fmt::format_to(std::back_inserter(out), "{}[{}, {}, {}]", out.ends_with('[') ? "" : ", ", p.x,
                   p.y, p.z);
  }
  out += "]}";
}

}  // namespace

SavedEntities::SavedEntities(std::shared_ptr<WorldFile> file, std::string_view dimension)
    : file_(std::move(file)), list_key_(fmt::format("entities/{}", dimension)) {
  changes_.reserve(256);
}

Result<> SavedEntities::read(Entities& entities) {
  Result<std::map<std::string, std::string>> lists = file_->get_all(list_key_ + "/");
  const Result<std::optional<std::string>> single_list = file_->get(list_key_);
  if (!lists || !single_list) {
    return fail(lists ? single_list.error() : lists.error());
  }
  if (*single_list) {
    (*lists)[list_key_] = **single_list;
  }
  return restore_entities(*lists, entities).map([&] {
    write_all(entities);
    for (auto& [pos, chunk] : chunks_) {
      chunk.remembered = chunk.now;
      lists->erase(chunk.key);
    }
    for (const auto& [key, text] : *lists) {
      stray_keys_.push_back(key);
    }
  });
}

std::string& SavedEntities::begin_entity(EntityId id, std::string_view kind,
                                         const glm::dvec3& position) {
  const ChunkPos pos = chunk_of(cell_of(position));
  ChunkValue& chunk = chunks_[pos];
  if (chunk.key.empty()) {
    chunk.key = fmt::format("{}/{},{},{}", list_key_, pos.x, pos.y, pos.z);
    chunk.now.reserve(2048);
    chunk.remembered.reserve(2048);
  }
  chunk.now += chunk.now.empty() ? "[" : ", ";
  fmt::format_to(std::back_inserter(chunk.now),
                 R"({{"id": {}, "kind": "{}", "position": [{}, {}, {}], )", id, kind, position.x,
                 position.y, position.z);
  return chunk.now;
}

void SavedEntities::write_all(const Entities& entities) {
  for (auto& [pos, chunk] : chunks_) {
    chunk.now.clear();
  }
  for (const Creature& creature : entities.creatures()) {
    if (creature.is_kept) {
      write_creature(creature,
                     begin_entity(creature.id, creature.species->name, creature.body.position));
    }
  }
  for (const Toy& toy : entities.toys.all()) {
    if (const glm::vec3& velocity = toy.sphere.velocity; toy.id != 0) {
      fmt::format_to(
          std::back_inserter(begin_entity(toy.id, traits_of(toy.kind).name, toy.sphere.position)),
          R"("velocity": [{}, {}, {}]}})", velocity.x, velocity.y, velocity.z);
    }
  }
  for (auto& [pos, chunk] : chunks_) {
    chunk.now += chunk.now.empty() ? "" : "]";
  }
}

void SavedEntities::remember(const Entities& entities) {
  write_all(entities);
  if (std::ranges::all_of(
          chunks_, [](const auto& entry) { return entry.second.now == entry.second.remembered; })) {
    return;
  }
  changes_.clear();
  for (const std::string& key : stray_keys_) {
    changes_.push_back({key});
  }
  for (auto& [pos, chunk] : chunks_) {
    if (chunk.now != chunk.remembered || !stray_keys_.empty()) {
      chunk.remembered = chunk.now;
      changes_.push_back({chunk.key, chunk.now.empty()
                                         ? std::nullopt
                                         : std::optional<std::string_view>(chunk.now)});
    }
  }
  file_->put_all(
      changes_);  // together, so that one that has changed chunks is never in both or in neither
  stray_keys_.clear();
  std::erase_if(chunks_, [](const auto& entry) { return entry.second.now.empty(); });
}

}  // namespace terrapin::game
