#include "world/edits/drafts.hpp"

#include <utility>

#include "terrapin/voxel/volume.hpp"

namespace terrapin::streaming {
namespace {

bool lit_alike(const BlockTable& blocks, BlockId a, BlockId b) {
  const BlockTraits& first = blocks.traits(a);
  const BlockTraits& second = blocks.traits(b);
  return first.opaque() == second.opaque() && first.dimming == second.dimming &&
         first.emits == second.emits && blocks.covered_sides(a) == blocks.covered_sides(b);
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

Slot& Drafts::slot_of(ChunkPos pos) {
  TERRAPIN_ASSERT(world_.slot(pos) != nullptr, "a chunk that is being edited is not loaded");
  return world_.find(column_of(pos))->slots[world_.extent.layer_of(pos)];
}

Drafts::Draft& Drafts::draft(ChunkPos pos) {
  if (const auto found = drafts_.find(pos); found != drafts_.end()) {
    return found->second;
  }
  Slot& slot = slot_of(pos);
  Draft& made = drafts_[pos] = {
      .blocks_before = slot.blocks,
      .edits_before = slot.edits,
      .entities_before = slot.entities,
      .blocks = std::make_shared<Chunk>(*slot.blocks),
      .edits = std::make_shared<PaletteCube>(slot.edits ? *slot.edits : PaletteCube(unedited)),
      .revision_before = slot.revision};
  slot.revision = world_.revision + 1;
  slot.blocks = made.blocks;
  slot.edits = made.edits;
  return made;
}

BlockEntities& Drafts::draft_entities(ChunkPos pos) {
  Draft& chunk = draft(pos);
  if (!chunk.entities) {
    Slot& slot = slot_of(pos);
    slot.entities = chunk.entities = entity_copies_.copy(pos, slot.entities);
  }
  return *chunk.entities;
}

// The land gives its own entities only to cells that are unedited. So call it before any of those
// is written, and they are stored from then on.
void Drafts::adopt_entities(ChunkPos pos, const Box& part) {
  const Slot& slot = *world_.slot(pos);
  const auto is_the_lands = [&](const auto& entity) {
    const LocalPos p = LocalPos::from_index(entity.first);
    return part.contains(cell_in(pos, p)) && (!slot.edits || slot.edits->get(p) == unedited);
  };
  if (slot.entities &&
      std::ranges::any_of(entities_around(*slot.entities, pos, part), is_the_lands)) {
    draft_entities(pos);
  }
}

// Call it before the blocks change.
void Drafts::drop_entities(ChunkPos pos, const Box& part, BlockId new_block) {
  adopt_entities(pos, part);
  const Slot& slot = *world_.slot(pos);
  const auto goes = [&](const auto& entity) {
    const LocalPos p = LocalPos::from_index(entity.first);
    return part.contains(cell_in(pos, p)) &&
           blocks().default_of(slot.blocks->get(p)) != blocks().default_of(new_block);
  };
  if (slot.entities && std::ranges::any_of(entities_around(*slot.entities, pos, part), goes)) {
    std::erase_if(draft_entities(pos), goes);
  }
}

void Drafts::set_entity(BlockPos pos, std::string_view data) {
  if (data == world_.entity_at(pos)) {
    return;
  }
  std::string copy(data);  // it may be a view of another
  BlockEntities& entities = draft_entities(chunk_of(pos));
  entities.erase(local_of(pos).index());
  if (!copy.empty()) {
    entities.emplace(local_of(pos).index(), std::move(copy));
  }
  Draft& chunk = draft(chunk_of(pos));
  if (entities.empty()) {  // or the land's own would come back
    chunk.edits->set(local_of(pos), chunk.blocks->get(local_of(pos)));
  }
  chunk.changed = chunk.changed | Box{pos, pos};
}

int Drafts::set_cell(BlockPos pos, BlockId block) {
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

int Drafts::fill_chunk(ChunkPos pos, const Box& part, BlockId block) {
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
void Drafts::record_fill(ChunkPos pos, const Box& part, BlockId block) {
  const bool may_be_cave =
      block == air && part.min.y <= std::ranges::max(world_.find(column_of(pos))->ground->height);
  if (may_be_cave || drafts_.contains(pos)) {
    Draft& chunk = draft(pos);
    overwrite(*chunk.edits, part - origin_of(pos), block, world_.config.simd);
    chunk.written = chunk.written | part;
  }
}

std::int64_t Drafts::fill(const Box& box, BlockId block) {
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

template <class BlockAt>
int Drafts::write_chunk(ChunkPos pos, const Box& part, BlockAt block_at) {
  const Slot& slot = *world_.slot(pos);
  const Simd simd = world_.config.simd;
  DenseCells cells;
  DenseCells edits;
  slot.blocks->read(cells, simd);
  slot.edits ? slot.edits->read(edits, simd) : edits.fill(unedited);
  int count = 0;
  Box written;
  for_each_cell(part, [&](BlockPos p) {
    if (const BlockId block = block_at(p); block != Volume::untouched) {
      written = written | Box{p, p};
      const int index = local_of(p).index();
      count += std::exchange(cells[index], block) != block ? 1 : 0;
      edits[index] = block;
    }
  });
  if (count == 0) {
    return 0;
  }
  adopt_entities(pos, written);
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

std::int64_t Drafts::write(BlockPos corner, const Volume& volume) {
  const Box box = volume.box() + corner;
  std::int64_t count = 0;
  for_each_chunk(box, [&](ChunkPos pos) {
    count += write_chunk(pos, box & box_of(pos), [&](BlockPos p) { return volume[p - corner]; });
  });
  return count;
}

int Drafts::apply(const ChunkEdits& change) {
  // A world's limits may cut through a chunk.
  const Box inside = box_of(change.pos) & world_.extent.limits();
  int count = 0;
  if (change.cells) {
    static_assert(unedited == Volume::untouched);
    DenseCells cells;
    change.cells->read(cells, world_.config.simd);
    count = write_chunk(change.pos, inside, [&](BlockPos p) { return cells[local_of(p).index()]; });
  }
  for (const auto& [cell, data] : change.entities ? *change.entities : BlockEntities()) {
    if (const BlockPos p = cell_in(change.pos, LocalPos::from_index(cell)); inside.contains(p)) {
      set_entity(p, data);
    }
  }
  return count;
}

void Drafts::replace(Chunk blocks, const ChunkEdits& edits, const Box& within) {
  Draft& chunk = draft(edits.pos);
  *chunk.blocks = std::move(blocks);
  if (edits.cells) {
    *chunk.edits = *edits.cells;
  }
  if (edits.entities) {
    draft_entities(edits.pos) = *edits.entities;
  }
  chunk.work = edits.work;
  const ChunkChange whole{edits.pos,
                          within,
                          chunk.blocks_before,
                          chunk.blocks,
                          chunk.entities_before,
                          slot_of(edits.pos).entities};
  chunk.changed = whole.touches(whole.cells) ? whole.cells : chunk.changed;
  chunk.affects_light = !chunk.changed.empty();
}

std::vector<ChunkChange> Drafts::changes(EditOrigin origin) const {
  std::vector<ChunkChange> all;
  for (const auto& [pos, chunk] : drafts_) {
    if (!chunk.changed.empty()) {
      all.push_back({pos, chunk.changed, chunk.blocks_before, chunk.blocks, chunk.entities_before,
                     chunk.entities ? chunk.entities : chunk.entities_before, origin});
    }
  }
  return all;
}

void Drafts::hide() {
  for (const auto& [pos, chunk] : drafts_) {
    Slot& slot = slot_of(pos);
    slot.blocks = chunk.blocks_before;
    slot.edits = chunk.edits_before;
    slot.entities = chunk.entities_before;
    slot.revision = chunk.revision_before;
  }
}

void Drafts::show() {
  for (const auto& [pos, chunk] : drafts_) {
    Slot& slot = slot_of(pos);
    slot.blocks = chunk.blocks;
    slot.edits = chunk.edits;
    slot.entities = chunk.entities ? chunk.entities : chunk.entities_before;
    slot.revision = world_.revision + 1;
  }
}

void Drafts::discard() {
  hide();
  drafts_.clear();
}

std::vector<ChunkEdits> Drafts::keep() {
  world_.revision += drafts_.empty() ? 0 : 1;
  std::vector<ChunkEdits> edits;
  std::map<ColumnPos, Box> shaded_anew;
  for (auto& [pos, chunk] : std::exchange(drafts_, {})) {
    world_.invalidate_meshes(chunk.changed);
    if (chunk.affects_light) {
      world_.invalidate_light(chunk.changed);
      Box& edited = shaded_anew[column_of(pos)];
      edited = edited | chunk.changed;
    }
    if (chunk.entities) {
      entity_copies_.note_kept(pos, chunk.entities_before.get(), chunk.entities, chunk.changed);
    }
    edits.push_back(
        {pos, std::move(chunk.edits), std::move(chunk.entities), std::move(chunk.work)});
  }
  for (const auto& [pos, edited] : shaded_anew) {
    world_.invalidate_light(world_.resurvey_sky(*world_.find(pos), edited));
  }
  return edits;
}

}  // namespace terrapin::streaming
