#pragma once

#include <unordered_map>
#include <vector>

#include "mesh/smooth_mesh.hpp"

namespace terrapin::bench {

/// Keeps the meshes that the renderer would get in ordinary memory, so that they count without a
/// GPU.
class KeptMeshes final : public SmoothMeshSink {
 public:
  std::optional<MeshHandle> add(const PackedMesh& mesh) override {
    meshes_[++last_].assign(mesh.quads.begin(), mesh.quads.end());
    return last_;
  }
  void remove(MeshHandle mesh) override { meshes_.erase(mesh); }

 private:
  std::unordered_map<MeshHandle, std::vector<std::byte>> meshes_;
  MeshHandle last_ = 0;
};

}  // namespace terrapin::bench
