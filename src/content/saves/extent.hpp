#pragma once

#include "content/saves/chunk_source.hpp"

namespace terrapin::saves {

/// Around the finished chunks of the regions that hang together with a cell's. It reads only those
/// at the edges.
Box find_extent(const ChunkSource& source, BlockPos cell);

}  // namespace terrapin::saves
