#include "rules/creatures/habits.hpp"

#include <glm/geometric.hpp>

#include "terrapin/base/angle.hpp"

namespace terrapin::game {
namespace {

constexpr int water_cost = 6;
constexpr double arrival_metres = 0.25;
constexpr double facing_degrees = 25;
constexpr double herd_metres = 12;
constexpr int stroll_expansions = 400;

}  // namespace

void take_up(Behaviour& behaviour, Activity activity, double least_seconds, double most_seconds) {
  behaviour.activity = activity;
  behaviour.ticks_left =
      behaviour.choose().between(ticks_in(least_seconds), ticks_in(most_seconds));
}

Steering amble(Creature& creature, Activity pause, double pace) {
  Behaviour& behaviour = creature.behaviour;
  if (behaviour.ticks_left == 0 &&
      (behaviour.activity == Activity::walk || behaviour.activity == Activity::flee)) {
    take_up(behaviour, pause, 3, 8);
  } else if (behaviour.ticks_left == 0) {
    take_up(behaviour, Activity::walk, 5, 12);
    const glm::dvec3 home = corner_of(behaviour.home);
    const bool has_strayed =
        !creature.is_kept && glm::distance(creature.body.position, home) > herd_metres;
    behaviour.heading_degrees =
        creature.yaw_degrees +
        (has_strayed ? turn_towards(creature, home) : behaviour.choose().between(-80, 80));
  }
  if (behaviour.activity != Activity::walk && behaviour.activity != Activity::flee) {
    return {};
  }
  if (creature.is_blocked && std::abs(behaviour.heading_degrees - creature.yaw_degrees) < 1) {
    Dice dice = behaviour.choose();
    const int away = dice.between(70, 170);
    behaviour.heading_degrees += dice.unit() < 0.5F ? away : -away;
    behaviour.ticks_left = std::max(behaviour.ticks_left, ticks_in(5));
  }
  const double turn = behaviour.heading_degrees - creature.yaw_degrees;
  const double wanted = behaviour.activity == Activity::flee ? 1 : pace;
  return {turn, std::abs(turn) < facing_degrees ? wanted : 0};
}

PathRules walking_rules(const BlockTable& blocks, int height_cells, int most_expansions) {
  const auto cost = [&blocks](BlockId feet, BlockId /*floor*/) {
    if (blocks.traits(feet).surface != Surface::liquid) {
      return 1;
    }
    return blocks.traits(feet).emitter() ? PathRules::forbidden : water_cost;
  };
  return {.height_cells = height_cells, .most_expansions = most_expansions, .cost = cost};
}

BlockPos feet_of(const glm::dvec3& position) {
  return cell_of(position + glm::dvec3(0, 0.5, 0));
}

void plan_route(Creature& creature, const Senses& senses, BlockPos goal, int most_expansions) {
  const PathRules rules =
      walking_rules(senses.world.blocks(), static_cast<int>(std::ceil(creature.body.height_metres)),
                    most_expansions);
  const std::span cells =
      std::span(
          senses.pathfinder.find(senses.world, feet_of(creature.body.position), goal, rules).cells)
          .subspan(1);
  Behaviour& behaviour = creature.behaviour;
  behaviour.route_size = static_cast<int>(std::min(cells.size(), behaviour.route.size()));
  std::ranges::reverse_copy(cells.first(behaviour.route_size), behaviour.route.begin());
}

void plan_stroll(Creature& creature, const Senses& senses, BlockPos middle, int radius_cells) {
  Dice dice = creature.behaviour.choose();
  middle.x += dice.between(-radius_cells, radius_cells);
  middle.z += dice.between(-radius_cells, radius_cells);
  plan_route(creature, senses, middle, stroll_expansions);
}

double turn_towards(const Creature& creature, const glm::dvec3& point) {
  const glm::dvec3 way = (point - creature.body.position) * glm::dvec3(1, 0, 1);
  const double right =
      glm::dot(way, look_direction(creature.yaw_degrees + 90, 0)) / (glm::length(way) + 1e-9);
  return glm::dot(way, look_direction(creature.yaw_degrees, 0)) >= 0 ? 57 * right
                                                                     : std::copysign(120, right);
}

std::optional<Steering> follow_route(Creature& creature, double pace) {
  for (Behaviour& behaviour = creature.behaviour; behaviour.route_size > 0;
       --behaviour.route_size) {
    const glm::dvec3 next = corner_of(behaviour.route[behaviour.route_size - 1]) + 0.5;
    if (glm::length((next - creature.body.position) * glm::dvec3(1, 0, 1)) > arrival_metres) {
      const double turn = turn_towards(creature, next);
      return Steering{turn, pace * std::max(1 - std::abs(turn) / 50, 0.0)};
    }
  }
  return std::nullopt;
}

void bolt(Behaviour& behaviour) {
  take_up(behaviour, Activity::flee, 1.5, 3);
  behaviour.heading_degrees += behaviour.choose().between(-50, 50);
}

Steering graze(Creature& creature, const Senses& /*senses*/) {
  return amble(creature, Activity::busy, 0.25);
}

void pose_grazer(const Grazer& grazer, const Stance& stance, Puppet& puppet) {
  const glm::mat4 body = joint({0, 0.012F * stance.swing(grazer.stride_metres / 2), 0});
  const float nod = 0.05F * stance.swing(grazer.stride_metres / 2) +
                    stance.busy * (grazer.grazing_pitch + 0.05F * stance.sway(0.45));
  puppet.parts.push_back({0, body});
  puppet.parts.push_back({1, body * joint(grazer.neck + grazer.grazing_shift * stance.busy, nod,
                                          0.2F * stance.sway(7))});
  for (int leg = 0; leg < 4; ++leg) {
    const glm::vec3 mirror(leg % 2 == 0 ? 1 : -1, 1, leg < 2 ? 1 : -1);
    puppet.parts.push_back({2, joint(grazer.hip * mirror, 0.6F * mirror.x * mirror.z *
                                                              stance.swing(grazer.stride_metres))});
  }
}

}  // namespace terrapin::game
