#include "sim/creatures/entities.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "sim/creatures/locomotion.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin::game {
namespace {

constexpr int search_cells = 6;
constexpr int ticks_a_census = 30;
constexpr double player_kilograms = 70;
constexpr double most_knock_speed = 6;
constexpr float least_startling_momentum = 5;

// What else happens to be loaded must make no difference to a replay.
class Within final : public BlockQuery {
 public:
  Within(const BlockQuery& world, const Box& area) : world_(world), area_(area) {}

  const BlockTable& blocks() const override { return world_.blocks(); }
  Box limits() const override { return world_.limits(); }
  const Chunk* chunk_at(ChunkPos pos) const override {
    return (box_of(pos) & area_).empty() ? nullptr : world_.chunk_at(pos);
  }

 private:
  const BlockQuery& world_;
  Box area_;
};

Pusher pusher_of(const Body& body) {
  const glm::dvec3 half(body.width_metres / 2, 0, body.width_metres / 2);
  return {body.position - half, body.position + half + glm::dvec3(0, body.height_metres, 0),
          body.velocity};
}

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

std::optional<double> enter_box(const glm::dvec3& from, const glm::dvec3& direction,
                                const Pusher& box) {
  const glm::dvec3 first = (box.low - from) / (direction + 1e-12);
  const glm::dvec3 second = (box.high - from) / (direction + 1e-12);
  const glm::dvec3 in = glm::min(first, second);
  const glm::dvec3 out = glm::max(first, second);
  const double entry = std::max({in.x, in.y, in.z, 0.0});
  return entry <= std::min({out.x, out.y, out.z}) ? std::optional(entry) : std::nullopt;
}

std::optional<double> enter_sphere(const glm::dvec3& from, const glm::dvec3& direction,
                                   const Sphere& sphere) {
  const glm::dvec3 to = sphere.position - from;
  const double along = glm::dot(to, direction);
  const double inside =
      sphere.radius_metres * sphere.radius_metres + along * along - glm::dot(to, to);
  return inside >= 0 && along > 0 ? std::optional(std::max(along - std::sqrt(inside), 0.0))
                                  : std::nullopt;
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
    : toys(hash(seed, 1), simd), world_(world), content_(content), seed_(seed) {
  if (has_wildlife) {
    wildlife_.emplace(hash(seed, 2));
  }
  creatures_.reserve(2 * Wildlife::most_wild);
}

const Creature* Entities::find_creature(EntityId id) const {
  const auto found = std::ranges::find(creatures_, id, &Creature::id);
  return found != creatures_.end() ? &*found : nullptr;
}

Creature* Entities::find_creature(EntityId id) {
  const auto found = std::ranges::find(creatures_, id, &Creature::id);
  return found != creatures_.end() ? &*found : nullptr;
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
  return first;
}

Result<EntityId> Entities::launch(ToyKind kind, const glm::dvec3& centre,
                                  const glm::vec3& velocity) {
  return toys.add(kind, centre, velocity, next_id_).map([&] { return next_id_++; });
}

bool Entities::remove(EntityId id) {
  return std::erase_if(creatures_, [&](const Creature& creature) { return creature.id == id; }) >
             0 ||
         toys.remove(id);
}

std::optional<EntityHit> Entities::pick(const glm::dvec3& from, const glm::dvec3& direction,
                                        double most_metres) const {
  std::optional<EntityHit> nearest;
  const auto offer = [&](EntityId id, std::string_view kind, std::optional<double> metres) {
    if (id != 0 && metres && *metres < most_metres) {
      most_metres = *metres;
      nearest = {id, kind, *metres};
    }
  };
  for (const Creature& creature : creatures_) {
    offer(creature.id, creature.species->name,
          enter_box(from, direction, pusher_of(creature.body)));
  }
  for (const Toy& toy : toys.all()) {
    offer(toy.id, traits_of(toy.kind).name, enter_sphere(from, direction, toy.sphere));
  }
  return nearest;
}

void Entities::notice(const Box& changed) {
  toys.notice(changed);
  fountains_.notice();
  for (Creature& creature : creatures_) {
    if (!(creature.body.cells() & changed).empty() && !creature.rein) {
      creature.body.position = find_room(world_, creature.body, 4).value_or(creature.body.position);
    }
  }
}

void Entities::move_toys(const BlockQuery& near, Body& player, bool is_riding) {
  pushers_.clear();
  for (const Creature& creature : creatures_) {
    pushers_.push_back(pusher_of(creature.body));
  }
  if (!is_riding) {
    pushers_.push_back(pusher_of(player));
  }
  for (const Strike& strike : toys.tick(near, pushers_)) {
    Creature* creature =
        strike.pusher < std::ssize(creatures_) ? &creatures_[strike.pusher] : nullptr;
    const glm::dvec3 knock =
        glm::dvec3(strike.momentum.x, 0, strike.momentum.z) *
        (2 / (creature != nullptr ? creature->species->kilograms : player_kilograms));
    (creature != nullptr ? creature->body : player).velocity +=
        knock * (most_knock_speed / std::max(glm::length(knock), most_knock_speed));
    if (creature != nullptr && glm::length(strike.momentum) > least_startling_momentum) {
      creature->species->startle(creature->behaviour);
    }
  }
}

void Entities::tick(const Box& area, Body& player, bool is_riding) {
  const Within near(world_, area);
  const Senses senses{near, pathfinder_, player.position};
  if (const std::int64_t census = ticks_ / ticks_a_census;
      ticks_++ % ticks_a_census == 0 && wildlife_) {
    wildlife_->follow(world_, near, area, creatures_);
    for (Creature& creature : creatures_) {
      creature.id = creature.id != 0 ? creature.id : next_id_++;
    }
    const std::int64_t wild = std::ranges::count(creatures_, false, &Creature::is_kept);
    std::int64_t turn = census % std::max<std::int64_t>(wild, 1);
    for (Creature& creature : creatures_) {
      creature.is_kept = creature.is_kept || (turn-- == 0 && is_penned(creature, world_, senses));
    }
  }
  for (Creature& creature : creatures_) {
    if (near.chunk_at(chunk_of(cell_of(creature.body.position))) != nullptr) {
      live(creature, senses, creatures_);
      slow_against(creature.body, player);
    }
  }
  fountains_.tick(near, content_, cell_of(player.position), toys);
  if (!toys.all().empty()) {
    move_toys(near, player, is_riding);
  }
}

void Entities::find_penned(const Box& area) {
  const Within near(world_, area);
  for (Creature& creature : creatures_) {
    creature.is_kept = creature.is_kept || is_penned(creature, world_, {near, pathfinder_, {}});
  }
}

}  // namespace terrapin::game
