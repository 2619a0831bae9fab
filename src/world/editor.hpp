// Edit transactions: changes blocks, and on commit tells everything that depends on them.
#pragma once

#include <list>
#include <map>

#include "world/residency.hpp"

namespace terrapin::streaming {

class Editor {
 public:
  explicit Editor(Residency& world) : world_(world) {}

  bool is_open() const { return depth_ > 0; }
  void begin(Cause cause);
  void end();
  Result<std::int64_t> fill(const Box& box, BlockId block);

  void listen(EditListener listener) { listeners_.push_back(std::move(listener)); }

 private:
  // A chunk's private copies, which no worker has seen and so may be written in place.
  struct Draft {
    std::shared_ptr<const Chunk> before;
    std::shared_ptr<Chunk> blocks;
    std::shared_ptr<PaletteCube> edits;
    Box changed;
    bool affects_light = false;
  };

  Draft& draft(ChunkPos pos);
  int set_cell(BlockPos pos, BlockId block);
  int fill_chunk(ChunkPos pos, const Box& part, BlockId block);
  void record_fill(ChunkPos pos, const Box& part, BlockId block);
  void commit();

  Residency& world_;
  int depth_ = 0;
  Cause cause_ = Cause::player;
  std::map<ChunkPos, Draft> drafts_;
  std::list<EditListener> listeners_;  // a listener may add another
};

}  // namespace terrapin::streaming
