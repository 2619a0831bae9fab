#include "terrapin/mesh/model_mesh.hpp"

#include "terrapin/base/angle.hpp"
#include "terrapin/mesh/quad.hpp"

namespace terrapin {
namespace {

constexpr float darkening_a_cell = 0.14F;
constexpr int ball_skin_rows = 64;

BlockPos along(int axis, int cells) {
  BlockPos offset;
  offset[axis] = cells;
  return offset;
}

// Returns its four vertices, by `u + 2 * v`.
std::span<ModelVertex> add_face(ModelMesh& mesh, const Box& cells, Face face, float cell_metres) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (int corner = 0; corner < 4; ++corner) {
    BlockPos at = cells.min;
    const auto reach = [&](int axis, bool far) { at[axis] = far ? cells.max[axis] + 1 : at[axis]; };
    reach(axis_of(face), is_positive(face));
    reach(u_axis_of(face), (corner & 1) != 0);
    reach(v_axis_of(face), (corner & 2) != 0);
    mesh.vertices.push_back({glm::vec3(corner_of(at)) * cell_metres, corner_of(normal_of(face))});
  }
  const bool is_mirrored = is_positive(face) != (axis_of(face) == 2);
  for (const int corner :
       is_mirrored ? std::array{0, 2, 3, 0, 3, 1} : std::array{0, 1, 3, 0, 3, 2}) {
    mesh.indices.push_back(first + corner);
  }
  return std::span(mesh.vertices).last(4);
}

// All `no_colour` if it does not show.
std::array<Colour, 4> shade_face(const VoxelModel& model, BlockPos cell, Face face) {
  const BlockPos before = cell + normal_of(face);
  std::array<Colour, 4> corners{no_colour, no_colour, no_colour, no_colour};
  for (int i = 0; i < 4 && model.at(cell) != no_colour && model.at(before) == no_colour; ++i) {
    const BlockPos u = along(u_axis_of(face), i % 2 * 2 - 1);
    const BlockPos v = along(v_axis_of(face), i / 2 * 2 - 1);
    const auto shut = std::ranges::count_if(
        std::array{u, v, u + v}, [&](BlockPos p) { return model.at(before + p) != no_colour; });
    corners[i] = mix_colours(model.at(cell), 0, darkening_a_cell * static_cast<float>(shut));
  }
  return corners;
}

}  // namespace

ModelMesh mesh_model(const VoxelModel& model, float cell_metres) {
  ModelMesh mesh;
  for (const Face face : all_faces) {
    const BlockPos next = along(u_axis_of(face), 1);
    for_each_cell(model.bounds(), [&](BlockPos cell) {
      // A row of faces that are alike, and even along it, is one quad.
      const std::array corners = shade_face(model, cell, face);
      const auto joins = [&](BlockPos other) {
        return corners[0] == corners[1] && corners[2] == corners[3] &&
               shade_face(model, other, face) == corners;
      };
      if (corners[0] == no_colour || joins(cell - next)) {
        return;
      }
      Box row{cell, cell};
      while (joins(row.max + next)) {
        row.max = row.max + next;
      }
      const std::span vertices = add_face(mesh, row, face, cell_metres);
      for (int i = 0; i < 4; ++i) {
        vertices[i].colour = corners[i];
      }
    });
  }
  return mesh;
}

// Faces lie one under another in the skin, each with a border of its own edge, for filtering.
ModelMesh mesh_boxes(std::span<const Box> boxes, float texel_metres,
                     const std::function<Colour(BlockPos, Face)>& paint) {
  ModelMesh mesh;
  for (const Box& box : boxes) {
    mesh.skin_width =
        std::max({mesh.skin_width, box.max.x - box.min.x + 3, box.max.z - box.min.z + 3});
  }
  mesh.skin.resize(mesh.skin_width);
  for (const Box& box : boxes) {
    for (const Face face : all_faces) {
      const BlockPos last = box.max - box.min;
      const glm::ivec2 size(last[u_axis_of(face)] + 1, last[v_axis_of(face)] + 1);
      const glm::ivec2 corner(1, std::ssize(mesh.skin) / mesh.skin_width + 1);
      const BlockPos first =
          box.min + along(axis_of(face), is_positive(face) ? last[axis_of(face)] : 0);
      for (int i = 0; i < mesh.skin_width * (size.y + 2); ++i) {
        mesh.skin.push_back(paint(
            first + along(u_axis_of(face), std::clamp(i % mesh.skin_width - 1, 0, size.x - 1)) +
                along(v_axis_of(face), std::clamp(i / mesh.skin_width - 1, 0, size.y - 1)),
            face));
      }
      const std::span vertices = add_face(mesh, box, face, texel_metres);
      for (int i = 0; i < 4; ++i) {
        vertices[i].uv = corner + size * glm::ivec2(i % 2, i / 2);
      }
    }
  }
  for (ModelVertex& vertex : mesh.vertices) {
    vertex.uv /= glm::vec2(mesh.skin_width, std::ssize(mesh.skin) / mesh.skin_width);
  }
  return mesh;
}

ModelMesh mesh_ball(int rings, const std::function<Colour(const glm::vec3&)>& paint) {
  const auto point_at = [](const glm::vec2& uv) {
    return glm::vec3(look_direction(360.0 * uv.x, 180.0 * uv.y - 90));
  };
  rings = std::max(rings, 2);
  ModelMesh mesh{.skin_width = 2 * ball_skin_rows, .skin = {}};
  for (int i = 0; i < mesh.skin_width * ball_skin_rows; ++i) {
    const glm::ivec2 texel(i % mesh.skin_width, i / mesh.skin_width);
    mesh.skin.push_back(
        paint(point_at((glm::vec2(texel) + 0.5F) / glm::vec2(mesh.skin_width, ball_skin_rows))));
  }
  const int row = 2 * rings + 1;
  for (int i = 0; i < row * (rings + 1); ++i) {
    const glm::ivec2 place(i % row, i / row);
    const glm::vec2 uv = glm::vec2(place) / glm::vec2(row - 1, rings);
    mesh.vertices.push_back({point_at(uv), point_at(uv), uv});
    if (place.x > 0 && place.y > 0) {
      for (const int back : {0, row, row + 1, 0, row + 1, 1}) {
        mesh.indices.push_back(i - back);
      }
    }
  }
  return mesh;
}

}  // namespace terrapin
