// How a process reads the world: it counts its effort, and notes when it lacks a cell.
#pragma once

#include <utility>

#include "process/rulebook.hpp"
#include "terrapin/process/processes.hpp"

namespace terrapin::process {

inline constexpr BlockPos above{0, 1, 0};
inline constexpr BlockPos below{0, -1, 0};

class Probe {
 public:
  Probe(const Rulebook& rulebook, ProcessHost& world, const Box& area)
      : book(rulebook), host(world), limits(world.limits()), area_(area) {}

  /// The wall, if it is outside the world or missing.
  BlockId at(BlockPos pos) {
    ++effort;
    if (!limits.contains(pos)) {
      return book.wall();
    }
    Cached& cached = entry_for(chunk_of(pos));
    if (cached.chunk == nullptr || cached.pos != chunk_of(pos)) {
      cached = {chunk_of(pos), area_.contains(pos) ? host.chunk_at(chunk_of(pos)) : nullptr};
    }
    missed |= cached.chunk == nullptr;
    return cached.chunk != nullptr ? cached.chunk->get(local_of(pos)) : book.wall();
  }
  const Nature& operator[](BlockPos pos) { return book.natures[at(pos)]; }

  void set(BlockPos pos, BlockId block) {
    host.set(pos, block);
    entry_for(chunk_of(pos)) = {};
  }

  const Rulebook& book;
  ProcessHost& host;
  const Box limits;
  int effort = 0;
  bool missed = false;  ///< What was decided since this was cleared must wait.

 private:
  struct Cached {
    ChunkPos pos;
    const Chunk* chunk = nullptr;
  };

  Cached& entry_for(ChunkPos pos) {
    return cache_[(pos.x & 1) + 2 * (pos.y & 1) + 4 * (pos.z & 1)];
  }

  Box area_;  // whole chunks
  std::array<Cached, 8> cache_;
};

}  // namespace terrapin::process
