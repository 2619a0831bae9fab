// The chunks that the open transaction has written. Each has private copies, which no worker has
// seen and so may be written in place, and what it held before.
#pragma once

#include <map>

#include "world/edits/entity_copies.hpp"
#include "world/streaming/residency.hpp"

namespace terrapin::streaming {

class Drafts {
 public:
  struct Draft {
    std::shared_ptr<const Chunk> blocks_before;
    std::shared_ptr<const PaletteCube> edits_before;
    std::shared_ptr<const BlockEntities> entities_before;
    std::shared_ptr<Chunk> blocks;
    std::shared_ptr<PaletteCube> edits;
    std::shared_ptr<BlockEntities> entities;                 // null unless they change
    std::shared_ptr<const std::vector<std::uint32_t>> work;  // null unless it is replaced
    std::uint64_t revision_before = 0;
    Box changed;
    Box written;  // holds each cell whose edit may have changed, though its block has not
    bool affects_light = false;
  };

  explicit Drafts(Residency& world) : world_(world) {}

  bool empty() const { return drafts_.empty(); }
  const std::map<ChunkPos, Draft>& all() const { return drafts_; }

  // These take loaded cells and ids of the table. They return how many cells changed.
  int set_cell(BlockPos pos, BlockId block);
  std::int64_t fill(const Box& box, BlockId block);
  std::int64_t write(BlockPos corner, const Volume& volume);
  /// As `encode_changes` gives it: an empty entity has gone.
  int apply(const ChunkEdits& change);
  void set_entity(BlockPos pos, std::string_view data);
  /// Gives a chunk these blocks, and those of its edits, entities and stored work that are not
  /// null. Nothing differs outside `within`.
  void replace(Chunk blocks, const ChunkEdits& edits, const Box& within);

  /// In order of chunk.
  std::vector<ChunkChange> changes(EditOrigin origin) const;
  /// Makes the world read as it did before, and as it will.
  void hide();
  void show();
  void discard();
  /// Marks the light and meshes that are now stale, and gives what the store needs.
  std::vector<ChunkEdits> keep();

 private:
  const BlockTable& blocks() const { return *world_.config.blocks; }
  Slot& slot_of(ChunkPos pos);
  Draft& draft(ChunkPos pos);
  BlockEntities& draft_entities(ChunkPos pos);
  void adopt_entities(ChunkPos pos, const Box& part);
  void drop_entities(ChunkPos pos, const Box& part, BlockId new_block);
  int fill_chunk(ChunkPos pos, const Box& part, BlockId block);
  void record_fill(ChunkPos pos, const Box& part, BlockId block);
  template <class BlockAt>
  int write_chunk(ChunkPos pos, const Box& part, BlockAt block_at);

  Residency& world_;
  std::map<ChunkPos, Draft> drafts_;
  EntityCopies entity_copies_;
};

}  // namespace terrapin::streaming
