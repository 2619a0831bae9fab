// Land at a distance: wide cells that keep their heights to the metre, and their 8-byte quads. Any
// thread may call.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "terrapin/mesh/quad.hpp"
#include "terrapin/voxel/tile.hpp"

namespace terrapin {

/// Metres `bottom` to `top` of one cell, both included.
struct FarRun {
  std::int16_t bottom = 0;
  std::int16_t top = 0;
  BlockId block = air;
  /// Its faces are as they are drawn, not steps that stand for a slope: it was built or dug.
  bool exact = false;
};

/// A tile's cells, and one more all round.
struct FarLand {
  static constexpr int size = chunk_size + 2;
  /// Each of -1..32.
  static constexpr int index(int x, int z) { return (x + 1) + size * (z + 1); }

  /// From the bottom up, without air.
  std::span<const FarRun> at(int cell) const {
    return std::span(runs).subspan(starts[cell], starts[cell + 1] - starts[cell]);
  }

  int level = 0;
  int floor_y = 0;  ///< The world's lowest, which quads are measured from.
  std::vector<FarRun> runs{};
  std::array<std::uint32_t, size * size + 1> starts{};
  /// The y of the generated ground, which gives the slopes.
  std::array<std::int16_t, size * size> relief{};
};

struct FarQuad {
  /// From the lowest bit: x and z of the first cell and the length along u less one, in cells, five
  /// bits each; the Face in three; the lowest y over `floor_y` in eleven; sky light / 2 in three.
  std::uint32_t place = 0;
  /// The BlockId in fifteen bits; FarRun::exact in one; the length along v less one in eight, which
  /// is in metres on a side and in cells otherwise; the ground's slope along x and z in four each,
  /// as q + 8, for a rise of q * |q| / 16.
  std::uint32_t look = 0;

  constexpr int x() const { return static_cast<int>(place & 31); }
  constexpr int z() const { return static_cast<int>(place >> 5 & 31); }
  constexpr int width() const { return static_cast<int>(place >> 10 & 31) + 1; }
  constexpr Face face() const { return all_faces[place >> 15 & 7]; }
  constexpr int y() const { return static_cast<int>(place >> 18 & 2047); }
  constexpr BlockId block() const { return look & 0x7FFF; }
  constexpr int height() const { return static_cast<int>(look >> 16 & 255) + 1; }
  constexpr int sky() const { return place >> 29 == 0 ? 0 : static_cast<int>(place >> 29) * 2 + 1; }
};
static_assert(sizeof(FarQuad) == 8);

}  // namespace terrapin
