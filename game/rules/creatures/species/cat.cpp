#include <glm/geometric.hpp>

#include "rules/creatures/habits.hpp"

namespace terrapin::game::cat {
namespace {

constexpr double stride = 0.7;

// It comes to the player when they are some way off, and otherwise sits or strolls.
Steering think(Creature& cat, const Senses& senses) {
  Behaviour& behaviour = cat.behaviour;
  const double away = glm::distance(cat.body.position, senses.player);
  const bool notices = away < (cat.is_kept ? 64 : 14);
  const bool follows = behaviour.activity == Activity::follow;
  if (notices && (follows ? behaviour.ticks_left == 0 && away > 2 : away > 4.5)) {
    take_up(behaviour, Activity::follow, 0.8, 1.2);
    plan_route(cat, senses, feet_of(senses.player), 2000);
  } else if (follows ? away < 2 || !notices
                     : behaviour.activity == Activity::walk &&
                           (behaviour.ticks_left == 0 || behaviour.route_size == 0)) {
    take_up(behaviour, Activity::rest, 3, 8);
    behaviour.route_size = 0;
  } else if (behaviour.ticks_left == 0) {
    take_up(behaviour, Activity::walk, 10, 10);
    plan_stroll(cat, senses, feet_of(notices ? senses.player : cat.body.position), notices ? 2 : 8);
  }
  const double pace = behaviour.activity == Activity::follow ? std::min(0.2 + away / 8, 1.0) : 0.25;
  return follow_route(cat, pace).value_or(
      Steering{notices ? turn_towards(cat, senses.player) / 60 : 0});
}

void pose(const Stance& stance, Puppet& puppet) {
  const Colour coat =
      std::array<Colour, 4>{0xD8842E, 0x85878F, 0x34323A, 0xC9A070}[stance.seed % 4];
  const Colour dark = mix_colours(coat, 0x201008, 0.3F);
  constexpr Colour white = 0xF2EEE6;
  const float sit = stance.resting;
  const glm::vec3 chest(0, 0.27F + 0.008F * stance.swing(stride / 2), -0.12F + 0.06F * sit);
  const glm::vec3 rump(0, 0.275F - 0.175F * sit, 0.15F - 0.05F * sit);
  std::vector<Blob>& blobs = puppet.blobs;
  blobs.push_back({chest, 0.085F, rump, 0.085F + 0.02F * sit + 0.002F * stance.sway(2), coat});
  blobs.push_back({chest + glm::vec3(0, -0.01F, -0.035F), 0.062F,
                   chest + glm::vec3(0, 0.06F, -0.07F), 0.05F, white, 0.02F});
  for (const float side : {-1.0F, 1.0F}) {
    const float step = 0.11F * side * stance.swing(stride);
    const float lift = 0.045F * side * stance.swing(stride, 0.25);
    const glm::vec3 fore(0.048F * side, 0.03F + std::max(-lift, 0.0F), chest.z - 0.02F - step);
    const glm::vec3 hind((0.052F + 0.03F * sit) * side, 0.03F + std::max(lift, 0.0F),
                         rump.z + 0.03F - 0.11F * sit + step);
    blobs.push_back(
        {chest + glm::vec3(0.045F * side, -0.03F, 0), 0.04F, fore, 0.024F, coat, 0.025F});
    blobs.push_back(
        {rump + glm::vec3(0.045F * side, -0.02F, 0), 0.056F, hind, 0.024F, coat, 0.025F});
    for (const glm::vec3& paw : {fore, hind}) {
      blobs.push_back({paw, 0.028F, paw + glm::vec3(0, -0.004F, -0.022F), 0.026F, white, 0.008F});
    }
  }
  glm::mat4 tail = joint(rump + glm::vec3(0, 0.04F - 0.1F * sit, 0.06F), -0.75F + 0.8F * sit,
                         0.3F * stance.sway(2.3));
  for (int i = 0; i < 3; ++i) {
    attach(puppet, tail,
           {{0, 0, 0},
            0.022F,
            {0, 0, 0.11F},
            0.022F,
            i == 1 ? dark : std::array{coat, white}[i / 2],
            0.012F});
    tail *= joint({0, 0, 0.11F}, -0.45F + 0.2F * sit, 0.7F * sit + 0.3F * stance.sway(1.9));
  }
  const glm::mat4 head =
      joint(chest + glm::vec3(0, 0.115F + 0.03F * sit, -0.11F + 0.05F * sit), 0.15F * sit,
            0.3F * sit * stance.sway(5), 0.1F * sit * stance.sway(7));
  const float eye = stance.sway(4) > 0.995F ? 0.008F : 0;  // a blink
  attach(puppet, head, {{-0.014F, 0, 0}, 0.078F, {0.014F, 0, 0}, 0.078F, coat, 0.03F});
  attach(puppet, head,
         {{-0.014F, -0.028F, -0.062F}, 0.027F, {0.014F, -0.028F, -0.062F}, 0.027F, white, 0.012F});
  attach(puppet, head, {{0, -0.01F, -0.087F}, 0.01F, {0, -0.014F, -0.088F}, 0.008F, 0xE08890});
  for (const float side : {-1.0F, 1.0F}) {
    attach(puppet, head,
           {{0.052F * side, 0.055F, 0.005F},
            0.034F,
            {0.072F * side, 0.125F, 0},
            0.007F,
            dark,
            0.012F});
    attach(puppet, head,
           {{0.038F * side, 0.016F, eye - 0.058F},
            0.021F,
            {0.038F * side, 0.016F, eye - 0.058F},
            0.021F,
            0xB8D860});
    attach(puppet, head,
           {{0.04F * side, 0.012F, eye - 0.0695F},
            0.011F,
            {0.04F * side, 0.022F, eye - 0.0685F},
            0.011F,
            0x101010});
  }
}

}  // namespace

Species species() {
  return {.name = "cat",
          .width_metres = 0.4,
          .height_metres = 0.5,
          .kilograms = 25,
          .speed = 4.2,
          .seconds_to_speed = 0.1,
          .degrees_a_second = 600,
          .biomes = {"plains", "meadow", "birch_wood", "cherry_grove", "savanna", "jungle"},
          .think = think,
          .startle = [](Behaviour& behaviour) { behaviour.ticks_left = 0; },
          .look = {pose}};
}

}  // namespace terrapin::game::cat
