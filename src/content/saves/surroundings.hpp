// What lies where a save was never explored: a sea that the land runs down to, a plain, solid rock
// or a void. Plain values.
#pragma once

#include "content/saves/chunk_source.hpp"

namespace terrapin::saves {

/// The little that is known of a chunk without its cells.
struct ChunkOutline {
  bool is_explored = false;
  std::uint8_t biome = 0;
  BlockId top = air;  ///< Of the ground in its middle; air if it has none.
  /// The ground's height. Bit 0 of the index chooses the east, and bit 1 the south.
  std::array<std::int16_t, 4> corners{};
};

/// At one height of a site that has neither beds nor a crown.
BlockId block_of_site(const FarSite& site, int y);

struct Surroundings {
  FarSite open;  ///< Away from any shore.
  bool has_shores = false;
  BlockId sand = air;  ///< These two are for shores.
  BlockId soil = air;
  /// Below this, what has a few metres of cover cannot be seen from afar.
  int open_above_y = 0;
};

/// The ground of one unexplored chunk.
class Shore {
 public:
  static constexpr int reach_chunks = 4;
  static constexpr int reach_metres = reach_chunks * side;

  /// It borrows the surroundings.
  Shore(const Surroundings& surroundings, ChunkPlace place,
        const std::function<ChunkOutline(ChunkPlace)>& outline_of);

  FarSite site_at(int x, int z) const;

 private:
  struct Land {
    BlockPos origin;
    ChunkOutline outline;
  };

  std::optional<float> edge_height_at(int x, int z) const;
  BlockId turf_at(int x, int z) const;

  const Surroundings& surroundings_;
  std::vector<Land> near_;
};

}  // namespace terrapin::saves
