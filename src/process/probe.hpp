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
  /// It reads only within `areas`, which are whole chunks. `likeliest` is one of them.
  Probe(const Rulebook& rulebook, ProcessHost& world, const Box& likeliest,
        std::span<const Box> areas = {})
      : book(rulebook), host(world), limits(world.limits()), likeliest_(likeliest), areas_(areas) {}

  /// The wall, if it is outside the world or missing.
  BlockId at(BlockPos pos) {
    ++effort;
    if (!limits.contains(pos)) {
      return book.wall();
    }
    Cached& cached = entry_for(chunk_of(pos));
    if (!cached.is_known || cached.pos != chunk_of(pos)) {
      cached = look_up(pos);
    }
    missed |= cached.chunk == nullptr;
    return cached.chunk != nullptr ? cached.chunk->get(local_of(pos)) : book.wall();
  }
  const BlockRules& operator[](BlockPos pos) { return book.by_block[at(pos)]; }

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
    bool is_known = false;
  };

  Cached look_up(BlockPos pos) const {
    const bool is_covered =
        likeliest_.contains(pos) ||
        std::ranges::any_of(areas_, [&](const Box& area) { return area.contains(pos); });
    return {chunk_of(pos), is_covered ? host.chunk_at(chunk_of(pos)) : nullptr, true};
  }

  Cached& entry_for(ChunkPos pos) {
    return cache_[(pos.x & 1) + 2 * (pos.y & 1) + 4 * (pos.z & 1)];
  }

  Box likeliest_;
  std::span<const Box> areas_;
  std::array<Cached, 8> cache_;
};

}  // namespace terrapin::process
