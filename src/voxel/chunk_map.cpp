#include "terrapin/voxel/chunk_map.hpp"

namespace terrapin {

const Chunk* ChunkMap::chunk_at(ChunkPos pos) const {
  const auto found = chunks.find(pos);
  return found != chunks.end() ? &found->second : nullptr;
}

void ChunkMap::write(BlockPos corner, const Volume& volume) {
  const Box box = volume.box() + corner;
  for_each_chunk(box, [&](ChunkPos pos) {
    DenseCells cells;
    chunks[pos].read(cells);
    for_each_cell(box & box_of(pos), [&](BlockPos p) {
      BlockId& cell = cells[local_of(p).index()];
      cell = volume[p - corner] == Volume::untouched ? cell : volume[p - corner];
    });
    chunks[pos] = Chunk(cells);
  });
}

}  // namespace terrapin
