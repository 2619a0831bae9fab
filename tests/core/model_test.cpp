#include <glm/geometric.hpp>

#include "support/worlds.hpp"
#include "terrapin/mesh/model_mesh.hpp"

namespace terrapin::test {
namespace {

// By the divergence theorem, so it is right only for a closed mesh that is wound outward.
double volume_of(const ModelMesh& mesh) {
  double volume = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](int k) { return mesh.vertices[mesh.indices[i + k]].position + 0.37F; };
    volume += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
  }
  return volume;
}

TEST(Models, AVoxelModelsMeshEnclosesExactlyItsCells) {
  for (int seed = 0; seed < 10; ++seed) {
    Dice dice(seed);
    VoxelModel model(Box{{}, {}}.grown(5));
    model.ellipsoid({0, 0, 0}, {4, 2, 3}, 0x808080);
    model.rod({-9, -9, 0}, {9, 9, 0}, 1.2F, 0xFF0000);
    for (int i = 0; i < 9; ++i) {
      model.fill(any_box(dice, model.bounds().grown(2), 4), i % 3 == 0 ? no_colour : 0x00FF00);
    }
    model.mirror_x();
    int cells = 0;
    for_each_cell(model.bounds(), [&](BlockPos p) {
      cells += model.at(p) != no_colour;
      ASSERT_TRUE(p.x == 5 || model.at(p) == model.at({-1 - p.x, p.y, p.z}));
    });
    EXPECT_NEAR(volume_of(mesh_model(model, 0.5F)), cells / 8.0, 1e-2);
  }
}

TEST(Models, BoxesHaveTexelsOfOneSizeInThePlacesThatWerePainted) {
  const std::array<Box, 2> boxes{{{{0, 0, 0}, {9, 2, 4}}, {{20, 0, 0}, {21, 6, 11}}}};
  const auto paint = [](BlockPos p, Face face) {
    return static_cast<Colour>(hash(0, p.x, p.y, p.z, index_of(face)) & 0xFFFFFF);
  };
  const ModelMesh mesh = mesh_boxes(boxes, 1, paint);
  EXPECT_NEAR(volume_of(mesh), 150 + 168, 1e-2);
  const glm::vec2 size(mesh.skin_width, std::ssize(mesh.skin) / mesh.skin_width);
  for (std::size_t quad = 0; quad < 12; ++quad) {
    const ModelVertex& first = mesh.vertices[4 * quad];
    const ModelVertex& last = mesh.vertices[4 * quad + 3];
    EXPECT_NEAR(glm::length((last.uv - first.uv) * size),
                glm::distance(last.position, first.position), 1e-3);
    const glm::ivec2 texel(glm::mix(first.uv, last.uv, 0.77F) * size);
    EXPECT_EQ(mesh.skin[texel.x + texel.y * mesh.skin_width],
              paint(cell_of(glm::mix(first.position, last.position, 0.77F) - first.normal / 2.0F),
                    all_faces[quad % 6]));
  }
  EXPECT_NEAR(volume_of(mesh_ball(20, [](const glm::vec3&) { return 0; })), 4.19, 0.06);
}

}  // namespace
}  // namespace terrapin::test
