#pragma once

#include <memory>
#include <optional>
#include <span>

#include "world/caught_error.hpp"
#include "world/streaming/column.hpp"

namespace terrapin::streaming {

/// Passes meshes to the sink, if there is one, and keeps count.
struct MeshLedger {
  /// Nothing if the sink has no room.
  template <class PackedQuad>
  std::optional<HeldMesh> add(std::span<const PackedQuad> packed, BlockPos origin, int level) {
    if (packed.empty()) {
      return HeldMesh{};
    }
    MeshHandle handle{};
    bool is_taken = !sink;
    if (sink) {
      caught.guard("the mesh sink", [&] {
        const std::optional<MeshHandle> given = sink->add({std::as_bytes(packed), origin, level});
        handle = given.value_or(handle);
        is_taken = given.has_value();
        refused |= !is_taken;
      });
    }
    if (!is_taken) {
      return std::nullopt;
    }
    const HeldMesh mesh{handle, static_cast<std::uint32_t>(packed.size()),
                        static_cast<std::uint32_t>(packed.size_bytes())};
    quads += mesh.quads;
    bytes += mesh.bytes;
    bytes_ever += mesh.bytes;
    return mesh;
  }

  void remove(HeldMesh& mesh) {
    if (sink && mesh.quads > 0) {
      caught.guard("the mesh sink", [&] { sink->remove(mesh.handle); });
    }
    quads -= mesh.quads;
    bytes -= mesh.bytes;
    mesh = {};
  }

  CaughtError& caught;
  std::shared_ptr<MeshSink> sink;
  bool takes_smooth_land = false;  ///< As the sink said when it came.
  std::int64_t quads = 0;
  std::int64_t bytes = 0;
  std::int64_t bytes_ever = 0;
  bool refused = false;  ///< Set until someone makes room.
};

}  // namespace terrapin::streaming
