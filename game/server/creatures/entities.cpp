#include "server/creatures/entities.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cassert>
#include "rules/aiming.hpp"
#include "server/creatures/locomotion.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin::game {
namespace {

constexpr int search_cells = 6;
constexpr int largest_creature_cells = 16;
constexpr int ticks_a_census = 30;
constexpr double player_kilograms = 70;
constexpr double most_knock_speed = 6;
constexpr float least_startling_momentum = 5;

// Walking into a creature is like wading: it gives way, slowly.
void slow_against(const Body& creature, Body& player) {
  const Pusher first = pusher_of(creature);
  const Pusher second = pusher_of(player);
  const glm::dvec3 towards = (creature.position - player.position) * glm::dvec3(1, 0, 1);
  if (glm::all(glm::lessThan(first.low, second.high)) &&
      glm::all(glm::lessThan(second.low, first.high)) && glm::dot(player.velocity, towards) > 0) {
    player.velocity -= towards * (glm::dot(player.velocity, towards) / glm::dot(towards, towards));
  }
}

// In widths: a square or a cube, a little out of line so that it tumbles.
glm::dvec3 place_in_heap(int index, int count, bool is_stacked) {
  int side = 1;
  while (side * side * (is_stacked ? side : 1) < count) {
    ++side;
  }
  Dice dice(index);
  const glm::dvec3 place = corner_of({index % side, index / side / side, index / side % side}) -
                           glm::dvec3(side - 1, 0, side - 1) / 2.0;
  return 1.2 * place +
         glm::dvec3(scatter(dice)) * glm::dvec3(count > 1 ? 0.1 : 0, 0, count > 1 ? 0.1 : 0);
}

Error unknown_kind(std::string_view kind) {
  std::vector<std::string_view> names(all_species().size());
  std::ranges::transform(all_species(), names.begin(), &Species::name);
  return {fmt::format("unknown kind '{}'; there are {}, ball, marble", kind, join(names))};
}

}  // namespace

Entities::Entities(const World& world, const GameContent& content, std::uint64_t seed,
                   bool has_wildlife, Simd simd)
    : toys(hash(seed, 1), simd), world_(world), content_(content), seed_(seed), near_(world) {
  if (has_wildlife) {
    wildlife_.emplace(hash(seed, 2));
  }
  creatures_.reserve(2 * Wildlife::most_wild);
}

Creature* Entities::find_creature(EntityId id) {
  const auto found = std::ranges::lower_bound(creatures_, id, {}, &Creature::id);
  return found != creatures_.end() && found->id == id ? &*found : nullptr;
}

bool Entities::has_creature_in(BlockPos cell) const {
  return std::ranges::any_of(grid_.near(corner_of(cell), 1), [&](int index) {
    return creatures_[index].body.cells().contains(cell);
  });
}

void Entities::write_near(const glm::dvec3& point, double metres, Snapshot& snapshot) const {
  snapshot.creatures.clear();
  snapshot.routes.clear();
  for (const int index : grid_.near(point, metres)) {
    const Creature& creature = creatures_[index];
    snapshot.creatures.push_back(creature);
    if (creature.behaviour.route_size > 0) {
      snapshot.routes.push_back(
          {creature.body.position, creature.behaviour.route, creature.behaviour.route_size});
    }
  }
  snapshot.toys.clear();
  for (const Toy& toy : toys.all()) {
    if (const glm::dvec3 away = glm::abs(toy.sphere.position - point);
        std::max(away.x, away.z) <= metres) {
      snapshot.toys.push_back(toy);
    }
  }
}

Result<EntityId> Entities::spawn(std::string_view kind, const glm::dvec3& position, int count) {
  const Species* species = find_species(kind);
  const std::optional<ToyKind> toy = find_toy_kind(kind);
  if (species == nullptr && !toy) {
    return fail(unknown_kind(kind));
  }
  if (species != nullptr &&
      std::ranges::count(creatures_, true, &Creature::is_kept) + count > most_spawned_creatures) {
    return fail(fmt::format("a dimension keeps at most {} creatures; `remove` some first",
                            most_spawned_creatures));
  }
  const double across = toy ? 2 * traits_of(*toy).radius_metres : species->width_metres;
  std::vector<glm::dvec3> places;
  Body body{.width_metres = across, .height_metres = toy ? across : species->height_metres};
  while (std::ssize(places) < count) {
    body.position =
        position + place_in_heap(static_cast<int>(places.size()), count, toy.has_value()) * across;
    const std::optional<glm::dvec3> place = find_room(world_, body, search_cells);
    if (!place) {
      return fail(fmt::format("there is no room for a {} within {} m of {}", kind, search_cells,
                              to_string(cell_of(body.position))));
    }
    places.push_back(*place);
  }
  const EntityId first = next_id_;
  for (const glm::dvec3& place : places) {
    if (toy) {
      launch(*toy, place + glm::dvec3(0, across / 2, 0), {})
          .value();  // it has room, so it is sound
    } else {
      Creature& creature =
          creatures_.emplace_back(make_creature(*species, hash(seed_, 3, next_id_), place));
      creature.is_kept = true;
      creature.id = next_id_++;
    }
  }
  grid_.rebuild(creatures_);
  return first;
}

