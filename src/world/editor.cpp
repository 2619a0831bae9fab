#include "world/editor.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "terrapin/voxel/volume.hpp"

namespace terrapin::streaming {
namespace {

bool lit_alike(const BlockTable& blocks, BlockId a, BlockId b) {
  const BlockTraits& first = blocks.traits(a);
  const BlockTraits& second = blocks.traits(b);
  return first.opaque() == second.opaque() && first.dimming == second.dimming &&
         first.emits == second.emits;
}

// Returns how many cells held something else.
int overwrite(PaletteCube& cube, const Box& part, std::uint16_t value, Simd simd) {
  DenseCells cells;
  cube.read(cells, simd);
  int count = 0;
  for_each_cell({{0, part.min.y, part.min.z}, {0, part.max.y, part.max.z}}, [&](BlockPos row) {
    for (std::uint16_t& cell : std::span(cells).subspan(LocalPos{part.min.x, row.y, row.z}.index(),
                                                        part.max.x - part.min.x + 1)) {
      count += std::exchange(cell, value) != value ? 1 : 0;
    }
  });
  if (count > 0) {
    cube = PaletteCube(cells, simd);
  }
  return count;
}

}  // namespace

void Editor::begin(Cause cause) {
  if (depth_++ == 0) {
    cause_ = cause;
  }
}

void Editor::end() {
  if (--depth_ == 0 && !drafts_.empty()) {
    commit(false);
  }
}

void Editor::step(const Box& area) {
  if (is_open() || world_.listeners.is_calling() || !world_.config.processes) {
    return;
  }
  cause_ = Cause::process;
  world_.config.processes->step(*this, area);
  drafts_.empty() ? store({}) : commit(true);
}

bool Editor::is_edited(BlockPos pos) const {
  const Slot& slot = *world_.slot(chunk_of(pos));
  return slot.edits && slot.edits->get(local_of(pos)) != unedited;
}

Editor::Draft& Editor::draft(ChunkPos pos) {
  Draft& found = drafts_[pos];
  if (!found.before) {
    Slot& slot = world_.find(column_of(pos))->slots[world_.extent.layer_of(pos)];
    found.before = slot.blocks;
    found.entities_before = slot.entities;
    slot.revision = world_.revision + 1;
    slot.blocks = found.blocks = std::make_shared<Chunk>(*slot.blocks);
    slot.edits = found.edits =
        std::make_shared<PaletteCube>(slot.edits ? *slot.edits : PaletteCube(unedited));
  }
  return found;
}

BlockEntities& Editor::draft_entities(ChunkPos pos) {
  Draft& chunk = draft(pos);
  if (!chunk.entities) {
    Slot& slot = world_.find(column_of(pos))->slots[world_.extent.layer_of(pos)];
    slot.entities = chunk.entities =
        std::make_shared<BlockEntities>(slot.entities ? *slot.entities : BlockEntities());
  }
  return *chunk.entities;
}

// Call it before the blocks change.
void Editor::drop_entities(ChunkPos pos, const Box& part, BlockId new_block) {
  const Slot& slot = *world_.slot(pos);
  const auto goes = [&](const auto& entity) {
    const LocalPos p = LocalPos::from_index(entity.first);
    return part.contains(cell_in(pos, p)) &&
           blocks().default_of(slot.blocks->get(p)) != blocks().default_of(new_block);
  };
  if (slot.entities && std::ranges::any_of(*slot.entities, goes)) {
    std::erase_if(draft_entities(pos), goes);
  }
}

Result<> Editor::set_entity(BlockPos pos, std::string_view data) {
  if (data.size() > Edit::max_entity_bytes) {
    return fail(fmt::format("a block entity holds at most {} bytes, not {}", Edit::max_entity_bytes,
                            data.size()));
  }
  return check_loaded({pos, pos}).map([&] {
    if (data == world_.entity_at(pos)) {
      return;
    }
    std::string copy(data);  // it may be a view of another
    BlockEntities& entities = draft_entities(chunk_of(pos));
    entities.erase(local_of(pos).index());
    if (!copy.empty()) {
      entities.emplace(local_of(pos).index(), std::move(copy));
    }
    Box& changed = draft(chunk_of(pos)).changed;
    changed = changed | Box{pos, pos};
  });
}

int Editor::set_cell(BlockPos pos, BlockId block) {
  const BlockId old = world_.slot(chunk_of(pos))->blocks->get(local_of(pos));
  if (old == block) {
    return 0;
  }
  drop_entities(chunk_of(pos), {pos, pos}, block);
  Draft& chunk = draft(chunk_of(pos));
  chunk.blocks->set(local_of(pos), block);
  chunk.edits->set(local_of(pos), block);
  chunk.changed = chunk.changed | Box{pos, pos};
  chunk.affects_light |= !lit_alike(*world_.config.blocks, old, block);
  return 1;
}

int Editor::fill_chunk(ChunkPos pos, const Box& part, BlockId block) {
  Chunk after = *world_.slot(pos)->blocks;
  const int count = overwrite(after, part - origin_of(pos), block, world_.config.simd);
  if (count > 0) {
    drop_entities(pos, part, block);
    Draft& chunk = draft(pos);
    chunk.affects_light |= !std::ranges::all_of(chunk.blocks->palette(), [&](BlockId old) {
      return lit_alike(*world_.config.blocks, old, block);
    });
    *chunk.blocks = std::move(after);
    chunk.changed = chunk.changed | part;
  }
  return count;
}

// All of a box is stored, even the cells that were so already. That packs smaller; and far levels,
// which know nothing of caves, would take a cave that a pit cut through for rock left hanging.
void Editor::record_fill(ChunkPos pos, const Box& part, BlockId block) {
  const bool may_be_cave =
      block == air && part.min.y <= std::ranges::max(world_.find(column_of(pos))->ground->height);
  if (may_be_cave || drafts_.contains(pos)) {
    overwrite(*draft(pos).edits, part - origin_of(pos), block, world_.config.simd);
  }
}

Result<> Editor::check_loaded(const Box& box) const {
  Result<> allowed = check_inside(world_.extent.limits(), box);
  // Unless they were given one by one, a column that has its lowest chunk has them all.
  Box looked_at = allowed ? box : Box();
  looked_at.max.y = world_.is_callers ? looked_at.max.y : looked_at.min.y;
  const ChunkPos low = chunk_of(looked_at.min);
  const ChunkPos high = chunk_of(looked_at.max);
  for (ChunkPos pos = low; allowed && pos.y <= high.y; ++pos.y) {
    for (pos.z = low.z; allowed && pos.z <= high.z; ++pos.z) {
      for (pos.x = low.x; allowed && pos.x <= high.x; ++pos.x) {
        if (world_.slot(pos) == nullptr) {
          allowed = fail(fmt::format("{} is not loaded; load it before editing it",
                                     to_string((box & box_of(pos)).min)));
        }
      }
    }
  }
  return allowed;
}

Result<std::int64_t> Editor::fill(const Box& box, BlockId block) {
  if (block >= world_.config.blocks->size()) {
    return fail(fmt::format("block id {} is not in this world's table", block));
  }
  if (box.empty()) {
    return 0;
  }
  if (const Result<> allowed = check_loaded(box); !allowed) {
    return fail(allowed.error());
  }
  if (box.min == box.max) {
    return set_cell(box.min, block);
  }
  std::int64_t count = 0;
  for_each_chunk(box, [&](ChunkPos pos) { count += fill_chunk(pos, box & box_of(pos), block); });
  if (count > 0) {
    for_each_chunk(box, [&](ChunkPos pos) { record_fill(pos, box & box_of(pos), block); });
  }
  return count;
}

int Editor::write_chunk(ChunkPos pos, BlockPos corner, const Volume& volume) {
  const Slot& slot = *world_.slot(pos);
  const Simd simd = world_.config.simd;
  const Box part = (volume.box() + corner) & box_of(pos);
  DenseCells cells;
  DenseCells edits;
  slot.blocks->read(cells, simd);
  slot.edits ? slot.edits->read(edits, simd) : edits.fill(unedited);
  int count = 0;
  Box written;
  for_each_cell(part, [&](BlockPos p) {
    if (const BlockId block = volume[p - corner]; block != Volume::untouched) {
      written = written | Box{p, p};
      const int index = local_of(p).index();
      count += std::exchange(cells[index], block) != block ? 1 : 0;
      edits[index] = block;
    }
  });
  if (count == 0) {
    return 0;
  }
  const auto goes = [&](const auto& entity) {
    return blocks().default_of(slot.blocks->get(LocalPos::from_index(entity.first))) !=
           blocks().default_of(cells[entity.first]);
  };
  if (slot.entities && std::ranges::any_of(*slot.entities, goes)) {
    std::erase_if(draft_entities(pos), goes);
  }
  Draft& chunk = draft(pos);
  *chunk.blocks = Chunk(cells, simd);
  *chunk.edits = PaletteCube(edits, simd);
  chunk.changed = chunk.changed | written;
  chunk.affects_light = true;
  return count;
}

Result<std::int64_t> Editor::write(BlockPos corner, const Volume& volume) {
  const auto foreign = std::ranges::find_if(volume.cells, [size = blocks().size()](BlockId block) {
    return block >= size && block != Volume::untouched;
  });
  if (foreign != volume.cells.end()) {
    return fail(fmt::format("block id {} is not in this world's table", *foreign));
  }
  if (volume.cells.empty()) {
    return 0;
  }
  return check_loaded(volume.box() + corner).map([&] {
    std::int64_t count = 0;
    for_each_chunk(volume.box() + corner,
                   [&](ChunkPos pos) { count += write_chunk(pos, corner, volume); });
    return count;
  });
}

// With what the processes have still to do, so that the two are saved together.
void Editor::store(std::vector<ChunkEdits> edits) const {
  if (world_.config.processes) {
    for (auto& [pos, numbers] : world_.config.processes->take_changed_work()) {
      auto chunk = std::ranges::find(edits, pos, &ChunkEdits::pos);
      chunk = chunk != edits.end() ? chunk : edits.insert(chunk, {pos});
      chunk->work = std::make_shared<const std::vector<std::uint32_t>>(std::move(numbers));
    }
  }
  if (!edits.empty()) {
    world_.config.store->write(edits);
  }
}

void Editor::commit(bool from_step) {
  ++world_.revision;
  std::vector<ChunkEdits> edits;
  std::vector<ChunkChange> changes;
  std::set<ColumnPos> shaded_anew;
  for (auto& [pos, chunk] : std::exchange(drafts_, {})) {
    world_.invalidate_meshes(chunk.changed);
    if (chunk.affects_light) {
      world_.invalidate_light(chunk.changed);
      shaded_anew.insert(column_of(pos));
    }
    edits.push_back({pos, std::move(chunk.edits), std::move(chunk.entities)});
    if (!chunk.changed.empty()) {
      changes.push_back({pos, chunk.changed, std::move(chunk.before), std::move(chunk.blocks),
                         std::move(chunk.entities_before), world_.slot(pos)->entities});
    }
  }
  for (const ColumnPos pos : shaded_anew) {
    world_.invalidate_light(world_.resurvey_sky(*world_.find(pos), std::make_shared<SkyHeights>()));
  }
  if (world_.config.processes && !from_step) {
    for (const ChunkChange& change : changes) {
      world_.config.processes->notice(*this, change.cells, *change.before);
    }
  }
  store(std::move(edits));

  const Cause cause = cause_;
  listeners(cause, changes);
}

}  // namespace terrapin::streaming
