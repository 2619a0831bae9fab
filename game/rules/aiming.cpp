#include "rules/aiming.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include "rules/creatures/creature.hpp"
#include "rules/creatures/toy_kinds.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::game {
namespace {

constexpr double in_the_air_metres = 6;

// These two give how far along a ray it first meets the thing.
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

}  // namespace

glm::dvec3 direction_of(const PlayerState& player) {
  return look_direction(player.yaw_degrees, player.pitch_degrees);
}

Pusher pusher_of(const Body& body) {
  const glm::dvec3 half(body.width_metres / 2, 0, body.width_metres / 2);
  return {body.position - half, body.position + half + glm::dvec3(0, body.height_metres, 0),
          body.velocity};
}

RayResult aim_at_block(const BlockQuery& world, const PlayerState& player) {
  // With a liquid in hand one can dig liquids too, and a lily pad goes on top of one; unless one is
  // under.
  const auto is_liquid = [&](BlockId block) {
    return world.blocks().traits(block).surface == Surface::liquid;
  };
  const BlockId held = player.selected().block;
  const bool floats = world.blocks().type(held).name == "lily_pad";
  const bool scoops =
      (is_liquid(held) || floats) && !is_liquid(BlockCursor(world).at(cell_of(player.eye())).block);
  return player_reach.aim(world, player.eye(), direction_of(player),
                          scoops ? Liquids::hit : Liquids::pass);
}

EntityRay::EntityRay(const PlayerState& player, double most_metres)
    : from_(player.eye()), direction_(direction_of(player)), most_metres_(most_metres) {}

void EntityRay::note_hit(EntityHit hit, std::optional<double> metres) {
  if (hit.id != 0 && metres && *metres < most_metres_) {
    most_metres_ = *metres;
    nearest_ = hit;
  }
}

void EntityRay::offer(const CreatureState& creature) {
  note_hit({creature.id, species_of(creature).name},
           enter_box(from_, direction_, pusher_of(creature.body)));
}

void EntityRay::offer(const ToyState& toy) {
  note_hit({toy.id, traits_of(toy.kind).name}, enter_sphere(from_, direction_, toy.sphere));
}

bool can_focus_on(const BlockQuery& world, const CreatureState& creature) {
  Body ridden = creature.body;
  ridden.height_metres += rider_metres;
  return !species_of(creature).seat_metres || has_room(world, ridden);
}

Pointed point_far(const BlockQuery& world, const PlayerState& player) {
  const glm::dvec3 direction = direction_of(player);
  const RayResult hit = cast_ray(world, player.eye(), direction, far_reach_metres);
  if (hit.hit()) {
    return {hit.cell, world.blocks().traits(hit.block).gives_way()
                          ? hit.cell
                          : hit.cell + normal_of(hit.face)};
  }
  BlockPos cell = cell_of(player.eye() + direction * in_the_air_metres);
  for (int axis = 0; axis < 3; ++axis) {
    cell[axis] = std::clamp(cell[axis], world.limits().min[axis], world.limits().max[axis]);
  }
  return {cell, cell};
}

}  // namespace terrapin::game
