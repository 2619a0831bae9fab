// Positions. Y is up, north is -Z, east is +X, and a cell is a metre. World, chunk and local
// positions are distinct types, related by floor division.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <glm/vec3.hpp>
#include <string>

namespace terrapin {

inline constexpr int chunk_shift = 5;
inline constexpr int chunk_size = 1 << chunk_shift;
inline constexpr int chunk_area = chunk_size * chunk_size;
inline constexpr int chunk_cells = chunk_area * chunk_size;

/// No world reaches further from the origin than this, which leaves int room for sums.
inline constexpr int max_coordinate = 1'000'000'000;

/// A cell of the world, or an offset between two.
struct BlockPos {
  int x = 0;
  int y = 0;
  int z = 0;

  constexpr int& operator[](int axis) {
    if (axis == 0) {
      return x;
    }
    return axis == 1 ? y : z;
  }
  constexpr int operator[](int axis) const { return std::array{x, y, z}[axis]; }
  friend constexpr BlockPos operator+(BlockPos a, BlockPos b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend constexpr BlockPos operator-(BlockPos a, BlockPos b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend constexpr bool operator==(BlockPos, BlockPos) = default;
};

struct ChunkPos {
  int x = 0;
  int y = 0;
  int z = 0;

  friend constexpr std::strong_ordering operator<=>(ChunkPos, ChunkPos) = default;
};

/// A vertical stack of chunks, in chunk units.
struct ColumnPos {
  int x = 0;
  int z = 0;

  friend constexpr std::strong_ordering operator<=>(ColumnPos, ColumnPos) = default;
};

/// A cell inside a chunk: each of 0..31.
struct LocalPos {
  int x = 0;
  int y = 0;
  int z = 0;

  /// The order of every dense array of cells: x runs fastest, then z, then y.
  constexpr int index() const { return x + chunk_size * (z + chunk_size * y); }
  static constexpr LocalPos from_index(int index) {
    return {index % chunk_size, index / chunk_area, index / chunk_size % chunk_size};
  }
  friend constexpr bool operator==(LocalPos, LocalPos) = default;
};

constexpr ChunkPos chunk_of(BlockPos p) {
  return {p.x >> chunk_shift, p.y >> chunk_shift, p.z >> chunk_shift};
}
constexpr ColumnPos column_of(ChunkPos p) {
  return {p.x, p.z};
}
constexpr ColumnPos column_of(BlockPos p) {
  return column_of(chunk_of(p));
}
constexpr LocalPos local_of(BlockPos p) {
  constexpr int mask = chunk_size - 1;
  return {p.x & mask, p.y & mask, p.z & mask};
}
/// The chunk's lowest corner.
constexpr BlockPos origin_of(ChunkPos p) {
  return {p.x * chunk_size, p.y * chunk_size, p.z * chunk_size};
}

constexpr BlockPos cell_in(ChunkPos chunk, LocalPos p) {
  return origin_of(chunk) + BlockPos{p.x, p.y, p.z};
}

/// The cell that holds a point. Points far outside every world, and NaN, give a cell just outside.
BlockPos cell_of(const glm::dvec3& point);
/// The cell's lowest corner.
constexpr glm::dvec3 corner_of(BlockPos p) {
  return {p.x, p.y, p.z};
}

/// The three positive directions, then the three negative ones.
enum class Face : std::uint8_t { east, up, south, west, down, north };
inline constexpr int face_count = 6;
inline constexpr std::array all_faces{Face::east, Face::up,   Face::south,
                                      Face::west, Face::down, Face::north};

constexpr int index_of(Face face) {
  return static_cast<int>(face);
}
constexpr int axis_of(Face face) {
  return index_of(face) % 3;
}
constexpr bool is_positive(Face face) {
  return index_of(face) < 3;
}
constexpr Face face_along(int axis, bool positive) {
  return all_faces[positive ? axis : axis + 3];
}
constexpr Face opposite(Face face) {
  return face_along(axis_of(face), !is_positive(face));
}
constexpr BlockPos normal_of(Face face) {
  BlockPos normal{};
  normal[axis_of(face)] = is_positive(face) ? 1 : -1;
  return normal;
}

/// The cells from `min` to `max`, both included. Empty by default.
struct Box {
  BlockPos min{0, 0, 0};
  BlockPos max{-1, -1, -1};

  /// From any two opposite cells.
  static constexpr Box between(BlockPos a, BlockPos b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
            {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}};
  }

  constexpr bool empty() const { return min.x > max.x || min.y > max.y || min.z > max.z; }
  constexpr bool contains(BlockPos p) const {
    return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y && p.z >= min.z &&
           p.z <= max.z;
  }
  constexpr bool contains(const Box& other) const {
    return contains(other.min) && contains(other.max);
  }
  constexpr Box grown(int cells) const {
    const BlockPos margin{cells, cells, cells};
    return empty() ? *this : Box{min - margin, max + margin};
  }
  friend constexpr Box operator+(const Box& box, BlockPos by) {
    return {box.min + by, box.max + by};
  }
  friend constexpr Box operator-(const Box& box, BlockPos by) {
    return {box.min - by, box.max - by};
  }
  /// The cells in both.
  friend constexpr Box operator&(const Box& a, const Box& b) {
    return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y), std::max(a.min.z, b.min.z)},
            {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y), std::min(a.max.z, b.max.z)}};
  }
  /// The smallest box around both.
  friend constexpr Box operator|(const Box& a, const Box& b) {
    if (a.empty() || b.empty()) {
      return a.empty() ? b : a;
    }
    return {between(a.min, b.min).min, between(a.max, b.max).max};
  }
  friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// A whole chunk, measured from its own lowest corner.
inline constexpr Box whole_chunk{{0, 0, 0}, {chunk_size - 1, chunk_size - 1, chunk_size - 1}};
constexpr Box box_of(ChunkPos p) {
  return whole_chunk + origin_of(p);
}

/// Calls `visit(BlockPos)` for each cell, x fastest, then z, then y.
template <class Visit>
constexpr void for_each_cell(const Box& box, Visit visit) {
  for (int y = box.min.y; y <= box.max.y; ++y) {
    for (int z = box.min.z; z <= box.max.z; ++z) {
      for (int x = box.min.x; x <= box.max.x; ++x) {
        visit(BlockPos{x, y, z});
      }
    }
  }
}

/// Calls `visit(ChunkPos)` for each chunk that the box touches.
template <class Visit>
constexpr void for_each_chunk(const Box& box, Visit visit) {
  if (box.empty()) {
    return;
  }
  const ChunkPos low = chunk_of(box.min);
  const ChunkPos high = chunk_of(box.max);
  for_each_cell({{low.x, low.y, low.z}, {high.x, high.y, high.z}}, [&](BlockPos p) {
    visit(ChunkPos{p.x, p.y, p.z});
  });
}

/// "1 -2 3"
std::string to_string(BlockPos p);

}  // namespace terrapin
