#include <algorithm>

#include "world/column_tasks.hpp"

namespace terrapin::streaming {
namespace {

// A mesh needs the light of the layer below it, and that needs the blocks of the one below that.
constexpr int layers_under_surface = 2;

void apply_edits(const PaletteCube& edits, Chunk& chunk, Simd simd) {
  DenseCells cells;
  DenseCells edited;
  chunk.read(cells, simd);
  edits.read(edited, simd);
  for (int i = 0; i < chunk_cells; ++i) {
    cells[i] = edited[i] == unedited ? cells[i] : edited[i];
  }
  chunk = Chunk(cells, simd);
}

}  // namespace

void GenerateTask::prepare(Column& column, int floor, bool to_surface) {
  stamp_ = {column.pos, column.incarnation};
  end_ = std::min(column.floor, world_.extent.layer_count());
  floor_ = floor;
  to_surface_ = to_surface;
  column.generating = true;
}

Result<> GenerateTask::work() {
  const WorldConfig& config = world_.config;
  const Extent& extent = world_.extent;
  const bool is_new = end_ == extent.layer_count();
  if (is_new) {
    ground_ = std::make_shared<const GroundMap>(config.generator->ground(stamp_.pos));
    surface_floor_ = std::clamp(extent.layer_at(std::ranges::min(ground_->height)), 0, end_ - 1);
    floor_ = to_surface_ ? std::clamp(surface_floor_ - layers_under_surface, 0, floor_) : floor_;
  }
  const Result<std::vector<ChunkEdits>> stored = config.store->read(stamp_.pos);
  if (!stored) {
    return fail(stored.error());
  }

  std::vector<Chunk> stack(end_ - floor_);
  config.generator->generate(extent.chunk(stamp_.pos, floor_), stack);
  for (const Chunk& chunk : stack) {
    if (const BlockId last = std::ranges::max(chunk.palette()); last >= config.blocks->size()) {
      return fail("the generator gave the block id " + std::to_string(last) +
                  ", which is not in this world's table");
    }
  }
  slots_.resize(stack.size());
  for (const ChunkEdits& edits : *stored) {
    if (const int i = extent.layer_of(edits.pos) - floor_; i >= 0 && i < std::ssize(stack)) {
      if (edits.cells) {
        apply_edits(*edits.cells, stack[i], config.simd);
      }
      if (edits.work && config.processes) {
        with_work_.push_back(edits);
      }
      slots_[i].edits = edits.cells;
      slots_[i].entities = edits.entities;
    }
  }

  std::vector<const Chunk*> chunks(stack.size());
  for (std::size_t i = 0; i < stack.size(); ++i) {
    const bool repeats = i > 0 && stack[i].is_uniform() && chunks[i - 1]->is_uniform() &&
                         stack[i].get({}) == chunks[i - 1]->get({});
    slots_[i].blocks =
        repeats ? slots_[i - 1].blocks : std::make_shared<const Chunk>(std::move(stack[i]));
    chunks[i] = slots_[i].blocks.get();
  }
  sky_ = std::make_shared<SkyHeights>(
      find_sky_heights(*config.blocks, chunks, extent.bottom_y(floor_), config.simd));
  return {};
}

void GenerateTask::finish(bool succeeded) {
  Column* column = world_.find(stamp_);
  if (column != nullptr) {
    column->generating = false;
  }
  if (column != nullptr && succeeded) {
    std::ranges::move(slots_, column->slots.begin() + floor_);
    world_.chunk_count += std::ssize(slots_);
    column->floor = floor_;
    for (const ChunkEdits& chunk : with_work_) {
      world_.config.processes->restore(chunk.pos, *chunk.work);
    }
    if (!column->resident()) {
      column->ground = ground_;
      column->sky = sky_;
      column->surface_floor = surface_floor_;
    } else if (std::ranges::min(*column->sky) < world_.extent.bottom_y(end_)) {
      // Sky fell through the old floor. No light is stale: none was built that near to it.
      world_.resurvey_sky(*column, sky_);
    }
    for (int layer = floor_; layer < end_; ++layer) {
      world_.listeners(world_.extent.chunk(stamp_.pos, layer), Presence::loaded);
    }
  }
  slots_.clear();
  with_work_.clear();
  ground_.reset();
  sky_.reset();
}

}  // namespace terrapin::streaming
