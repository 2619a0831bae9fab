#include "terrapin/voxel/chunk_map.hpp"
#include "voxel/checks.hpp"

namespace terrapin {

Box ChunkMap::bounds() const {
  Box all;
  for (const auto& [pos, chunk] : chunks) {
    all = all | box_of(pos);
  }
  return all;
}

void ChunkMap::set(BlockPos pos, BlockId block) {
  if (block >= table_->size()) {
    throw std::invalid_argument(unknown_id(block).message);
  }
  chunks[chunk_of(pos)].set(local_of(pos), block);
}

const Chunk* ChunkMap::chunk_at(ChunkPos pos) const {
  const auto found = chunks.find(pos);
  return found != chunks.end() ? &found->second : nullptr;
}

void ChunkMap::write(BlockPos corner, const Volume& volume) {
  require_sound(volume, table_->size());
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
