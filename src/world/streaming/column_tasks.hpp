// The three stages of a column: blocks, light, meshes. `prepare` takes a snapshot on the owner.
#pragma once

#include <vector>

#include "terrapin/mesh/mesher.hpp"
#include "world/streaming/residency.hpp"
#include "world/streaming/task_queue.hpp"

namespace terrapin::streaming {

/// Shares some layers of the blocks or light of 3 x 3 columns.
class CubeSnapshot {
 public:
  using Cube = std::shared_ptr<const PaletteCube>;

  explicit CubeSnapshot(const Extent& extent) : cubes_(9 * (extent.layer_count() + 2)) {}

  void take(const Column& middle, LayerMask layers, Cube Slot::*cube) {
    layers_ = layers;
    for (int i = 0; i < 9; ++i) {
      if (const Column* column = middle.around[i]) {
        for_each_layer(
            layers, [&](int layer) { cubes_[9 * (layer + 1) + i] = column->slots[layer].*cube; });
      }
    }
  }
  void release() {
    for_each_layer(layers_, [&](int layer) { std::fill_n(&cubes_[9 * (layer + 1)], 9, nullptr); });
  }

  Neighbourhood around(int layer) const {
    Neighbourhood found;
    for (std::size_t i = 0; i < found.cubes.size(); ++i) {
      found.cubes[i] = cubes_[9 * layer + i].get();
    }
    return found;
  }

 private:
  std::vector<Cube> cubes_;  // with an empty layer at each end
  LayerMask layers_ = 0;
};

/// `count` chunks from `bottom` up. Fails if the generator gives an id that the table lacks.
[[nodiscard]] Result<std::vector<Chunk>> generate_stack(
    const WorldConfig& config, ChunkPos bottom, int count,
    std::vector<PlacedEntity>* entities = nullptr);
/// Writes the cells that are edited over a cube of blocks, or of older edits.
void lay_edits(const PaletteCube& edits, PaletteCube& cube, Simd simd);

/// Generates chunks below a column's floor, and lays the stored edits over them.
class GenerateTask final : public Task {
 public:
  explicit GenerateTask(Residency& world) : world_(world) {}

  /// Down to `floor`. With `to_surface`, a new column also goes as deep as meshing its ground
  /// needs.
  void prepare(Column& column, int floor, bool to_surface);

 private:
  [[nodiscard]] Result<> work() override;
  void finish(bool succeeded) override;
  void add_land_entities(std::span<const PlacedEntity> entities);
  void survey_sky();
  void lay_late_edits(const std::map<int, ChunkEdits>& late);
  void install(Column& column);

  Residency& world_;
  Stamp stamp_;
  int floor_ = 0;
  int end_ = 0;
  bool to_surface_ = false;
  std::vector<Slot> slots_;          // from `floor_` up
  std::shared_ptr<SkyHeights> sky_;  // of `slots_` alone
  std::vector<ChunkEdits> with_work_;
  // For a new column only:
  std::shared_ptr<const GroundMap> ground_;
  int surface_floor_ = 0;
};

class LightTask final : public Task {
 public:
  explicit LightTask(Residency& world)
      : world_(world), blocks_(world.extent), layers_(world.extent.layer_count()) {}

  void prepare(Column& column, LayerMask layers);

 private:
  struct Layer {
    std::shared_ptr<const LightField> light;  // the old, then the new
    Box part;
    Box changed;
  };

  [[nodiscard]] Result<> work() override;
  void finish(bool succeeded) override;

  Residency& world_;
  Stamp stamp_;
  LayerMask mask_ = 0;
  CubeSnapshot blocks_;
  std::array<std::shared_ptr<const SkyHeights>, 9> sky_;
  std::vector<Layer> layers_;
};

class MeshTask final : public Task {
 public:
  explicit MeshTask(Residency& world)
      : world_(world),
        blocks_(world.extent),
        light_(world.extent),
        layers_(world.extent.layer_count()) {}

  void prepare(Column& column, LayerMask layers);

 private:
  struct Layer {
    std::vector<Quad> quads;
    std::unique_ptr<MeshedChunk> meshed;
  };

  [[nodiscard]] Result<> work() override;
  void finish(bool succeeded) override;
  void install(Column& column, int layer);

  Residency& world_;
  Stamp stamp_;
  LayerMask mask_ = 0;
  CubeSnapshot blocks_;
  CubeSnapshot light_;
  std::vector<Layer> layers_;
};

}  // namespace terrapin::streaming
