// The columns in memory, and what has gone stale in them.
#pragma once

#include <memory_resource>
#include "terrapin/base/hash.hpp"
#include "terrapin/world/world.hpp"
#include "world/listeners.hpp"
#include "world/streaming/column.hpp"
#include "world/streaming/mesh_ledger.hpp"
#include "world/streaming/recycling_map.hpp"
#include "world/view/detail.hpp"

namespace terrapin::streaming {

/// Says which column a job was made for. If that stay in memory has ended, its result is dropped;
/// so unloading needs no lock and cancels nothing.
struct Stamp {
  ColumnPos pos;
  std::uint64_t incarnation = 0;
};

class Residency {
 public:
  explicit Residency(WorldConfig world_config);
  ~Residency();
  Residency(const Residency&) = delete;
  Residency& operator=(const Residency&) = delete;

  /// Drops what no area holds and none of `views` is near.
  void trim();
  /// The same for one column, unless it was loaded for its own sake.
  void trim(Column& column);
  /// Enters it among the `unready`, unless it has as good a place already.
  void queue(Column& column, int rank);
  /// For the caller's own world. Null takes the chunk away.
  void give(ChunkPos pos, std::shared_ptr<const Chunk> chunk);

  /// Takes a chunk's waiting work away from the processes, as it would be stored.
  std::vector<std::uint32_t> take_work(ChunkPos pos) const {
    return config.processes->take_work(pos);
  }

  void reserve(const Detail& view);
  Column* find(ColumnPos pos) { return columns_.find(pos); }
  const Column* find(ColumnPos pos) const { return columns_.find(pos); }
  Column* find(const Stamp& stamp);
  /// Adds an empty one if need be. Null outside the world.
  Column* obtain(ColumnPos pos);
  /// Null unless its blocks are resident.
  const Slot* slot(ChunkPos pos) const;
  const Chunk* chunk_at(ChunkPos pos) const {
    const Slot* found = slot(pos);
    return found != nullptr ? found->blocks.get() : nullptr;
  }

  std::string_view entity_at(BlockPos pos) const;
  /// Fails unless the whole box is inside the world and loaded.
  [[nodiscard]] Result<> check_loaded(const Box& box) const;
  /// Fails if the box, which is inside the world, has too many chunks to be in memory at once.
  [[nodiscard]] static Result<> check_size(const Box& box);

  template <class Test>
  void evict_if(Test test) {
    columns_.erase_if([&](Column& column) {
      const bool leaving = test(column);
      if (leaving) {
        vacate(column);
      }
      return leaving;
    });
  }
  template <class Visit>
  void for_each(Visit visit) {
    columns_.for_each(visit);
  }

  void drop_mesh(Column& column, int layer);
  void drop_meshes(Column& column);
  /// Finds the sky heights again from the resident chunks; returns the cells whose sky changed.
  Box resurvey_sky(Column& column, std::shared_ptr<SkyHeights> memory) const;
  /// The same, when only these cells of the column have changed.
  Box resurvey_sky(Column& column, const Box& edited) const;

  /// These take the cells whose blocks, sky or light changed, and mark all that depends on them.
  void invalidate_light(const Box& changed);
  void invalidate_meshes(const Box& changed);

  const bool is_callers;
  const WorldConfig config;  ///< With every part there.
  const Extent extent;
  OwnerCheck owner;
  CaughtError caught{owner};
  MeshLedger meshes{caught};
  std::int64_t chunk_count = 0;
  std::uint64_t revision = 1;        ///< Counts edit transactions.
  std::uint64_t choices = 0;         ///< Counts the times that any view has chosen its tiles.
  const void* sighted_by = nullptr;  ///< The view that the columns' sight was last traced for.
  std::uint64_t updates = 0;
  bool has_light = false;  ///< Until some is asked for, an edit has nothing to make stale.
  std::vector<Detail> views;
  std::pmr::unsynchronized_pool_resource
      unready_memory;  ///< So that a moving area allocates nothing.
  std::pmr::multimap<int, Stamp> unready{
      &unready_memory};  ///< Columns that may lack what areas want, by rank.
  Listeners<ChunkListener> listeners{caught};

 private:
  struct Hash {
    std::size_t operator()(ColumnPos p) const {
      return mix(std::uint64_t{static_cast<std::uint32_t>(p.x)} << 32 ^
                 static_cast<std::uint32_t>(p.z));
    }
  };

  int find_shade(const Column& column, BlockPos from) const;
  bool shed(Column& column);
  void furnish(Column& column) const;
  void put_work_away(ChunkPos pos) const;
  void vacate(Column& column);

  const std::shared_ptr<const Chunk> empty_ = std::make_shared<const Chunk>();
  const std::shared_ptr<const GroundMap> no_ground_;

  RecyclingMap<ColumnPos, Column, Hash> columns_;
  std::uint64_t incarnations_ = 0;
};

}  // namespace terrapin::streaming
