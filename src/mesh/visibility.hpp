// Which faces of a chunk its open cells join, and where. A sight line can cross a chunk only inside
// one opening, so a search from the eye through openings finds every chunk that can be seen.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "terrapin/voxel/block_table.hpp"
#include "terrapin/voxel/chunk.hpp"

namespace terrapin {

/// The part of a chunk's face that something touches, as 8 x 8 patches of 4 x 4 cells: bit
/// `u + 8 * v`, on the axes of a Quad. Facing sides of two chunks compare bit for bit.
using Footprint = std::uint64_t;

/// A connected body of cells that are not opaque. The footprints keep a cave apart from the open
/// air above it, though both touch the same faces.
struct Opening {
  std::array<Footprint, face_count> faces{};

  static constexpr Opening everywhere() {
    Opening all;
    all.faces.fill(~Footprint{0});
    return all;
  }
  constexpr Opening& operator|=(const Opening& other) {
    for (int face = 0; face < face_count; ++face) {
      faces[face] |= other.faces[face];
    }
    return *this;
  }
  friend constexpr bool operator==(const Opening&, const Opening&) = default;
};

/// Those that touch two faces or more. Past a dozen, the rest are joined into one.
std::vector<Opening> find_openings(const BlockTable& blocks, const Chunk& chunk,
                                   Simd simd = Simd::best);

/// The opening that holds a cell; it touches nothing if the cell is opaque.
Opening opening_at(const BlockTable& blocks, const Chunk& chunk, LocalPos cell,
                   Simd simd = Simd::best);

/// Where sight can leave a chunk, having come in where `entries` says.
inline Opening look_through(const std::vector<Opening>& openings, const Opening& entries) {
  Opening exits;
  for (const Opening& opening : openings) {
    Footprint shared = 0;
    for (int face = 0; face < face_count; ++face) {
      shared |= opening.faces[face] & entries.faces[face];
    }
    if (shared != 0) {
      exits |= opening;
    }
  }
  return exits;
}

}  // namespace terrapin
