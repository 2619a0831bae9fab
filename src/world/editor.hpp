// Edit transactions: changes blocks, and on commit tells everything that depends on them.
#pragma once

#include <map>

#include "world/residency.hpp"

namespace terrapin::streaming {

class Editor final : private ProcessHost {
 public:
  explicit Editor(Residency& world) : listeners(world.mishap), world_(world) {}

  bool is_open() const { return depth_ > 0; }
  void begin(Cause cause);
  void end();
  Result<std::int64_t> fill(const Box& box, BlockId block);
  Result<std::int64_t> write(BlockPos corner, const Volume& volume);
  Result<> set_entity(BlockPos pos, std::string_view data);
  void step(const Box& area);

  const BlockTable& blocks() const override { return *world_.config.blocks; }
  Box limits() const override { return world_.extent.limits(); }
  Result<> check_loaded(const Box& box) const;

  Listeners<EditListener> listeners;

 private:
  // A chunk's private copies, which no worker has seen and so may be written in place.
  struct Draft {
    std::shared_ptr<const Chunk> before;
    std::shared_ptr<const BlockEntities> entities_before;
    std::shared_ptr<Chunk> blocks;
    std::shared_ptr<PaletteCube> edits;
    std::shared_ptr<BlockEntities> entities;  // null unless they change
    Box changed;
    bool affects_light = false;
  };

  const Chunk* chunk_at(ChunkPos pos) const override { return world_.chunk_at(pos); }
  void set(BlockPos pos, BlockId block) override { set_cell(pos, block); }
  bool is_edited(BlockPos pos) const override;

  BlockEntities& draft_entities(ChunkPos pos);
  void drop_entities(ChunkPos pos, const Box& part, BlockId new_block);
  void store(std::vector<ChunkEdits> edits) const;
  Draft& draft(ChunkPos pos);
  int set_cell(BlockPos pos, BlockId block);
  int fill_chunk(ChunkPos pos, const Box& part, BlockId block);
  int write_chunk(ChunkPos pos, BlockPos corner, const Volume& volume);
  void record_fill(ChunkPos pos, const Box& part, BlockId block);
  void commit(bool from_step);

  Residency& world_;
  int depth_ = 0;
  Cause cause_ = Cause::player;
  std::map<ChunkPos, Draft> drafts_;
};

}  // namespace terrapin::streaming
