// A creature has three parts. Its `Behaviour` chooses a direction and a speed; its `Body` is a box
// like the player's; and its species' `Look` draws it. A species is one file in species/, and one
// line in the table there.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "sim/creatures/puppet.hpp"
#include "sim/ticks.hpp"
#include "terrapin/base/hash.hpp"
#include "terrapin/nav/path.hpp"
#include "terrapin/physics/body.hpp"

namespace terrapin::game {

using EntityId = std::uint32_t;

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
  std::array<BlockPos, 32> route{};  ///< Backwards: the next cell is the last.
  int route_size = 0;
};

/// Where a creature wants to go. The body follows it as far as its species can.
struct Steering {
  double turn_degrees = 0;  ///< To the right.
  double pace = 0;          ///< 0..1
};

struct Species;

struct Creature {
  EntityId id = 0;
  const Species* species = nullptr;
  Behaviour behaviour;
  Body body;
  double yaw_degrees = 0;
  double pace = 0;
  bool is_blocked = false;       ///< In the last tick, by a wall or by something that it fears.
  bool is_kept = false;          ///< It is saved.
  std::optional<Steering> rein;  ///< While it is ridden.

  Stance stance;
  glm::dvec3 shown_before{0};  ///< A tick ago.
  double lag_metres = 0;       ///< After a step up, what is drawn follows smoothly.

  /// `blend` runs from the tick before (0) to the last one (1).
  glm::dvec3 shown_at(double blend = 1) const {
    const glm::dvec3 now = body.position - glm::dvec3(0, lag_metres, 0);
    return now + (shown_before - now) * (1 - blend);
  }
};

/// How much taller a creature is with a rider.
inline constexpr double rider_metres = 0.8;

struct Senses {
  const BlockQuery& world;
  Pathfinder& pathfinder;
  glm::dvec3 player;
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
/// Null if there is none.
const Species* find_species(std::string_view name);

}  // namespace terrapin::game
