// What the crosshair is on.
#pragma once

#include "protocol/snapshot.hpp"
#include "terrapin/voxel/ray.hpp"

namespace terrapin::game {

/// Of the build tools.
inline constexpr double far_reach_metres = 96;

inline constexpr Reach player_reach{6};

glm::dvec3 direction_of(const PlayerState& player);
/// A body's box, as rays and balls meet it.
Pusher pusher_of(const Body& body);

/// Whatever entities are in front of it.
RayResult aim_at_block(const BlockQuery& world, const PlayerState& player);

struct EntityHit {
  EntityId id = 0;
  std::string_view kind;
};

/// Finds the nearest of the entities that it is offered, along a player's line of sight.
class EntityRay {
 public:
  EntityRay(const PlayerState& player, double most_metres);

  void offer(const CreatureState& creature);
  void offer(const ToyState& toy);
  const std::optional<EntityHit>& nearest() const { return nearest_; }

 private:
  void note_hit(EntityHit hit, std::optional<double> metres);

  glm::dvec3 from_;
  glm::dvec3 direction_;
  double most_metres_;
  std::optional<EntityHit> nearest_;
};

/// Whichever is nearer: with an entity, the block is a miss.
struct Aim {
  RayResult block;
  std::optional<EntityHit> entity;
};

/// During a focus it is on nothing.
template <class Creatures, class Toys>
Aim find_aim(const BlockQuery& world, const PlayerState& player, const Creatures& creatures,
             const Toys& toys) {
  if (player.focus) {
    return {};
  }
  const RayResult block = aim_at_block(world, player);
  EntityRay ray(player, block.hit() ? block.distance_metres : player_reach.metres);
  for (const CreatureState& creature : creatures) {
    ray.offer(creature);
  }
  for (const ToyState& toy : toys) {
    ray.offer(toy);
  }
  return {ray.nearest() ? RayResult{} : block, ray.nearest()};
}

/// False for one that is ridden, where there is no room to sit on it.
bool can_focus_on(const BlockQuery& world, const CreatureState& creature);

/// The cell that the player points at, out to a long way, and the free one before it.
struct Pointed {
  BlockPos cell;
  BlockPos before;
};
Pointed point_far(const BlockQuery& world, const PlayerState& player);

}  // namespace terrapin::game
