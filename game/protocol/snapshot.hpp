// All that a client is told of the game as it is now, apart from the land.
#pragma once

#include <vector>
#include "protocol/clock.hpp"
#include "protocol/player_state.hpp"
#include "terrapin/physics/spheres.hpp"

namespace terrapin::game {

/// rules/game_rules.cpp gives each its key and its range.
struct GameRules {
  double day_minutes = 24;
  double gravity = 30;
  double walk_speed = 4.5;
  double step_metres = 1;
  double jump_metres = 2.2;
  double fly_speed = 12;

  friend bool operator==(const GameRules&, const GameRules&) = default;
};

struct CreatureState {
  /// `blend` runs from the tick before (0) to the last one (1).
  glm::dvec3 shown_at(double blend = 1) const {
    const glm::dvec3 now = body.position - glm::dvec3(0, lag_metres, 0);
    return now + (shown_before - now) * (1 - blend);
  }

  EntityId id = 0;
  int species_index = 0;  ///< In `all_species`.
  Body body;
  double yaw_degrees = 0;
  Stance stance;
  glm::dvec3 shown_before{0};  ///< A tick ago.
  double lag_metres = 0;       ///< After a step up, what is drawn follows smoothly.
};

/// Where a creature means to walk, for the inspector.
struct RouteState {
  glm::dvec3 from{0};
  std::array<BlockPos, 32> cells{};  ///< Backwards: the next cell is the last.
  int size = 0;
};

/// A toy is a sphere to the physics. Balls and marbles last; spray and debris do not.
enum class ToyKind : std::uint8_t { ball, marble, drop, gobbet, fragment };

struct ToyState {
  static constexpr double cooling_seconds = 6;  ///< Of a gobbet of lava that has stuck.

  glm::dvec3 underside() const { return sphere.position - glm::dvec3(0, sphere.radius_metres, 0); }

  EntityId id = 0;  ///< 0 unless it lasts.
  ToyKind kind = ToyKind::ball;
  Sphere sphere;
  std::uint32_t look = 0;  ///< Picks its colour.
  BlockId block = air;     ///< What a fragment is of.
  int ticks_left = 0;
  bool is_stuck = false;
  glm::dvec3 position_before{0};
};

struct Snapshot {
  /// Null unless it is near.
  const CreatureState* find_creature(EntityId id) const {
    const auto found = std::ranges::find(creatures, id, &CreatureState::id);
    return found != creatures.end() ? &*found : nullptr;
  }

  std::int64_t ticks = 0;  ///< These two count from the server's start.
  double seconds = 0;
  Clock clock;
  GameRules rules;                    ///< With this player's own flying speed.
  std::optional<Error> save_trouble;  ///< Why the last commit failed, until one succeeds.
  bool is_shared = false;             ///< Others can join, so it never pauses.
  std::string connection_trouble;     ///< Why the server cannot be reached, while that is so.

  PlayerState self;
  /// Only what is near the player.
  std::vector<PlayerState> others;
  std::vector<CreatureState> creatures;
  std::vector<RouteState> routes;
  std::vector<ToyState> toys;
};

}  // namespace terrapin::game
