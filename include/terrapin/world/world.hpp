// A world: generated, edited, lit and meshed in the background.
//
//   World world({.blocks = blocks, .generator = generator, .store = file});
//   world.load(box);                  // a tool waits for what it needs
//   world.set_viewer({camera});       // a game streams around a viewer,
//   world.hold_area({box});           // and a server around each player
//   world.update();                   // each frame or tick
//
// One thread at a time owns a World and makes every call; it may hand the world to another between
// calls. Workers see immutable snapshots and return plain data. Nothing is global, so worlds can
// live side by side.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>

#include "terrapin/base/jobs.hpp"
#include "terrapin/mesh/camera.hpp"
#include "terrapin/mesh/draw_list.hpp"
#include "terrapin/process/processes.hpp"
#include "terrapin/store/edit_store.hpp"
#include "terrapin/voxel/block_query.hpp"
#include "terrapin/voxel/generator.hpp"
#include "terrapin/voxel/light_value.hpp"
#include "terrapin/world/edit.hpp"

namespace terrapin {

/// The world shares the ownership of each part. Only `blocks` is needed.
struct WorldConfig {
  std::shared_ptr<const BlockTable> blocks{};
  /// Null: the world is your own. It has only the chunks that you `put`, and drops none of them.
  std::shared_ptr<const Generator> generator{};
  std::shared_ptr<EditStore> store{};  ///< Null: edits are kept in memory. Your own world has none.
  std::shared_ptr<JobRunner> jobs{};   ///< Null: a thread pool of its own.
  Simd simd = Simd::best;
  std::shared_ptr<Processes> processes{};  ///< Null: nothing flows, falls or grows.
  Box limits = default_limits;             ///< Of your own world; a generator has its own.

  /// Why no world can be made of it, if none can: such as parts that were made for different tables
  /// or seeds, or a store that another World has.
  [[nodiscard]] Result<> check() const;
};

/// Any number that you like.
using ViewerId = int;
using ListenerId = std::uint64_t;
/// Hears of a chunk just after it is `loaded`, and just before it is `unloaded`. It may read the
/// world, but not change it.
using ChunkListener = std::function<void(ChunkPos, Presence)>;

/// Values beyond their limits count as the limit.
struct Viewer {
  static constexpr double least_metres = 32;
  static constexpr double most_view_metres = 65000;
  static constexpr double most_full_detail_metres = 1024;
  static constexpr double least_cell_pixels = 3;
  static constexpr double most_cell_pixels = 64;

  Camera camera{};
  double view_metres = 16000;
  /// Chunks are kept this far, from the sky down to the ground, and deeper where the eye can see. A
  /// world without a generator shows nothing beyond.
  double full_detail_metres = 256;
  /// Beyond full detail, the widest that a cell may look in a picture 1,080 pixels high with a 70
  /// degree view.
  double far_cell_pixels = 8;
  /// How far around the eye the draw list names casters of shadows.
  double shadow_metres = 0;
  /// Off: all that is in range is meshed, and drawn if it is in the frustum.
  bool cull_hidden = true;
};

enum class Readiness : std::uint8_t {
  blocks,  ///< Can be read and edited.
  lit,     ///< And its light is up to date.
  meshed,  ///< And so are its meshes, which the sink has.
};

/// Land that stays ready for as long as it is held, whatever viewers do.
struct HeldArea {
  /// Over at most 4,096 columns, each of which is then in memory from there up to the ceiling. What
  /// is outside the world is left out.
  Box box{};
  Readiness readiness = Readiness::blocks;
  bool simulated = true;  ///< Whether `step_areas` runs in it.
};
/// None is given out twice, so one that was released is refused.
using AreaId = std::uint64_t;

struct WorldStats {
  std::int64_t chunks = 0;  ///< Resident ones, uniform or not.
  std::int64_t quads = 0;
  std::int64_t mesh_bytes = 0;
  int jobs = 0;     ///< Submitted and not yet taken in.
  int pending = 0;  ///< Parts of views and areas that were not ready at the last update.
  /// How often detail has been lowered because the sink was full, since it or the ranges were set.
  int detail_cuts = 0;
  std::int64_t waking = 0;  ///< Loaded cells that are waiting to flow, fall or grow.
};

/// What the world holds for one chunk, for tools that show its workings.
struct ChunkReport {
  enum class Stage : std::uint8_t { missing, stale, current };

  std::shared_ptr<const PaletteCube> edits{};  ///< BlockId or `unedited`; null if there are none.
  std::uint64_t world_revision = 0;            ///< Rises with each edit transaction.
  std::uint64_t revision =
      0;  ///< The world's after this chunk's last edit; 0 for none since it loaded.
  std::uint64_t incarnation = 0;  ///< Tells this stay in memory from others.
  Stage light = Stage::missing;
  Stage mesh = Stage::missing;
  std::uint32_t quads = 0;
  std::uint32_t mesh_bytes = 0;
};

class World final : public BlockQuery {
 public:
  /// Throws std::invalid_argument unless the configuration passes its `check`.
  explicit World(WorldConfig config);
  /// Waits for its jobs, and removes its meshes from the sink.
  ~World() override;
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  const BlockTable& blocks() const override;
  Box limits() const override;
  const Chunk* chunk_at(ChunkPos pos) const override;
  const Generator& generator() const;
  const EditStore& store() const;

