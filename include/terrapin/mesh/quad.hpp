// A mesh as the GPU keeps it: packed rectangles that the vertex shader expands.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "terrapin/voxel/block_table.hpp"

namespace terrapin {

/// A face's two axes, u then v: z and y for east and west, x and z for up and down, x and y for
/// south and north. Corners are numbered `u + 2 * v`.
constexpr int u_axis_of(Face face) {
  return axis_of(face) == 0 ? 2 : 0;
}
constexpr int v_axis_of(Face face) {
  return axis_of(face) == 1 ? 2 : 1;
}

/// The same face of `width` x `height` equal cells, or one face of one box of a shaped block.
struct Quad {
  /// From the lowest bit: x, z and y of the first cell, width - 1 and height - 1, five bits each;
  /// then the Face in three, and one for `is_shaped`. A shaped quad has its box in place of the
  /// width.
  std::uint32_t shape = 0;
  BlockId block = air;
  /// Two bits a corner: how many of the three cells around it are opaque. A liquid has four
  /// instead: how many sixteenths that corner is lowered.
  std::uint16_t occlusion = 0;
  /// Light::packed() at each corner: the mean over the open cells that touch it. A shaped quad has
  /// the light and occlusion of its whole cell's corners, to be interpolated.
  std::array<std::uint16_t, 4> light{};

  static constexpr std::uint32_t shaped_bit = 1 << 28;

  static constexpr std::uint32_t make_shape(int cell_index, int width, int height, Face face) {
    return cell_index | (width - 1) << 15 | (height - 1) << 20 | index_of(face) << 25;
  }
  constexpr LocalPos cell() const { return {field(0), field(10), field(5)}; }
  constexpr int width() const { return field(15) + 1; }
  constexpr int height() const { return field(20) + 1; }
  constexpr Face face() const { return all_faces[field(25) & 7]; }
  constexpr bool is_shaped() const { return (shape & shaped_bit) != 0; }
  /// Its index in Shape::boxes.
  constexpr int box() const { return field(15); }

 private:
  constexpr int field(int shift) const { return static_cast<int>(shape >> shift & 31); }
};
static_assert(sizeof(Quad) == 16);

/// Quads lie in order of surface, then of face, so that a renderer can skip whole groups.
struct QuadGroups {
  static constexpr int count = drawn_surface_count * face_count;
  static constexpr int group(Surface surface, Face face) {
    return static_cast<int>(surface) * face_count + index_of(face);
  }

  /// Group g is `starts[g]` up to `starts[g + 1]`.
  std::array<std::uint32_t, count + 1> starts{};

  constexpr std::uint32_t total() const { return starts.back(); }
};

struct ChunkMesh {
  std::vector<Quad> quads{};
  QuadGroups groups{};
};

}  // namespace terrapin
