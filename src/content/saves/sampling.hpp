// What a few chunks tell of a whole dimension.
#pragma once

#include "content/saves/far/far_blocks.hpp"
#include "content/saves/surroundings.hpp"

namespace terrapin::saves {

struct Sampling {
  /// From the regions nearest the origin, so that the answer stays as the save grows.
  static Sampling of(const ChunkSource& source, const Content& content, const FarBlocks& far,
                     std::string_view dimension);

  Surroundings surroundings;
  /// A place to stand on explored land, high and dry if any is, facing its middle. Nothing if no
  /// chunk is finished.
  std::optional<SaveStart> landing;
};

}  // namespace terrapin::saves
