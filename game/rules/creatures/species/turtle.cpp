#include <glm/geometric.hpp>

#include "rules/creatures/habits.hpp"

namespace terrapin::game::turtle {
namespace {

constexpr float texel = 1.0F / 32;
constexpr double stride = 0.55;

float speck(BlockPos p, int size = 1) {
  return unit_float(hash(7, (p.x + 64) / size, (p.y + 64) / size, (p.z + 64) / size));
}

// Plates in a honeycomb, each with rings of growth round a pale middle, over a rim of small ones.
Colour paint_shell(BlockPos p, Face face) {
  if (p.y < 6 || face == Face::down) {
    return mix_colours(0xC9B678, 0xA08C50, p.z % 7 == 0 ? 1 : 0.3F * speck(p));
  }
  if (p.y < 9) {
    const int along = std::abs(p.x + p.x + 1) > 30 && axis_of(face) != 2 ? p.z : p.x;
    return (along + 63) % 6 == 0 ? 0x3A3418 : mix_colours(0x94783C, 0xBC9C54, speck(p));
  }
  const glm::vec3 out(static_cast<float>(p.x) + 0.5F, 0, static_cast<float>(p.z) + 0.5F);
  const glm::vec3 unrolled = out + glm::normalize(out) * (0.75F * static_cast<float>(23 - p.y));
  std::array<float, 2> nearest{99, 99};
  for_each_cell({{-3, 0, -3}, {3, 0, 3}}, [&](BlockPos plate) {
    const float away =
        glm::distance(unrolled, glm::vec3(11.5 * plate.x, 0, 13 * (plate.z + 0.5 * (plate.x & 1))));
    nearest = {std::min(nearest[0], away), std::min(nearest[1], std::max(nearest[0], away))};
  });
  const float inward = nearest[1] - nearest[0];
  if (inward < 1.3F) {
    return 0x2C2214;
  }
  return mix_colours(
      0x4E4A26, 0xC09A50,
      inward / 13 + (static_cast<int>(inward / 2.2F) % 2 == 0 ? 0 : 0.14F) + 0.1F * speck(p));
}

Colour paint_skin(BlockPos p, Face face) {
  return face == Face::down ? 0xB8BC80
                            : mix_colours(0x74864C, 0xA4AC6C, 0.7F * speck(p, 2) + 0.3F * speck(p));
}

Colour paint_head(BlockPos p, Face face) {
  const int across = std::abs(2 * p.x + 1);
  if (across == 9 && (p.y == 1 || p.y == 2) && (p.z == -16 || p.z == -17)) {
    return p.y == 2 && p.z == -16 ? 0xF4F4EC : 0x14140E;
  }
  if ((p.y == -2 && p.z < -14) || (face == Face::north && p.y == 0 && across == 3)) {
    return 0x44582E;
  }
  return p.y < -2 ? mix_colours(0xB8BC80, 0xCCC890, speck(p)) : paint_skin(p, face);
}

Colour paint_leg(BlockPos p, Face face) {
  return p.y == -8 && face == Face::north && p.x % 2 == 0 ? 0xE0D8B0 : paint_skin(p, face);
}

std::vector<ModelMesh> make_meshes() {
  const std::array<Box, 5> shell{{{{-15, 4, -18}, {14, 5, 17}},
                                  {{-19, 6, -22}, {18, 8, 21}},
                                  {{-16, 9, -19}, {15, 15, 18}},
                                  {{-13, 16, -15}, {12, 20, 14}},
                                  {{-8, 21, -10}, {7, 23, 9}}}};
  const std::array<Box, 2> head{{{{-3, -3, -8}, {2, 2, 2}}, {{-5, -4, -19}, {4, 4, -9}}}};
  const std::array<Box, 1> leg{{{{-4, -8, -4}, {3, 0, 3}}}};
  const std::array<Box, 2> tail{{{{-2, -1, 0}, {1, 1, 4}}, {{-1, -1, 5}, {0, 0, 8}}}};
  return {mesh_boxes(shell, texel, paint_shell), mesh_boxes(head, texel, paint_head),
          mesh_boxes(leg, texel, paint_leg), mesh_boxes(tail, texel, paint_skin)};
}

void pose(const Stance& stance, Puppet& puppet) {
  const float out = 1 - stance.hiding;
  const glm::mat4 shell = joint({0, -4 * texel * stance.hiding - texel * stance.resting, 0}, 0,
                                0.03F * stance.swing(stride), 0.035F * stance.swing(stride, 0.25));
  puppet.parts.push_back({0, shell});
  puppet.parts.push_back({1, shell * joint(glm::vec3(0, 10, -1 - 17 * out) * texel,
                                           out * (0.22F + 0.05F * stance.sway(3.1)),
                                           out * (0.35F * stance.resting * stance.sway(6) -
                                                  0.08F * stance.swing(stride)))});
  puppet.parts.push_back({3, shell * joint(glm::vec3(0, 7, 10 + 10 * out) * texel, 0.25F,
                                           0.4F * stance.swing(stride))});
  for (int leg = 0; leg < 4; ++leg) {
    const glm::vec3 side(leg % 2 == 0 ? 1 : -1, 1, leg < 2 ? 1 : -1);
    const float step =
        side.x * side.z * (stance.swing(stride) + stance.swimming * stance.sway(1.2));
    puppet.parts.push_back(
        {2, shell * joint(side * glm::vec3(8 + 6 * out, 13 - 5.5F * out, 9 + 6 * out) * texel,
                          0.45F * step, 0,
                          side.x * out * (0.3F + 0.3F * stance.resting + 0.7F * stance.swimming))});
  }
}

}  // namespace

Species species() {
  return {.name = "turtle",
          .width_metres = 1.2,
          .height_metres = 0.75,
          .kilograms = 220,
          .speed = 0.7,
          .seconds_to_speed = 0.6,
          .degrees_a_second = 50,
          .likes_water = true,
          .seat_metres = 0.7,
          .biomes = {"beach", "palm_beach", "swamp", "meadow", "plains", "river", "lake", "desert"},
          .commonness = 3,
          .most_together = 3,
          .think = [](Creature& creature,
                      const Senses&) { return amble(creature, Activity::rest, 0.55); },
          .startle = [](Behaviour& behaviour) { take_up(behaviour, Activity::hide, 5, 8); },
          .look = {pose, make_meshes}};
}

}  // namespace terrapin::game::turtle
