#pragma once

#include <unordered_map>
#include <vector>

#include "terrapin/mesh/draw_list.hpp"

namespace terrapin::bench {

/// Keeps the meshes that the renderer would get in ordinary memory, so that they count without a
/// GPU.
class KeptMeshes final : public MeshSink {
 public:
  std::optional<MeshHandle> add(const PackedMesh& mesh) override {
    meshes_[++last_].assign(mesh.quads.begin(), mesh.quads.end());
    return last_;
  }
  void remove(MeshHandle mesh) override { meshes_.erase(mesh); }
  bool takes_smooth_land() const override { return true; }

 private:
  std::unordered_map<MeshHandle, std::vector<std::byte>> meshes_;
  MeshHandle last_ = 0;
};

}  // namespace terrapin::bench
