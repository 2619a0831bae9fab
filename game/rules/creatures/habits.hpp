// What a species' `think` function is made from.
#pragma once

#include "rules/creatures/creature.hpp"

namespace terrapin::game {

/// For a time that is chosen between two.
void take_up(Behaviour& behaviour, Activity activity, double least_seconds, double most_seconds);

/// Walks a while, stops a while to do `pause`, and turns from whatever blocks it. A wild one keeps
/// near its home.
Steering amble(Creature& creature, Activity pause, double pace);

/// Lava is forbidden, and water is slow. It borrows the table.
PathRules walking_rules(const BlockTable& blocks, int height_cells, int most_expansions);

/// The cell that its feet are in, counting one on a slab as the next.
BlockPos feet_of(const glm::dvec3& position);

/// Finds the first part of the way to a cell, or to the nearest that can be reached.
void plan_route(Creature& creature, const Senses& senses, BlockPos goal, int most_expansions);
/// To a place that is chosen within a radius.
void plan_stroll(Creature& creature, const Senses& senses, BlockPos middle, int radius_cells);
/// Nothing at its end.
std::optional<Steering> follow_route(Creature& creature, double pace);

/// How far to the right something lies. It is only rough beyond 30 degrees.
double turn_towards(const Creature& creature, const glm::dvec3& point);

/// Runs off, some other way.
void bolt(Behaviour& behaviour);

/// An animal of voxel models: a body, a head and a leg, each about its own pivot.
struct Grazer {
  glm::vec3 neck;
  glm::vec3 hip;  ///< The right hind one; the others mirror it.
  double stride_metres;
  glm::vec3 grazing_shift;  ///< Of the neck.
  float grazing_pitch;
};
void pose_grazer(const Grazer& grazer, const Stance& stance, Puppet& puppet);
Steering graze(Creature& creature, const Senses& senses);

}  // namespace terrapin::game
