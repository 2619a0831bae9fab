#include "rules/creatures/habits.hpp"

namespace terrapin::game::sheep {
namespace {

constexpr float cell = 1.0F / 15;
constexpr Colour wool = 0xF0EBE0;
constexpr Colour face = 0x4A403C;

Colour curl(BlockPos p, Colour colour) {
  return colour == wool
             ? mix_colours(wool, 0xCFC6B4,
                           static_cast<float>(hash(3, p.x >> 1, p.y >> 1, p.z >> 1) % 3) / 3)
             : colour;
}

std::vector<ModelMesh> make_meshes() {
  VoxelModel body({{-7, 4, -10}, {6, 15, 10}});
  body.rod({0, 10, -3}, {0, 10, 3}, 5.6F, wool);
  body.fill({{0, 9, 8}, {0, 12, 9}}, wool);
  body.mirror_x();
  body.recolour(curl);

  VoxelModel head({{-5, -3, -7}, {4, 4, 2}});
  head.fill({{0, -2, -5}, {1, 2, 0}}, face);
  head.fill({{0, -2, -7}, {1, 0, -6}}, face);
  head.ellipsoid({0, 2.4F, -1.6F}, {3.1F, 2.2F, 2.9F}, wool);
  head.fill({{2, 1, -2}, {4, 1, -1}}, face);
  head.set({1, 1, -4}, 0xF4F0E0);
  head.set({1, 1, -5}, 0x100C0C);
  head.set({0, 0, -7}, 0xB88880);
  head.mirror_x();
  head.recolour(curl);

  VoxelModel leg({{-1, -7, -1}, {0, 0, 0}});
  leg.fill(leg.bounds(), face);
  leg.fill({{-1, -7, -1}, {0, -7, 0}}, 0x241E1C);
  return {mesh_model(body, cell), mesh_model(head, cell), mesh_model(leg, cell)};
}

void pose(const Stance& stance, Puppet& puppet) {
  pose_grazer({glm::vec3(0, 12, -7) * cell, glm::vec3(2.6F, 7, 4) * cell, 0.8,
               glm::vec3(0, -4.5F, -0.5F) * cell, -1},
              stance, puppet);
}

}  // namespace

Species species() {
  return {.name = "sheep",
          .width_metres = 0.85,
          .height_metres = 1,
          .kilograms = 70,
          .speed = 2.8,
          .degrees_a_second = 140,
          .biomes = {"plains", "meadow", "mountains", "tundra"},
          .commonness = 4,
          .most_together = 5,
          .think = graze,
          .startle = bolt,
          .look = {pose, make_meshes}};
}

}  // namespace terrapin::game::sheep
