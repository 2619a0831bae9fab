// Trees and boulders. Each square of a grid holds at most one, chosen by hash, so every chunk that
// it touches finds it alone and draws its own part.
#pragma once

#include <cstdint>
#include <vector>

#include "gen/terrain.hpp"

namespace terrapin::gen {

struct Feature {
  enum class Kind : std::uint8_t { broadleaf, conifer, boulder };

  Kind kind = Kind::boulder;
  BlockPos foot;  ///< The cell above the ground that it stands on.
  int height = 0;
  int radius = 0;
  std::uint64_t seed = 0;

  Box bounds() const {
    return {foot - BlockPos{radius, 2, radius}, foot + BlockPos{radius, height, radius}};
  }
};

/// Those that may touch an area, in an order that all areas agree on. Its y is ignored.
std::vector<Feature> find_features(std::uint64_t seed, const Terrain& terrain, const Box& area);

/// Its block at an offset from its foot, or air.
BlockId feature_block(const Feature& feature, const Roles& roles, BlockPos offset);
/// Air for a boulder.
BlockId trunk_of(const Feature& feature, const Roles& roles);

/// Adds the crowns to sites of a grid, whose ground is given.
void add_far_features(std::uint64_t seed, const Terrain& terrain, const Roles& roles,
                      const FarGrid& grid, std::span<const Site> ground, std::span<FarSite> sites);

/// Draws the part of a feature that lies in a chunk.
void draw_feature(const Feature& feature, const Roles& roles, ChunkPos chunk, DenseCells& cells);

}  // namespace terrapin::gen
