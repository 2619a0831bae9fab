#include "terrapin/voxel/chunk_map.hpp"

namespace terrapin {
namespace {

void check(const BlockTable& table, BlockId block) {
  if (block >= table.size()) {
    throw std::invalid_argument("block id " + std::to_string(block) + " is not in this table");
  }
}

}  // namespace

Box ChunkMap::bounds() const {
  Box all;
  for (const auto& [pos, chunk] : chunks) {
    all = all | box_of(pos);
  }
  return all;
}

void ChunkMap::set(BlockPos pos, BlockId block) {
  check(*table_, block);
  chunks[chunk_of(pos)].set(local_of(pos), block);
}

const Chunk* ChunkMap::chunk_at(ChunkPos pos) const {
  const auto found = chunks.find(pos);
  return found != chunks.end() ? &found->second : nullptr;
}

void ChunkMap::write(BlockPos corner, const Volume& volume) {
  for (const BlockId block : volume.cells) {
    check(*table_, block == Volume::untouched ? air : block);
  }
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
