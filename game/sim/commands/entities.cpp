// Commands for creatures, balls and paths.
#include <fmt/format.h>

#include <array>
#include <map>

#include "platform/text.hpp"
#include "sim/commands/command.hpp"
#include "sim/creatures/habits.hpp"
#include "terrapin/base/angle.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin::game {
namespace {

constexpr int spawning_margin_cells = 16;
constexpr int most_at_once = 500;
constexpr int most_path_cells = 2048;  // from its start, along each axis
constexpr int most_path_expansions = 100'000;

glm::dvec3 in_front_of(const Game& game) {
  const Player& player = game.player;
  const RayResult hit = player.aim(game.world());
  return hit.hit() ? corner_of(hit.cell + normal_of(hit.face)) + glm::dvec3(0.5, 0, 0.5)
                   : player.body.position + look_direction(player.yaw_degrees, 0) * 3.0;
}

Result<Reply> spawn(Console& console, Arguments& arguments) {
  Game& game = console.game;
  const std::string kind = lower_case(arguments.word());
  const glm::dvec3 position = arguments.empty() ? in_front_of(game) : arguments.position();
  const int count = arguments.empty()
                        ? 1
                        : arguments.take(parse_integer(arguments.word(), "count", 1, most_at_once));
  const Box around = Box{cell_of(position), cell_of(position)}.grown(spawning_margin_cells) &
                     game.world().limits();
  return arguments.done()
      .and_then([&] { return game.world().load(around, Readiness::blocks); })
      .and_then([&] { return game.entities().spawn(kind, position, count); })
      .map([&](EntityId id) {
        return Reply{count == 1 ? fmt::format("Spawned {} number {}", kind, id)
                                : fmt::format("Spawned {}, from number {}", count, id),
                     {{"id", id}}};
      });
}

Result<Reply> remove(Console& console, Arguments& arguments) {
  Game& game = console.game;
  const int id =
      arguments.take(parse_integer(arguments.word(), "id", 1, std::numeric_limits<int>::max()));
  return arguments.done().and_then([&]() -> Result<Reply> {
    if (game.attention.mount() == static_cast<EntityId>(id)) {
      game.attention.drop(game);
    }
    return game.entities().remove(id)
               ? Result<Reply>(Reply{fmt::format("Removed number {}", id)})
               : fail(fmt::format("there is no entity {}; `entities` lists them", id));
  });
}

Result<Reply> entities(Console& console, Arguments& arguments) {
  std::map<EntityId, Value::Fields> found;
  std::map<EntityId, std::string_view> kinds;
  const auto add = [&](EntityId id, std::string_view kind, const glm::dvec3& at,
                       const Value::Fields& more) {
    Value::Fields& fields = found[id] = {{"id", id}, {"kind", kind}, {"position", at}};
    fields.insert(fields.end(), more.begin(), more.end());
    kinds[id] = kind;
  };
  for (const Creature& creature : console.game.entities().creatures()) {
    add(creature.id, creature.species->name, creature.body.position,
        {{"doing", activity_names[static_cast<int>(creature.behaviour.activity)]},
         {"kept", creature.is_kept}});
  }
  for (const Toy& toy : console.game.entities().toys.all()) {
    if (toy.id != 0) {
      add(toy.id, traits_of(toy.kind).name, toy.underside(), {{"asleep", toy.sphere.asleep}});
    }
  }
  // A player needs the numbers for `remove`, and has room for only so many.
  constexpr std::size_t most_named = 12;
  std::vector<std::string> names;
  for (const auto& [id, kind] : kinds) {
    if (names.size() < most_named) {
      names.push_back(fmt::format("{} {}", kind, id));
    }
  }
  if (kinds.size() > most_named) {
    names.push_back(fmt::format("and {} more", kinds.size() - most_named));
  }
  return arguments.done().map([&] {
    return Reply{
        names.empty() ? "There are no creatures or balls" : "By number: " + join(names),
        {{"entities", Value::list_of(found, [](const auto& entry) { return entry.second; })}}};
  });
}

// Loads each chunk within a box as a search first looks at it, and shows nothing beyond. So what
// the search finds does not depend on what was loaded before.
class LandOnDemand final : public BlockQuery {
 public:
  LandOnDemand(World& world, const Box& reach) : world_(world), reach_(reach & world.limits()) {}

  const BlockTable& blocks() const override { return world_.blocks(); }
  Box limits() const override { return reach_; }
  const Chunk* chunk_at(ChunkPos pos) const override {
    auto found = copies_.find(pos);
    if (found == copies_.end() && outcome) {
      outcome = world_.load(box_of(pos) & reach_, Readiness::blocks).map([&] {
        found = copies_.emplace(pos, *world_.chunk_at(pos)).first;
      });
    }
    return found != copies_.end() ? &found->second : nullptr;
  }

  mutable Result<> outcome;

 private:
  World& world_;
  Box reach_;
  mutable std::map<ChunkPos, Chunk> copies_;  // a load may move the world's own
};

// A far goal gets the first part of the way.
Result<Reply> path(Console& console, Arguments& arguments) {
  const BlockPos from = arguments.cell();
  const BlockPos to = arguments.cell();
  if (const Result<> read = arguments.done(); !read) {
    return fail(read.error());
  }
  const LandOnDemand land(console.game.world(), Box{from, from}.grown(most_path_cells));
  Pathfinder pathfinder;
  const Path& found =
      pathfinder.find(land, from, to, walking_rules(land.blocks(), 2, most_path_expansions));
  return land.outcome.map([&] {
    console.last_path = found.cells;
    const std::string length = count_of(std::ssize(found.cells), "cell");
    return Reply{found.complete() ? "Found a way of " + length
                                  : "Found no whole way; the best part has " + length,
                 {{"complete", found.complete()}, {"cells", Value::list_of(found.cells)}}};
  });
}

}  // namespace

std::span<const Command> entities_commands() {
  static constexpr std::array commands{
      Command{"spawn", "KIND [X Y Z [COUNT]]", spawn, "makes a creature or a ball"},
      Command{"remove", "ID", remove, "removes a creature or a ball"},
      Command{"entities", "", entities, "lists creatures and balls"},
      Command{"path", "X Y Z X Y Z", path, "finds a way on foot"},
  };
  return commands;
}

}  // namespace terrapin::game
