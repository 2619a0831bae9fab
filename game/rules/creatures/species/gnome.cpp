#include "rules/creatures/habits.hpp"

namespace terrapin::game::gnome {
namespace {

constexpr double stride = 0.45;

// He walks to some spot near his home, sees to something there, and sometimes has a rest.
Steering think(Creature& gnome, const Senses& senses) {
  Behaviour& behaviour = gnome.behaviour;
  if (behaviour.activity == Activity::walk &&
      (behaviour.route_size == 0 || behaviour.ticks_left == 0)) {
    take_up(behaviour, behaviour.choose().unit() < 0.7F ? Activity::busy : Activity::rest, 2, 6);
    behaviour.route_size = 0;
  } else if (behaviour.ticks_left == 0) {
    take_up(behaviour, Activity::walk, 30, 30);
    plan_stroll(gnome, senses, behaviour.home, 7);
  }
  return follow_route(gnome, 1).value_or(Steering{});
}

void pose(const Stance& stance, Puppet& puppet) {
  const Colour coat = std::array<Colour, 3>{0x3564B0, 0x3E8048, 0x7A4C9A}[stance.seed % 3];
  constexpr Colour skin = 0xEDB08C;
  constexpr Colour beard = 0xF2F0EA;
  constexpr Colour hat = 0xD0322A;
  const float dig = stance.busy * stance.sway(0.9);
  const glm::mat4 body = joint({0, 0.2F + 0.012F * stance.swing(stride / 2), 0},
                               -0.4F * stance.busy + 0.07F * dig, 0, 0.07F * stance.swing(stride));
  attach(puppet, body,
         {{0, 0.05F, 0}, 0.15F + 0.003F * stance.sway(3), {0, 0.19F, 0}, 0.115F, coat});
  for (const float side : {-1.0F, 1.0F}) {
    const glm::vec3 foot(0.07F * side,
                         0.045F + std::max(0.035F * side * stance.swing(stride, 0.25), 0.0F),
                         0.09F * side * stance.swing(stride));
    puppet.blobs.push_back({{0.065F * side, 0.18F, 0}, 0.058F, foot, 0.044F, 0x8A6A44, 0.012F});
    puppet.blobs.push_back(
        {foot, 0.048F, foot + glm::vec3(0.01F * side, 0, -0.075F), 0.044F, 0x44301F, 0.01F});
    const glm::mat4 arm =
        body * joint({0.115F * side, 0.21F, 0},
                     0.7F * side * stance.swing(stride) + 1.1F * stance.busy + 0.4F * side * dig, 0,
                     side * (0.55F - 0.4F * stance.busy));
    attach(puppet, arm, {{0, 0, 0}, 0.046F, {0, -0.13F, 0}, 0.04F, coat, 0.018F});
    attach(puppet, arm, {{0, -0.175F, 0}, 0.037F, {0, -0.185F, 0}, 0.037F, skin, 0.006F});
  }
  const glm::mat4 head =
      body * joint({0, 0.35F, -0.01F}, 0, 0.5F * stance.resting * stance.sway(4));
  attach(puppet, head, {{0, 0, 0}, 0.1F, {0, 0.01F, 0}, 0.1F, skin, 0.01F});
  attach(puppet, head, {{0, -0.075F, -0.06F}, 0.078F, {0, -0.21F, -0.145F}, 0.022F, beard, 0.012F});
  for (const float side : {-1.0F, 1.0F}) {
    attach(puppet, head,
           {{0.075F * side, -0.02F, 0},
            0.042F,
            {0.035F * side, -0.08F, -0.075F},
            0.048F,
            beard,
            0.012F});
    attach(puppet, head,
           {{0.04F * side, 0.022F, -0.085F},
            0.014F,
            {0.04F * side, 0.026F, -0.084F},
            0.014F,
            0x1A1418});
  }
  attach(puppet, head,
         {{0, -0.008F, -0.11F}, 0.031F, {0, -0.01F, -0.118F}, 0.031F, 0xE88C78, 0.008F});
  const glm::vec3 bend(0, 0.29F, 0.045F);
  attach(puppet, head, {{0, 0.085F, 0.012F}, 0.103F, bend, 0.042F, hat, 0.006F});
  attach(
      puppet, head,
      {bend, 0.04F, {0.03F * stance.swing(stride) + 0.02F, 0.385F, 0.115F}, 0.014F, hat, 0.012F});
}

}  // namespace

Species species() {
  return {.name = "gnome",
          .width_metres = 0.45,
          .height_metres = 0.95,
          .kilograms = 35,
          .speed = 0.9,
          .degrees_a_second = 300,
          .biomes = {"forest", "autumn_wood", "taiga", "mushroom_fields", "cherry_grove",
                     "glowing_grove", "crystal_garden"},
          .commonness = 2,
          .most_together = 2,
          .think = think,
          .startle = [](Behaviour& behaviour) { behaviour.ticks_left = 0; },
          .look = {pose}};
}

}  // namespace terrapin::game::gnome
