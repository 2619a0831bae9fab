// A client cannot make the land of another game's save. It has only the open land around that, from
// afar, and is sent all else as edits.
#pragma once

#include "terrapin/voxel/generator.hpp"

namespace terrapin::game::wire {

/// The overworld's, around its spawn. Beyond that it is temperate.
struct ClimateMap {
  static constexpr int across = 64;
  static constexpr int cell_metres = 256;
  static constexpr std::size_t size = std::size_t{2} * across * across;

  static ClimateMap sample(const Generator& land, BlockPos middle);

  BlockPos corner;
  std::string bytes;  ///< Each cell's warmth and moisture, x fastest.
};

struct OpenLand {
  /// As it is at the end of the world.
  static OpenLand of(const Generator& land);

  Box limits;
  FarSite site;  ///< Without a crown or beds.
};

/// Its chunks are air.
std::shared_ptr<const Generator> make_open_land(const OpenLand& land, ClimateMap climate = {});

}  // namespace terrapin::game::wire
