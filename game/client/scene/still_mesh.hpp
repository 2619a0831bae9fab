// A volume outside any world, lit under an open sky and meshed.
#pragma once

#include <memory>

#include "terrapin/mesh/draw_list.hpp"
#include "terrapin/voxel/volume.hpp"

namespace terrapin::game {

class StillMesh {
 public:
  explicit StillMesh(std::shared_ptr<MeshSink> sink) : sink_(std::move(sink)) {}
  ~StillMesh() { clear(); }
  StillMesh(const StillMesh&) = delete;
  StillMesh& operator=(const StillMesh&) = delete;

  /// Replaces what it held with the cells of `part`.
  [[nodiscard]] Result<> build(const BlockTable& blocks, const Volume& volume, const Box& part);
  void clear();

  /// From the volume's lowest corner.
  std::vector<DrawItem> items;
  std::vector<Caster> casters;

 private:
  std::shared_ptr<MeshSink> sink_;
};

}  // namespace terrapin::game
