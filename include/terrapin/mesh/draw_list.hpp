// How meshes get from a world to a renderer. The world hands each to a MeshSink once, and then
// names those to draw in a DrawList each frame. Both happen on the thread that owns the world.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "terrapin/mesh/quad.hpp"
#include "terrapin/voxel/tile.hpp"

namespace terrapin {

/// Means what the sink that gave it likes.
using MeshHandle = std::uint64_t;

/// A mesh as it is handed over. It borrows its quads. triangles.hpp unpacks it.
struct PackedMesh {
  static PackedMesh of(const ChunkMesh& mesh, ChunkPos pos) {
    return {std::as_bytes(std::span(mesh.quads)), origin_of(pos)};
  }

  std::span<const std::byte> quads{};  ///< Of type Quad at level 0, and FarQuad above.
  BlockPos origin{};
  int level = 0;
};

class MeshSink {
 public:
  virtual ~MeshSink() = default;

  /// Copies it. Nothing if there is no room for it.
  virtual std::optional<MeshHandle> add(const PackedMesh& mesh) = 0;
  /// No later draw list names it.
  virtual void remove(MeshHandle mesh) = 0;

  /// Whether far meshes may hold a smooth surface and trees, in a layout that only the engine's
  /// renderer knows. Say so if you hand them on to its sink.
  virtual bool takes_smooth_land() const { return false; }
};

struct DrawItem {
  MeshHandle mesh = 0;
  BlockPos origin{};
  std::uint8_t level = 0;
  /// Bit `index_of(face)` is set if quads of that face may be turned to the camera.
  std::uint8_t facings = 0;
  QuadGroups groups{};  ///< What to draw: all of a chunk's mesh, and only some of a far one.
};

/// How far the engine's renderer has use for casters.
inline constexpr double shadow_reach_metres = 4800;

/// A mesh that may shadow what is seen, wherever the light is.
struct Caster {
  MeshHandle mesh = 0;
  const QuadGroups* groups = nullptr;  ///< Valid as long as its list.
  BlockPos origin{};
  std::uint8_t level = 0;
  Box cells{};  ///< It lies within these.
};

struct DrawList {
  std::vector<Caster> casters{};           ///< Out to Viewer::shadow_metres.
  std::vector<DrawItem> items{};           ///< Nearest first.
  std::array<int, max_level + 1> drawn{};  ///< Chunks, then quarter tiles of each level.
  int outside_frustum = 0;                 ///< Meshes left out, by reason.
  int out_of_sight = 0;
};

}  // namespace terrapin
