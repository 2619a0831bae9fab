// Four phases: find the rows that can have faces, compare their cells with the next along each
// axis, merge faces by those masks alone, then shade each finished quad once.
#include "terrapin/mesh/mesher.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "base/scratch.hpp"
#include "base/widened.hpp"
#include "mesh/liquids.hpp"
#include "mesh/shapes.hpp"

namespace terrapin {
namespace {

using meshing::axis_steps;
using meshing::CellBits;
using meshing::CellMasks;
using meshing::ShadeBatch;

// A row of the chunk, `z + 32 * y`, and the cells in it that are visible and not buried.
struct ExposedRow {
  int row;
  int first_cell;  // in the PaddedChunk
  std::uint32_t cells;
};

// The faces of one direction. Merging clears `faces` as it goes.
struct FaceRows {
  RowMasks faces{};
  RowMasks joins_u{};  // may merge with the next along u
  RowMasks joins_v{};
  std::array<std::uint16_t, chunk_area + 1> rows{};  // those that have any
  int row_count = 0;
};

// By a face's normal, and then by its u and v: the next cell shades alike all over the 3 x 3
// square.
using EvenSquares = std::array<std::array<CellBits, 2>, 3>;

struct MeshMemory {
  CellMasks masks;
  CellBits spare;
  EvenSquares even;
  std::array<ExposedRow, chunk_area + 1> exposed{};
  FaceRows face_rows;
  std::array<std::uint32_t, chunk_cells * face_count> shapes{};
  ShadeBatch batch;
};

constexpr int padded_row(unsigned row) {
  return static_cast<int>(PaddedChunk::index({0, 0, 0}) + row * axis_steps[2] +
                          row / chunk_size * (axis_steps[1] - chunk_size * axis_steps[2]));
}

constexpr int padded_cell(std::uint32_t shape) {
  return padded_row(shape % chunk_cells / chunk_size) + static_cast<int>(shape % chunk_size);
}

// Set where the cells before and after along an axis are.
template <int axis>
std::uint64_t on_both_sides(const CellBits& bits, std::ptrdiff_t word) {
  return bits.word<-axis_steps[axis]>(word) & bits.word<axis_steps[axis]>(word);
}

std::span<const ExposedRow> find_exposed_rows(MeshMemory& memory) {
  const CellBits& opaque = memory.masks.opaque;
  const int first_row = memory.masks.first_row();
  const int end_row = memory.masks.end_row();
  for (std::ptrdiff_t i = padded_row(first_row) / 64; i <= padded_row(end_row - 1) / 64 + 1; ++i) {
    const std::uint64_t buried =
        on_both_sides<0>(opaque, i) & on_both_sides<1>(opaque, i) & on_both_sides<2>(opaque, i);
    memory.spare.set_word(i, memory.masks.visible.word(i) & ~buried);
  }
  std::size_t count = 0;
  for (int row = first_row; row < end_row; ++row) {
    const std::uint32_t cells = memory.spare.row(padded_row(row));
    memory.exposed[count] = {row, padded_row(row), cells};
    count += cells != 0 ? 1 : 0;
  }
  return std::span(memory.exposed).first(count);
}

// Compares the exposed rows and all that surround them, in as few runs as will do.
void compare_around(const BlockTable& blocks, const PaddedChunk& cells,
                    std::span<const ExposedRow> exposed, CellMasks& masks, Simd simd) {
  constexpr int around = axis_steps[0] + axis_steps[1] + axis_steps[2];
  int first = exposed.front().first_cell - around;
  int end = first;
  for (const ExposedRow& row : exposed) {
    if (row.first_cell - around > end) {
      compare(blocks, cells, first, end, masks, simd);
      first = row.first_cell - around;
    }
    end = row.first_cell + chunk_size + around;
  }
  compare(blocks, cells, first, end, masks, simd);
}

// The squares for merging along one axis, around the exposed rows.
template <int axis>
void find_even_squares(std::span<const ExposedRow> exposed, MeshMemory& memory) {
  constexpr int layer_words = axis_steps[1] / 64 + 2;
  const int first = exposed.front().first_cell / 64 - layer_words;
  const int end = exposed.back().first_cell / 64 + layer_words + 1;
  const CellBits& alike = memory.masks.same_shade[axis];
  for (std::ptrdiff_t i = first; i < end; ++i) {
    memory.spare.set_word(i, alike.word(i) & on_both_sides<axis>(alike, i));
  }
  const auto across = [&]<int other>() {
    constexpr int normal = 3 - axis - other;
    CellBits& out = memory.even[normal][u_axis_of(face_along(normal, true)) == axis ? 0 : 1];
    for (std::ptrdiff_t i = first; i < end; ++i) {
      out.set_word(i, memory.spare.word(i) & on_both_sides<other>(memory.spare, i));
    }
  };
  across.template operator()<(axis + 1) % 3>();
  across.template operator()<(axis + 2) % 3>();
}

// Two faces may merge if they show one block and the 3 x 3 cells before each are alike. Their
// corners are then equal along the merge, so one quad interpolates as the two would.
template <Face face>
void find_faces(const CellMasks& masks, const EvenSquares& even,
                std::span<const ExposedRow> exposed, FaceRows& out) {
  constexpr int normal = axis_of(face);
  constexpr int u = u_axis_of(face);
  constexpr int v = v_axis_of(face);
  constexpr int ahead = is_positive(face) ? axis_steps[normal] : -axis_steps[normal];
  int count = 0;
  for (const auto [row, cell, cells] : exposed) {
    const std::uint32_t faces = cells & ~masks.opaque.row(cell + ahead) &
                                ~masks.same_block[normal].row(cell + std::min(ahead, 0));
    out.faces[row] = faces;
    out.rows[count] = static_cast<std::uint16_t>(row);
    count += faces != 0 ? 1 : 0;
  }
  out.row_count = count;
  for (const int row : std::span(out.rows).first(count)) {
    const BlockPos p{0, row / chunk_size, row % chunk_size};
    const int cell = padded_row(row);
    const auto joins = [&](int axis) {
      return masks.same_block[axis].row(cell) & even[normal][axis == u ? 0 : 1].row(cell + ahead);
    };
    const auto next_faces = [&](int axis) {
      if (axis == 0) {
        return out.faces[row] >> 1;
      }
      return p[axis] == chunk_size - 1 ? 0 : out.faces[row + (axis == 1 ? chunk_size : 1)];
    };
    out.joins_u[row] = joins(u) & next_faces(u);
    out.joins_v[row] = joins(v) & next_faces(v);
  }
}

// For faces whose rows of bits run along u: a quad's width is a run of ones.
template <Face face>
std::uint32_t* merge_along_rows(FaceRows& rows, std::uint32_t* out) {
  constexpr int next_row = v_axis_of(face) == 1 ? chunk_size : 1;
  for (const int row : std::span(rows.rows).first(rows.row_count)) {
    std::uint32_t left = std::exchange(rows.faces[row], 0);
    const std::uint32_t joins = rows.joins_u[row] & left >> 1;
    while (left != 0) {
      const int x = std::countr_zero(left);
      const int width = std::countr_one(joins >> x) + 1;
      const auto span = static_cast<std::uint32_t>(((std::uint64_t{1} << width) - 1) << x);
      left &= ~span;
      int height = 1;
      for (int at = row; (rows.joins_v[at] & span) == span; ++height) {
        at += next_row;
        rows.faces[at] &= ~span;
      }
      *out++ = Quad::make_shape(row * chunk_size + x, width, height, face);
    }
  }
  return out;
}

// For east and west faces, where each bit of a row lies in a plane of its own.
template <Face face>
std::uint32_t* merge_across_rows(FaceRows& rows, std::uint32_t* out) {
  for (const int row : std::span(rows.rows).first(rows.row_count)) {
    for (std::uint32_t left = std::exchange(rows.faces[row], 0); left != 0; left &= left - 1) {
      const std::uint32_t bit = left & (0 - left);
      std::uint32_t rises = rows.joins_v[row] & bit;
      int width = 1;
      for (; (rows.joins_u[row + width - 1] & bit) != 0 && (rows.faces[row + width] & bit) != 0;
           ++width) {
        rows.faces[row + width] &= ~bit;
        rises &= rows.joins_v[row + width];
      }
      int height = 1;
      for (; rises != 0; ++height) {
        for (int at = row + height * chunk_size; at < row + height * chunk_size + width; ++at) {
          rows.faces[at] &= ~bit;
          rises &= rows.joins_v[at];
        }
      }
      *out++ = Quad::make_shape(row * chunk_size + std::countr_zero(bit), width, height, face);
    }
  }
  return out;
}

template <Face face>
std::span<const std::uint32_t> merge_faces(MeshMemory& memory,
                                           std::span<const ExposedRow> exposed) {
  find_faces<face>(memory.masks, memory.even, exposed, memory.face_rows);
  std::uint32_t* first = &memory.shapes[index_of(face) * chunk_cells];
  if constexpr (axis_of(face) == 0) {
    return {first, merge_across_rows<face>(memory.face_rows, first)};
  } else {
    return {first, merge_along_rows<face>(memory.face_rows, first)};
  }
}

// A quad's corners are those of its first cell, since they are equal along every merge.
template <Face face>
void shade_quads(const BlockTable& blocks, const PaddedChunk& cells,
                 std::span<const std::uint32_t> shapes, ShadeBatch& batch, ChunkMesh& out,
                 Simd simd) {
  constexpr int ahead = is_positive(face) ? axis_steps[axis_of(face)] : -axis_steps[axis_of(face)];
  std::array<Quad*, drawn_surface_count> next{};
  for (int surface = 0; surface < drawn_surface_count; ++surface) {
    next[surface] = out.quads.data() +
                    out.groups.starts[QuadGroups::group(static_cast<Surface>(surface), face)];
  }
  while (!shapes.empty()) {
    const int count = static_cast<int>(std::min<std::size_t>(shapes.size(), ShadeBatch::capacity));
    constexpr bool has_rows = u_axis_of(face) == 0;
    std::array<BlockId, ShadeBatch::capacity> own;
    for (int i = 0; i < count; ++i) {
      const int before = padded_cell(shapes[i]) + ahead;
      own[i] = cells.blocks[before - ahead];
      for (int k = 0; k < 9; k += has_rows ? 3 : 1) {
        const int cell = before + (k % 3 - 1) * axis_steps[u_axis_of(face)] +
                         (k / 3 - 1) * axis_steps[v_axis_of(face)];
        if constexpr (has_rows) {
          std::memcpy(&batch.block_rows[k / 3][i], &cells.blocks[cell], 4 * sizeof(BlockId));
          std::memcpy(&batch.light_rows[k / 3][i], &cells.light[cell], 4 * sizeof(BlockId));
        } else {
          batch.blocks[k][i] = cells.blocks[cell];
          batch.light[k][i] = cells.light[cell];
        }
      }
    }
    shade(blocks, count, has_rows, batch, simd);
    for (int i = 0; i < count; ++i) {
      Quad& quad = *next[static_cast<int>(blocks.traits(own[i]).surface)]++;
      quad.shape = shapes[i];
      quad.block = own[i];
      quad.occlusion = batch.occlusion[i];
      for (int corner = 0; corner < 4; ++corner) {
        quad.light[corner] = batch.corner_light[corner][i];
      }
    }
    shapes = shapes.subspan(count);
  }
}

template <Face... faces>
void mesh_faces(const BlockTable& blocks, const PaddedChunk& cells,
                std::span<const ExposedRow> exposed, MeshMemory& memory, ChunkMesh& out,
                Simd simd) {
  const std::array shapes{merge_faces<faces>(memory, exposed)...};
  for (const Face face : all_faces) {
    std::uint64_t counts = 0;  // 16 bits for each surface, so that they stay in a register
    for (const std::uint32_t shape : shapes[index_of(face)]) {
      counts +=
          std::uint64_t{1} << 16 * static_cast<int>(
                                       blocks.traits(cells.blocks[padded_cell(shape)]).surface);
    }
    for (int surface = 0; surface < drawn_surface_count; ++surface) {
      out.groups.starts[QuadGroups::group(static_cast<Surface>(surface), face) + 1] =
          counts >> 16 * surface & 0xFFFF;
    }
  }
  std::partial_sum(out.groups.starts.begin(), out.groups.starts.end(), out.groups.starts.begin());
  out.quads.resize(out.groups.total());
  (shade_quads<faces>(blocks, cells, shapes[index_of(faces)], memory.batch, out, simd), ...);
}

// With `memory.masks` classified.
void mesh_cubes(const BlockTable& blocks, const PaddedChunk& cells, MeshMemory& memory,
                ChunkMesh& out, Simd simd) {
  out.groups = {};
  widened(simd, [&] {
    const std::span<const ExposedRow> exposed = find_exposed_rows(memory);
    if (exposed.empty()) {
      out.quads.clear();
    } else {
      compare_around(blocks, cells, exposed, memory.masks, simd);
      find_even_squares<0>(exposed, memory);
      find_even_squares<1>(exposed, memory);
      find_even_squares<2>(exposed, memory);
      mesh_faces<Face::east, Face::up, Face::south, Face::west, Face::down, Face::north>(
          blocks, cells, exposed, memory, out, simd);
    }
  });
  shape_liquids(blocks, cells, memory.masks, out);
}

}  // namespace

void mesh_chunk(const BlockTable& blocks, const PaddedChunk& cells, ChunkMesh& out, Simd simd) {
  mesh_layers(blocks, cells, {}, out, simd);
}

void mesh_layers(const BlockTable& blocks, const PaddedChunk& cells, FacedLayers layers,
                 ChunkMesh& out, Simd simd) {
  if (layers.empty()) {
    out.groups = {};
    out.quads.clear();
    return;
  }
  auto& memory = scratch<MeshMemory>();
  memory.masks.layers = layers;
  classify(blocks, cells, memory.masks, simd);
  if (const PaddedChunk* flooded = flood_wet_shapes(blocks, cells, memory.masks)) {
    classify(blocks, *flooded, memory.masks, simd);
    mesh_cubes(blocks, *flooded, memory, out, simd);
    classify(blocks, cells, memory.masks, simd);
  } else {
    mesh_cubes(blocks, cells, memory, out, simd);
  }
  add_shapes(blocks, cells, memory.masks, out);
}

}  // namespace terrapin