Result<EntityId> Entities::launch(ToyKind kind, const glm::dvec3& centre,
                                  const glm::vec3& velocity) {
  return toys.add(kind, centre, velocity, next_id_).map([&] { return next_id_++; });
}

EntityId Entities::claim_id(EntityId wanted) {
  next_id_ = std::max(next_id_, wanted);
  return next_id_++;
}

void Entities::restore(Creature creature) {
  creature.id = claim_id(creature.id);
  creature.is_kept = true;
  creatures_.push_back(creature);
  grid_.rebuild(creatures_);
}

Result<> Entities::restore(EntityId id, ToyKind kind, const glm::dvec3& centre,
                           const glm::vec3& velocity) {
  return toys.add(kind, centre, velocity, claim_id(id));
}

bool Entities::remove(EntityId id) {
  if (std::erase_if(creatures_, [&](const Creature& creature) { return creature.id == id; }) == 0) {
    return toys.remove(id);
  }
  grid_.rebuild(creatures_);
  return true;
}

void Entities::notice(const Box& changed) {
  toys.notice(changed);
  fountains_.notice();
  bool has_moved = false;
  const Box within_reach = changed.grown(largest_creature_cells);
  for (Creature& creature : creatures_) {
    if (!within_reach.contains(cell_of(creature.body.position))) {
      continue;
    }
    creature.at_rest.reset();
    if (!(creature.body.cells() & changed).empty() && !creature.rein) {
      creature.body.position = find_room(world_, creature.body, 4).value_or(creature.body.position);
      has_moved = true;
    }
  }
  if (has_moved) {
    grid_.rebuild(creatures_);
  }
}

void Entities::move_toys(std::span<Player* const> players) {
  pushers_.clear();
  bodies_on_foot_.clear();
  for (const Creature& creature : creatures_) {
    pushers_.push_back(pusher_of(creature.body));
  }
  for (Player* player : players) {
    if (player->focus.mount() == 0) {
      pushers_.push_back(pusher_of(player->body));
      bodies_on_foot_.push_back(&player->body);
    }
  }
  for (const Strike& strike : toys.tick(near_, pushers_)) {
    Creature* creature =
        strike.pusher < std::ssize(creatures_) ? &creatures_[strike.pusher] : nullptr;
    Body& body =
        creature != nullptr ? creature->body : *bodies_on_foot_[strike.pusher - creatures_.size()];
    const glm::dvec3 knock =
        glm::dvec3(strike.momentum.x, 0, strike.momentum.z) *
        (2 / (creature != nullptr ? creature->species->kilograms : player_kilograms));
    body.velocity += knock * (most_knock_speed / std::max(glm::length(knock), most_knock_speed));
    if (creature != nullptr && glm::length(strike.momentum) > least_startling_momentum) {
      creature->species->startle(creature->behaviour);
    }
  }
}

// Herds come and go, and one wild creature in turn is checked for being penned.
void Entities::take_census(std::span<const Box> areas, std::int64_t number) {
  wildlife_->follow(world_, near_, areas, creatures_);
  for (Creature& creature : creatures_) {
    creature.id = creature.id != 0 ? creature.id : next_id_++;
  }
  const std::int64_t wild = std::ranges::count(creatures_, false, &Creature::is_kept);
  std::int64_t turn = number % std::max<std::int64_t>(wild, 1);
  for (Creature& creature : creatures_) {
    creature.is_kept =
        creature.is_kept || (turn-- == 0 && is_penned(creature, world_, {near_, pathfinder_, {}}));
  }
}

void Entities::tick(std::span<const Box> areas, std::span<Player* const> players) {
  assert(!players.empty());
  near_.cover(areas);
  if (wildlife_ && ticks_ % ticks_a_census == 0) {
    take_census(areas, ticks_ / ticks_a_census);
  }
  ++ticks_;
  grid_.rebuild(creatures_);
  row_.rebuild(players);
  for (Creature& creature : creatures_) {
    const glm::dvec3 position = creature.body.position;
    if (near_.chunk_at(chunk_of(cell_of(position))) != nullptr) {
      live(creature, {near_, pathfinder_, row_.nearest_position(position)}, creatures_,
           grid_.near(position, creature.body.width_metres));
      for (const PlayerRow::Entry& each : row_.beside(position, creature.body.width_metres + 1)) {
        slow_against(creature.body, each.player->body);
      }
    }
  }
  // A remote client makes its own spray.
  local_cells_.clear();
  for (const Player* player : players) {
    if (!player->is_remote()) {
      local_cells_.push_back(cell_of(player->body.position));
    }
  }
  fountains_.tick(near_, content_, local_cells_, toys);
  if (!toys.all().empty()) {
    move_toys(players);
  }
}

void Entities::find_penned(std::span<const Box> areas) {
  SimulatedLand near(world_);
  near.cover(areas);
  for (Creature& creature : creatures_) {
    creature.is_kept = creature.is_kept || is_penned(creature, world_, {near, pathfinder_, {}});
  }
}

}  // namespace terrapin::game
