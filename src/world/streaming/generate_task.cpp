#include <algorithm>

#include "world/streaming/column_tasks.hpp"

namespace terrapin::streaming {
namespace {

// A mesh needs the light of the layer below it, and that needs the blocks of the one below that.
constexpr int layers_under_surface = 2;

// Land that cannot be loaded is not asked for in every update, which would hold up all the rest.
constexpr int retry_updates = 200;

}  // namespace

void lay_edits(const PaletteCube& edits, PaletteCube& cube, Simd simd) {
  DenseCells cells;
  DenseCells edited;
  cube.read(cells, simd);
  edits.read(edited, simd);
  for (int i = 0; i < chunk_cells; ++i) {
    cells[i] = edited[i] == unedited ? cells[i] : edited[i];
  }
  cube = PaletteCube(cells, simd);
}

Result<std::vector<Chunk>> generate_stack(const WorldConfig& config, ChunkPos bottom, int count,
                                          std::vector<PlacedEntity>* entities) {
  std::vector<Chunk> stack(count);
  if (entities != nullptr) {
    config.generator->generate_with_entities(bottom, stack, *entities);
    const Box cells = box_of(bottom) | box_of({bottom.x, bottom.y + count - 1, bottom.z});
    std::erase_if(*entities, [&](const PlacedEntity& entity) {
      return !cells.contains(entity.first) || entity.second.empty();
    });
  } else {
    config.generator->generate(bottom, stack);
  }
  for (const Chunk& chunk : stack) {
    if (const BlockId last = std::ranges::max(chunk.palette()); last >= config.blocks->size()) {
      return fail(ErrorKind::invalid, "the generator gave the block id " + std::to_string(last) +
                                          ", which is not in this world's table");
    }
  }
  return stack;
}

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

  std::vector<PlacedEntity> entities;
  Result<std::vector<Chunk>> land =
      generate_stack(config, extent.chunk(stamp_.pos, floor_), end_ - floor_, &entities);
  if (!land) {
    return fail(land.error());
  }
  std::vector<Chunk>& stack = *land;
  slots_.resize(stack.size());
  for (const ChunkEdits& edits : *stored) {
    if (const int i = extent.layer_of(edits.pos) - floor_; i >= 0 && i < std::ssize(stack)) {
      if (edits.cells) {
        lay_edits(*edits.cells, stack[i], config.simd);
      }
      if (edits.work && config.processes) {
        with_work_.push_back(edits);
      }
      slots_[i].edits = edits.cells;
      slots_[i].entities = edits.entities;
    }
  }
  add_land_entities(entities);

  for (std::size_t i = 0; i < stack.size(); ++i) {
    const Chunk* under = i > 0 ? slots_[i - 1].blocks.get() : nullptr;
    const bool repeats = under != nullptr && stack[i].is_uniform() && under->is_uniform() &&
                         stack[i].get({}) == under->get({});
    slots_[i].blocks =
        repeats ? slots_[i - 1].blocks : std::make_shared<const Chunk>(std::move(stack[i]));
  }
  survey_sky();
  return {};
}

// A chunk whose entities were ever changed has all of them stored, the land's among them.
void GenerateTask::add_land_entities(std::span<const PlacedEntity> entities) {
  std::map<int, BlockEntities> by_slot;
  for (const auto& [cell, data] : entities) {
    const int slot = world_.extent.layer_at(cell.y) - floor_;
    const Slot& stored = slots_[slot];
    if (!stored.entities && (!stored.edits || stored.edits->get(local_of(cell)) == unedited)) {
      by_slot[slot].emplace(local_of(cell).index(), data.substr(0, Edit::max_entity_bytes));
    }
  }
  for (auto& [slot, own] : by_slot) {
    slots_[slot].entities = std::make_shared<const BlockEntities>(std::move(own));
  }
}

void GenerateTask::survey_sky() {
  std::vector<const Chunk*> chunks(slots_.size());
  std::ranges::transform(slots_, chunks.begin(),
                         [](const Slot& slot) { return slot.blocks.get(); });
  sky_ = std::make_shared<SkyHeights>(find_sky_heights(
      *world_.config.blocks, chunks, world_.extent.bottom_y(floor_), world_.config.simd));
}

// Doing the job again in their place would starve a column that changes every tick.
void GenerateTask::lay_late_edits(const std::map<int, ChunkEdits>& late) {
  for (const auto& [y, edits] : late) {
    if (const int i = world_.extent.layer_of(edits.pos) - floor_;
        i >= 0 && i < std::ssize(slots_)) {
      Chunk blocks = *slots_[i].blocks;
      lay_edits(*edits.cells, blocks, world_.config.simd);
      slots_[i] = {std::make_shared<const Chunk>(std::move(blocks)), edits.cells, edits.entities};
      if (world_.config.processes) {
        with_work_.push_back(edits);
      }
    }
  }
  survey_sky();
}

void GenerateTask::install(Column& column) {
  TERRAPIN_ASSERT(std::min(column.floor, world_.extent.layer_count()) == end_,
                  "a column's floor moved while it was being generated");
  std::ranges::move(slots_, column.slots.begin() + floor_);
  world_.chunk_count += std::ssize(slots_);
  column.floor = floor_;
  for (const ChunkEdits& chunk : with_work_) {
    world_.config.processes->restore(chunk.pos, *chunk.work);
  }
  if (!column.resident()) {
    column.ground = ground_;
    column.sky = sky_;
    column.surface_floor = surface_floor_;
  } else if (std::ranges::min(*column.sky) < world_.extent.bottom_y(end_)) {
    // Sky fell through the old floor. No light is stale: none was built that near to it.
    world_.resurvey_sky(column, sky_);
  }
  for (int layer = floor_; layer < end_; ++layer) {
    world_.listeners(world_.extent.chunk(stamp_.pos, layer), Presence::loaded);
  }
}

void GenerateTask::finish(bool succeeded) {
  if (Column* column = world_.find(stamp_)) {
    column->generating = false;
    column->retry_at = succeeded ? 0 : world_.updates + retry_updates;
    const std::map<int, ChunkEdits> late = std::exchange(column->late_edits, {});
    if (!std::exchange(column->is_overtaken, false) && succeeded) {
      if (!late.empty()) {
        lay_late_edits(late);
      }
      install(*column);
    }
  }
  slots_.clear();
  with_work_.clear();
  ground_.reset();
  sky_.reset();
}

}  // namespace terrapin::streaming
