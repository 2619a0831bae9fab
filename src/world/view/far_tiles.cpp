#include "world/view/far_tiles.hpp"

#include "base/scratch.hpp"
#include "world/view/smooth_survey.hpp"
#include "world/view/tile_survey.hpp"

namespace terrapin::streaming {

void FarTask::prepare(FarTile& tile) {
  pos_ = tile.pos;
  incarnation_ = tile.incarnation;
  sink_takes_smooth_ = world_.meshes.takes_smooth_land;
  tile.progress.start(1);
}

Result<> FarTask::work() {
  const WorldConfig& config = world_.config;
  if (const SmoothLand* land = SmoothLand::of(*config.generator);
      land != nullptr && sink_takes_smooth_ && can_be_smooth(*land, pos_)) {
    auto& tile = scratch<SmoothTile>();
    return survey_smooth_tile(*config.blocks, *land, *config.store, pos_, tile).map([&] {
      mesh_ = mesh_smooth_land(*config.blocks, tile);
    });
  }
  return survey_tile(*config.blocks, *config.generator, *config.store, pos_, Unsurveyed::leave_out)
      .map([&](const FarLand& land) { mesh_ = mesh_far_land(*config.blocks, land); });
}

void FarTask::finish(bool succeeded) {
  if (FarTile* tile = tiles_.find(pos_); tile != nullptr && tile->incarnation == incarnation_) {
    succeeded&& tiles_.install(*tile, mesh_) ? tile->progress.finish() : tile->progress.abandon();
  }
  mesh_ = {};
}

FarTile& FarTiles::obtain(TilePos pos) {
  FarTile* known = find(pos);
  return known != nullptr ? *known : tiles_.add(pos) = {pos, ++incarnations_};
}

bool FarTiles::ensure(FarTile& tile) {
  if (tile.progress.current() != 0) {
    return true;
  }
  if (tile.progress.running == 0 && queue_.has_room(Urgency::normal)) {
    FarTask& task = tasks_.take();
    task.prepare(tile);
    queue_.submit(task, Urgency::normal);
  }
  return false;
}

bool FarTiles::install(FarTile& tile, const FarMesh& mesh) {
  const std::optional<HeldMesh> held = world_.meshes.add<FarQuad>(
      mesh.quads, tile.pos.origin() + BlockPos{0, world_.extent.limits().min.y, 0}, tile.pos.level);
  if (held) {
    world_.meshes.remove(tile.mesh);
    tile.mesh = *held;
    tile.quarters = mesh.quarters;
    for (int i = 0; i < 4; ++i) {
      const FarQuarter& quarter = mesh.quarters[i];
      tile.bounds[i] = {static_cast<std::int16_t>(quarter.low_y),
                        static_cast<std::int16_t>(quarter.high_y),
                        static_cast<std::int16_t>(quarter.silhouette.overhang_metres)};
    }
  }
  return held.has_value();
}

void FarTiles::invalidate(const Box& changed) {
  for (int level = 1; level <= max_level; ++level) {
    const Box reached = changed.grown(1 << level);
    const TilePos low = TilePos::holding(reached.min, level);
    const TilePos high = TilePos::holding(reached.max, level);
    for_each_cell({{low.x, 0, low.z}, {high.x, 0, high.z}}, [&](BlockPos p) {
      if (FarTile* tile = find({level, p.x, p.z})) {
        tile->progress.invalidate(1);
      }
    });
  }
}

void FarTiles::invalidate_around(TilePos pos) {
  for (const TilePos each : {pos, pos.beside(Face::east), pos.beside(Face::south),
                             pos.beside(Face::west), pos.beside(Face::north)}) {
    if (FarTile* tile = find(each)) {
      tile->progress.invalidate(1);
    }
  }
}

}  // namespace terrapin::streaming
