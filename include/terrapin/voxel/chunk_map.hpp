// The plainest storage that the mesher, light, rays, bodies and the pathfinder can work on, for
// when a World is more than you need. A plain value: many threads may read one that nobody writes.
#pragma once

#include <map>

#include "terrapin/voxel/generator.hpp"
#include "terrapin/voxel/volume.hpp"

namespace terrapin {

class ChunkMap final : public BlockQuery {
 public:
  /// The table must outlive it.
  explicit ChunkMap(const BlockTable& table, const Box& world_limits = default_limits)
      : table_(&table), limits_(world_limits) {}

  const BlockTable& blocks() const override { return *table_; }
  Box limits() const override { return limits_; }
  const Chunk* chunk_at(ChunkPos pos) const override;

  /// Of its chunks.
  Box bounds() const;

  /// These two add the chunks that they touch, as air. They throw std::invalid_argument for an id
  /// that is not in the table, or a volume whose size and cells disagree.
  void set(BlockPos pos, BlockId block);
  void write(BlockPos corner, const Volume& volume);

  std::map<ChunkPos, Chunk> chunks{};

 private:
  const BlockTable* table_;
  Box limits_;
};

}  // namespace terrapin
