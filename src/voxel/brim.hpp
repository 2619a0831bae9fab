#pragma once

#include "terrapin/voxel/block_table.hpp"

namespace terrapin {

/// A liquid fills its cell if there is more of it above, or if it is a source under a roof.
inline bool is_brimful(const BlockTable& blocks, BlockId liquid, BlockId above) {
  return above >= blocks.first_opaque()
             ? !blocks.traits(liquid).liquid.flowing
             : blocks.default_of(blocks.liquid_in(above)) == blocks.default_of(liquid);
}

}  // namespace terrapin
