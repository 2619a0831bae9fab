// The far tiles in memory, and the jobs that make them. They keep their quads, not their cells.
#pragma once

#include "mesh/far_mesher.hpp"
#include "world/streaming/residency.hpp"
#include "world/streaming/task_queue.hpp"

namespace terrapin::streaming {

struct FarTile {
  TilePos pos;
  std::uint64_t incarnation = 0;
  Progress progress;  ///< Of its one layer.
  HeldMesh mesh;
  /// Those that have been looked up.
  std::array<FarTile*, 4> children{};
  /// The last choice of tiles in which each quarter was drawn.
  std::array<std::uint64_t, 4> drawn_in{};
  /// Each quarter's `low_y`, `high_y` and overhang. Every frame reads these, and few need the rest.
  std::array<std::array<std::int16_t, 3>, 4> bounds{};
  std::array<FarQuarter, 4> quarters;

  bool built() const { return progress.built != 0; }
};

class FarTiles;

class FarTask final : public Task {
 public:
  FarTask(const Residency& world, FarTiles& tiles) : world_(world), tiles_(tiles) {}

  void prepare(FarTile& tile);

 private:
  [[nodiscard]] Result<> work() override;
  void finish(bool succeeded) override;

  const Residency& world_;
  FarTiles& tiles_;
  TilePos pos_;
  std::uint64_t incarnation_ = 0;
  bool sink_takes_smooth_ = false;
  FarMesh mesh_;
};

class FarTiles {
 public:
  FarTiles(Residency& world, TaskQueue& queue)
      : world_(world), queue_(queue), tasks_(world, *this) {}

  void reserve(std::size_t count) {
    tiles_.reserve(count, [](FarTile&) {});
  }
  FarTile* find(TilePos pos) { return tiles_.find(pos); }
  FarTile& obtain(TilePos pos);

  /// True if its mesh is current; otherwise starts a job, if there is room for one.
  bool ensure(FarTile& tile);
  /// False if the sink has no room.
  bool install(FarTile& tile, const FarMesh& mesh);
  /// Marks the tiles of every level that show any of these cells, or border on them.
  void invalidate(const Box& changed);
  /// Marks a tile, and the four beside it, which read its summary for their borders.
  void invalidate_around(TilePos pos);

  template <class Test>
  void evict_if(Test test) {
    tiles_.erase_if([&](FarTile& tile) {
      const bool leaving = test(tile.pos);
      if (leaving) {
        world_.meshes.remove(tile.mesh);
        if (FarTile* parent = find(tile.pos.parent())) {
          std::ranges::replace(parent->children, &tile, nullptr);
        }
      }
      return leaving;
    });
  }

 private:
  struct Hash {
    std::size_t operator()(TilePos p) const {
      return mix(mix(p.level + 16 * std::int64_t{p.x}) + p.z);
    }
  };

  Residency& world_;
  TaskQueue& queue_;
  TaskPool<FarTask> tasks_;
  RecyclingMap<TilePos, FarTile, Hash> tiles_;
  std::uint64_t incarnations_ = 0;
};

}  // namespace terrapin::streaming