  Cell cell_at(BlockPos pos) const { return BlockCursor(*this).at(pos); }
  /// Nothing until the cell is lit. After an edit it lags until `update` or `load` catches up.
  std::optional<Light> light_at(BlockPos pos) const;
  /// Empty if the cell has none, or is not loaded. These two are valid until the world next
  /// changes.
  std::string_view entity_at(BlockPos pos) const;
  /// Null if it has none.
  const BlockEntities* entities_in(ChunkPos pos) const;
  /// Whether it is loaded, and has ever been written.
  bool has_edits(ChunkPos pos) const;
  /// Null unless some of the column is loaded.
  const GroundMap* ground_at(ColumnPos column) const;
  WorldStats stats() const;
  /// Whether all of the box that is inside the world is. It starts nothing: what no viewer or area
  /// needs stays unready until it is loaded.
  bool is_ready(const Box& box, Readiness readiness = Readiness::lit) const;
  /// Nothing unless it is loaded.
  std::optional<ChunkReport> inspect(ChunkPos pos) const;

  /// It has no author and no step id, unless it is opened inside a transaction. Only its `commit`
  /// tells of a veto.
  [[nodiscard]] Edit edit(Cause cause = Cause::player);
  /// An Edit that is abandoned unless it is committed, and that cannot be opened inside another. It
  /// gets the next step id; or give that of an earlier step, to add to it.
  [[nodiscard]] Edit transaction(EditOrigin origin = {}, Cause cause = Cause::player);
  /// Listeners are called on the owner's thread, and not as the world is destroyed. What they or
  /// the sink throw comes back as the failure of the next `load`, `update` or `settle`.
  ListenerId listen_to_edits(EditListener listener);
  ListenerId listen_to_chunks(ChunkListener listener);
  /// Hears of cells that an undo or `replicate` has changed in the store, and that are not loaded.
  /// It may not use the world.
  ListenerId listen_to_unloaded(std::function<void(const Box&)> listener);
  ListenerId add_veto(EditVeto veto);
  /// For a veto too.
  void stop_listening(ListenerId id);

  /// These never wait: each `update` loads and unloads what has changed, the middles of areas
  /// first. Areas may overlap. Nothing is meshed unless one asks for it.
  [[nodiscard]] Result<AreaId> hold_area(const HeldArea& area);
  [[nodiscard]] Result<> move_area(AreaId id, const Box& box);
  /// It does nothing with one that is not held.
  void release_area(AreaId id);
  bool is_area_ready(AreaId id) const;

  /// `encode_snapshot` of this world's store. Send it to a replica, and then every change that is
  /// heard from now on.
  [[nodiscard]] Result<std::string> snapshot(const Box& region) const;

  // The calls below fail, or do nothing, while an Edit is open or a chunk listener or a veto runs.
  // A worker's failure, such as a damaged save, is returned by the one that takes in its result.

  /// One step of the processes within the chunks that `area` touches. With those loaded, the result
  /// depends on nothing else. It is saved as one edit, and heard as one for each origin. Each call
  /// is a step, so for several players use `step_areas`.
  void step(const Box& area);
  /// One step in all simulated areas. A chunk steps once however many cover it, on the effort of
  /// the smallest; each area has the rules' whole effort.
  void step_areas();

  /// Loads the chunks that the bytes of `encode_changes` touch, and applies them as one edit whose
  /// cause is `remote`, with the origin that they claim. Returns how many cells changed.
  [[nodiscard]] Result<std::int64_t> apply(std::string_view changes);
  /// Follows another world of the same land: takes its changes, or a snapshot, which replaces all
  /// edits in its region. It loads nothing and asks no veto. Listeners hear of the chunks that are
  /// loaded; the edits of the rest are only stored.
  [[nodiscard]] Result<> replicate(std::string_view bytes);
  /// For a store whose summaries come from elsewhere: the far land that shows this one is made
  /// again.
  void notice_summary(TilePos tile);

  /// For a world without a generator: adds or replaces a chunk, and takes one away. What is missing
  /// lets light and sight through as air does, but stops bodies and rays; so put the air too.
  /// `update` lights and meshes them around the viewers, or all of them if there is none.
  [[nodiscard]] Result<> put(ChunkPos pos, Chunk chunk);
  [[nodiscard]] Result<> erase(ChunkPos pos);

  /// Waits until all of the box that is inside the world is ready; it fails if none is inside. What
  /// it loads stays until `trim`, or until `update` or `settle` finds it outside the viewers'
  /// range.
  [[nodiscard]] Result<> load(const Box& box, Readiness readiness = Readiness::lit);
  /// Unloads all that no viewer or area needs. Edits are not lost.
  void trim();

  /// Adds or moves one. Viewers share the chunks and meshes at full detail, but not those of far
  /// land.
  void set_viewer(const Viewer& viewer, ViewerId id = 0);
  void remove_viewer(ViewerId id = 0);
  /// Meshes are made again for the new sink. Without one they are counted and dropped. When it is
  /// full, far detail gives way, and then near.
  void set_mesh_sink(std::shared_ptr<MeshSink> sink);

  /// Takes in finished work and starts more, nearest first, both in bounded amounts. It waits only
  /// for the meshes of edits, and for at most `patience`, so that they can show in this frame.
  [[nodiscard]] Result<> update(std::chrono::microseconds patience = {});
  /// Waits until each viewer's whole view is meshed, and each area is ready.
  [[nodiscard]] Result<> settle();

  /// What a viewer's camera may see; nothing if there is no such viewer. Valid until the next call
  /// that is not const.
  const DrawList& draw_list(ViewerId id = 0);

 private:
  friend streaming::Editor;
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace terrapin
