// A creature has three parts. Its `Behaviour` chooses a direction and a speed; its `Body` is a box
// like the player's; and its species' `Look` draws it. A species is one file in species/, and one
// line in the table there.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "protocol/snapshot.hpp"
#include "rules/creatures/puppet.hpp"
#include "rules/ticks.hpp"
#include "terrapin/base/hash.hpp"
#include "terrapin/nav/path.hpp"
#include "terrapin/physics/body.hpp"

namespace terrapin::game {

enum class Activity : std::uint8_t { rest, walk, busy, follow, hide, flee };
inline constexpr std::array<std::string_view, 6> activity_names{"rest",   "walk", "busy",
                                                                "follow", "hide", "flee"};

struct Behaviour {
  /// For one choice. There is no other chance in a creature, so a replay is exact.
  Dice choose() { return Dice(hash(seed, choices++)); }

  std::uint64_t seed = 0;
  std::uint32_t choices = 0;
  Activity activity = Activity::rest;
  int ticks_left = 0;
  double heading_degrees = 0;
  BlockPos home;
  decltype(RouteState::cells) route{};  ///< Backwards: the next cell is the last.
  int route_size = 0;
};

/// Where a creature wants to go. The body follows it as far as its species can.
struct Steering {
  double turn_degrees = 0;  ///< To the right.
  double pace = 0;          ///< 0..1
};

struct Species;

/// The server's whole creature. A client sees only its state.
struct Creature : CreatureState {
  const Species* species = nullptr;
  Behaviour behaviour;
  double pace = 0;
  bool is_blocked = false;  ///< In the last tick, by a wall or by something that it fears.
  bool is_kept = false;     ///< It is saved.
  /// Where a step last left it just as it was. It needs no more while it stays there and wants
  /// nothing, until a block near it changes.
  std::optional<glm::dvec3> at_rest;
  std::optional<Steering> rein;  ///< While it is ridden.
};

/// How much taller a creature is with a rider.
inline constexpr double rider_metres = 0.8;
/// How far above the seat a rider's eye is.
inline constexpr double seated_eye_metres = 0.62;

struct Senses {
  const BlockQuery& world;
  Pathfinder& pathfinder;
  glm::dvec3 player;  ///< Where the nearest is.
};

struct Species {
  std::string_view name;
  double width_metres = 0.6;
  double height_metres = 1;
  double kilograms = 50;
  double speed = 1;  ///< At its full pace.
  double seconds_to_speed = 0.2;
  double degrees_a_second = 180;
  bool likes_water = false;
  std::optional<double> seat_metres;  ///< How high a rider sits, if it can have one.

  std::vector<std::string_view> biomes;
  int commonness = 1;  ///< Against the others of a biome.
  int most_together = 1;

  Steering (*think)(Creature&, const Senses&) = nullptr;
  void (*startle)(Behaviour&) = nullptr;  ///< When it is struck.
  Look look;
};

std::span<const Species> all_species();
inline const Species& species_of(const CreatureState& creature) {
  return all_species()[creature.species_index];
}
/// Null if there is none.
const Species* find_species(std::string_view name);

}  // namespace terrapin::game
