// What the world keeps of one column of chunks. A column is resident from its `floor` up to the
// world's ceiling, so every roof over a resident chunk is resident too.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <limits>
#include <map>
#include "light/relight.hpp"
#include "mesh/visibility.hpp"
#include "terrapin/mesh/draw_list.hpp"
#include "terrapin/store/edit_summary.hpp"
#include "terrapin/voxel/generator.hpp"

namespace terrapin::streaming {

/// One bit for each chunk of a column; layer 0 is the world's lowest.
using LayerMask = std::uint64_t;

constexpr LayerMask layer_bit(int layer) {
  return LayerMask{1} << layer;
}
constexpr LayerMask layers_below(int end) {
  return end >= max_layers ? ~LayerMask{0} : layer_bit(end > 0 ? end : 0) - 1;
}
constexpr bool has_layer(LayerMask layers, int layer) {
  return (layers >> layer & 1) != 0;
}

template <class Visit>
void for_each_layer(LayerMask layers, Visit visit) {
  for (; layers != 0; layers &= layers - 1) {
    visit(std::countr_zero(layers));
  }
}

/// The world's extent, in columns and layers.
class Extent {
 public:
  explicit Extent(const Box& limits)
      : limits_(limits), low_(chunk_of(limits.min)), high_(chunk_of(limits.max)) {}

  const Box& limits() const { return limits_; }
  bool contains(ColumnPos p) const {
    return p.x >= low_.x && p.x <= high_.x && p.z >= low_.z && p.z <= high_.z;
  }
  int layer_count() const { return high_.y - low_.y + 1; }
  /// May lie outside the world.
  int layer_of(ChunkPos p) const { return p.y - low_.y; }
  int layer_at(int y) const { return (y >> chunk_shift) - low_.y; }
  ChunkPos chunk(ColumnPos column, int layer) const { return {column.x, low_.y + layer, column.z}; }
  int bottom_y(int layer) const { return (low_.y + layer) * chunk_size; }

  /// Those from `first` to `last` that exist.
  LayerMask layers(int first, int last = max_layers) const {
    return layers_below(std::min(last + 1, layer_count())) & ~layers_below(first);
  }
  /// With the ones just above and below.
  LayerMask grown(LayerMask mask) const { return (mask | mask << 1 | mask >> 1) & layers(0); }

 private:
  Box limits_;
  ChunkPos low_;
  ChunkPos high_;
};

/// How far one derived thing, light or mesh, has got in a column. One job runs at a time, so
/// results arrive in order. A change marks its layers stale even while their job runs: that result
/// then stands in, being newer than the last, and the layers are done again.
struct Progress {
  LayerMask built = 0;
  LayerMask stale = 0;
  LayerMask running = 0;

  LayerMask current() const { return built & ~stale & ~running; }
  void invalidate(LayerMask layers) { stale |= layers & (built | running); }
  void start(LayerMask layers) {
    running = layers;
    stale &= ~layers;
  }
  void finish() {
    built |= running;
    running = 0;
  }
  void abandon() {
    stale |= running & built;
    running = 0;
  }
};

/// A mesh that the sink holds.
struct HeldMesh {
  MeshHandle handle = 0;
  std::uint32_t quads = 0;
  std::uint32_t bytes = 0;
};

struct MeshedChunk {
  HeldMesh mesh;
  QuadGroups groups;
  std::vector<Opening> openings;
};

/// Whatever a worker may see is immutable and shared; an edit replaces it.
struct Slot {
  std::shared_ptr<const Chunk> blocks;
  std::shared_ptr<const PaletteCube> edits;       ///< Null if there are none.
  std::shared_ptr<const BlockEntities> entities;  ///< Likewise.
  std::shared_ptr<const LightField> light;
  std::uint64_t revision = 0;           ///< The world's, after its last edit.
  Box stale_light;                      ///< From the chunk's corner.
  std::unique_ptr<MeshedChunk> meshed;  ///< Null if there is nothing to draw or to hide behind.
};

/// What an area wants of a column. One that wants nothing still keeps it in memory.
struct Want {
  int floor = max_layers;  ///< Blocks, from this layer up.
  LayerMask light = 0;
  LayerMask mesh = 0;

  friend Want operator|(const Want& a, const Want& b) {
    return {std::min(a.floor, b.floor), a.light | b.light, a.mesh | b.mesh};
  }
  friend bool operator==(const Want&, const Want&) = default;
};

struct ColumnState {
  static constexpr int not_queued = std::numeric_limits<int>::max();

  ColumnPos pos;
  /// Tells this stay in memory from others of the same column.
  std::uint64_t incarnation = 0;

  int floor = max_layers;  ///< The lowest resident layer.
  bool generating = false;
  /// What was stored here after that job may have read the store, by y; and whether some of it took
  /// edits away, so that the job must be done again.
  std::map<int, ChunkEdits> late_edits;
  bool is_overtaken = false;
  std::uint64_t retry_at = 0;  ///< After that job failed: the update from which to try again.
  std::shared_ptr<const GroundMap> ground;
  int surface_floor = 0;  ///< The layer of its lowest ground.
  std::shared_ptr<const SkyHeights> sky;

  Progress light;
  Progress mesh;
  /// The world's revision when a stale mesh began to wait for light; 0 if it is not waiting.
  std::uint64_t waiting_since = 0;
  std::uint64_t drawn_in = 0;  ///< The last choice of tiles that had it at full detail.
  LayerMask has_quads = 0;
  LayerMask given =
      0;  ///< In the caller's own world, the rest are air that only light and meshes see.
  LayerMask clear = 0;    ///< Meshed, and found to hold nothing visible.
  LayerMask sighted = 0;  ///< A sight line from the viewer may reach these.

  Want wanted;                   ///< All its wants together.
  int queued_rank = not_queued;  ///< Its best place among the columns that areas wait for.
  bool was_loaded = false;       ///< By `load`, so only trimming drops it.
};

struct Column : ColumnState {
  static constexpr int index(int dx, int dz) { return (dx + 1) + 3 * (dz + 1); }

  std::array<Column*, 9> around{};  ///< Itself in the middle; null where there is none.
  std::vector<Slot> slots;
  std::vector<Want> wants;     ///< One for each area that holds it.
  std::vector<Opening> exits;  ///< Where sight lines leave each layer.

  bool resident() const { return ground != nullptr; }
};

}  // namespace terrapin::streaming
