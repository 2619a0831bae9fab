#include "terrapin/store/edit_codec.hpp"
#include "terrapin/voxel/volume.hpp"
#include "world/editor.hpp"

namespace terrapin {

Edit::Edit(streaming::Editor& editor, Cause cause) : editor_(editor) {
  editor_.begin(cause);
}

Edit::~Edit() {
  editor_.end();
}

Result<> Edit::set_entity(BlockPos pos, std::string_view data) {
  return editor_.set_entity(pos, data);
}

Result<std::int64_t> Edit::write(BlockPos corner, const Volume& volume) {
  return editor_.write(corner, volume);
}

Result<std::int64_t> Edit::fill(const Box& box, BlockId block) {
  return editor_.fill(box, block);
}

Result<std::int64_t> Edit::apply(std::string_view changes) {
  const Result<std::vector<ChunkEdits>> chunks = decode_edits(editor_.blocks(), changes);
  if (!chunks) {
    return fail(chunks.error());
  }
  for (const ChunkEdits& chunk : *chunks) {
    // A world's limits may cut through a chunk.
    const Box inside = box_of(chunk.pos) & editor_.limits();
    Result<> allowed = editor_.check_loaded(inside.empty() ? box_of(chunk.pos) : inside);
    if (chunk.entities && std::ranges::any_of(*chunk.entities, [](const auto& entity) {
          return entity.second.size() > max_entity_bytes;
        })) {
      allowed = fail("a block entity in the edits is too large");
    }
    if (!allowed) {
      return fail(allowed.error());
    }
  }
  std::int64_t count = 0;
  for (const ChunkEdits& chunk : *chunks) {
    if (chunk.cells) {
      static_assert(unedited == Volume::untouched);
      const Box inside = box_of(chunk.pos) & editor_.limits();
      Volume volume(size_of(inside));
      chunk.cells->read(inside - origin_of(chunk.pos), volume.cells,
                        {volume.size.x, volume.size.x * volume.size.z});
      count += write(inside.min, volume).value_or(0);
    }
    for (const auto& [cell, data] : chunk.entities ? *chunk.entities : BlockEntities()) {
      set_entity(cell_in(chunk.pos, LocalPos::from_index(cell)), data);
    }
  }
  return count;
}

// An entity that has gone is given as an empty one.
std::string encode_changes(const BlockTable& blocks, std::span<const ChunkChange> changes) {
  std::vector<ChunkEdits> chunks;
  for (const ChunkChange& change : changes) {
    DenseCells cells;
    cells.fill(unedited);
    for_each_cell(change.cells, [&](BlockPos p) {
      if (const BlockId now = change.after->get(local_of(p));
          now != change.before->get(local_of(p))) {
        cells[local_of(p).index()] = now;
      }
    });
    BlockEntities entities = change.entities_after ? *change.entities_after : BlockEntities();
    for (const auto& [cell, data] :
         change.entities_before ? *change.entities_before : BlockEntities()) {
      if (entities[cell] == data && cells[cell] == unedited) {
        entities.erase(cell);
      }
    }
    chunks.push_back({change.pos, std::make_shared<const PaletteCube>(cells),
                      std::make_shared<const BlockEntities>(std::move(entities))});
  }
  return encode_edits(blocks, chunks);
}

}  // namespace terrapin
