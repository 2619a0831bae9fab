// What makes the land. A generator is a pure function of its seed and a position: the same blocks
// on every machine, in any order, however a column is cut into calls. Workers call it concurrently.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "terrapin/voxel/chunk.hpp"

namespace terrapin {

/// With the edits, all that a world is.
struct WorldRecipe {
  std::uint64_t seed = 0;
  std::string generator = "overworld";
  int version = 1;  ///< Of the generator. A changed terrain is a new version.

  friend bool operator==(const WorldRecipe&, const WorldRecipe&) = default;
};

/// A world is at most this many chunks high.
inline constexpr int max_layers = 64;

inline constexpr Box default_limits{{-max_coordinate, -256, -max_coordinate},
                                    {max_coordinate, 767, max_coordinate}};

/// The untouched ground of a column, by `x + 32 * z`.
struct GroundMap {
  std::array<std::int16_t, chunk_area> height{};  ///< The y of the top cell, before caves are cut.
  std::array<std::uint8_t, chunk_area> biome{};
};

class Generator {
 public:
  virtual ~Generator() = default;

  /// Every cell of the world. Its floor and ceiling lie on chunk borders, within y = +-16,384.
  virtual Box limits() const { return default_limits; }

  /// Fills `stack`, which comes as air, with the chunk at `bottom` and those above it. They come
  /// together because they share their heights, trees and so on.
  virtual void generate(ChunkPos bottom, std::span<Chunk> stack) const = 0;

  /// Cheap next to `generate`. It tells streaming how deep to start, and games where to spawn.
  virtual GroundMap ground(ColumnPos column) const = 0;

  virtual std::string_view biome_name(std::uint8_t /*biome*/) const { return "plains"; }
};

}  // namespace terrapin
