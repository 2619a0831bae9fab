#include "rules/creatures/habits.hpp"

namespace terrapin::game::deer {
namespace {

constexpr float cell = 1.0F / 16;
constexpr Colour coat = 0xA86C3C;
constexpr Colour pale = 0xEADCC4;
constexpr Colour horn = 0xD8C8A4;
constexpr Colour black = 0x1C1410;

std::vector<ModelMesh> make_meshes() {
  VoxelModel body({{-4, 9, -10}, {3, 19, 11}});
  body.rod({0, 14, -5}, {0, 14.4F, 5.5F}, 3.9F, coat);
  body.recolour([](BlockPos p, Colour) {
    const bool is_spot =
        p.y > 14 && (p.z + 2 * p.y + 40) % 4 == 0 && (p.x + p.y) % 2 == 0 && p.z > -5;
    return p.y < 12 || p.z > 8 || is_spot ? pale : mix_colours(coat, 0x7C4C28, p.y > 16 ? 0.6F : 0);
  });
  body.fill({{0, 15, 9}, {0, 17, 10}}, pale);
  body.mirror_x();

  VoxelModel head({{-6, -2, -11}, {5, 16, 3}});
  head.rod({0, 0, 0}, {0, 6, -3}, 2.1F, coat);
  head.fill({{0, 6, -7}, {1, 9, -2}}, coat);
  head.fill({{0, 6, -10}, {0, 7, -8}}, coat);
  head.recolour([](BlockPos p, Colour colour) {
    return p.y <= 6 && p.x == 0 && 2 * p.z + p.y < -2 ? pale : colour;
  });
  head.set({0, 7, -10}, black);
  head.set({1, 8, -6}, black);
  head.fill({{2, 9, -3}, {4, 9, -3}}, coat);
  head.fill({{3, 10, -3}, {4, 10, -3}}, pale);
  for (const Box& tine : {Box{{1, 10, -4}, {1, 12, -4}},
                          {{2, 12, -4}, {3, 12, -4}},
                          {{3, 13, -4}, {3, 16, -4}},
                          {{1, 12, -6}, {1, 12, -5}},
                          {{4, 14, -4}, {5, 14, -4}},
                          {{5, 15, -4}, {5, 15, -4}}}) {
    head.fill(tine, horn);
  }
  head.mirror_x();

  VoxelModel leg({{-1, -12, -1}, {0, 0, 1}});
  leg.fill({{-1, -4, -1}, {0, 0, 1}}, coat);
  leg.fill({{-1, -11, -1}, {0, -5, 0}}, 0x8C5830);
  leg.fill({{-1, -12, -1}, {0, -12, 0}}, black);
  return {mesh_model(body, cell), mesh_model(head, cell), mesh_model(leg, cell)};
}

void pose(const Stance& stance, Puppet& puppet) {
  pose_grazer({glm::vec3(0, 16, -7) * cell, glm::vec3(2.1F, 12, 5.6F) * cell, 1.3,
               glm::vec3(0, -3.5F, 0) * cell, -1.55F},
              stance, puppet);
}

}  // namespace

Species species() {
  return {.name = "deer",
          .width_metres = 0.8,
          .height_metres = 1.5,
          .kilograms = 80,
          .speed = 4.5,
          .degrees_a_second = 200,
          .biomes = {"forest", "birch_wood", "autumn_wood", "taiga", "snowy_taiga", "savanna",
                     "meadow"},
          .commonness = 3,
          .most_together = 3,
          .think = graze,
          .startle = bolt,
          .look = {pose, make_meshes}};
}

}  // namespace terrapin::game::deer
