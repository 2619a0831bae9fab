// What can be done with the changes that listeners and vetoes are given.
#include "store/edit_frame.hpp"
#include "terrapin/world/edit.hpp"
#include "world/edits/entity_copies.hpp"

namespace terrapin {
namespace {

std::string_view entity_in(const std::shared_ptr<const BlockEntities>& entities, int cell) {
  if (!entities) {
    return {};
  }
  const auto found = entities->find(cell);
  return found != entities->end() ? found->second : std::string_view();
}

// Visits each changed cell that has an entity before or after, some twice, and some others.
template <class Visit>
void for_each_entity_cell(const ChunkChange& change, Visit visit) {
  for (const BlockEntities* entities :
       {change.entities_before.get(), change.entities_after.get()}) {
    if (entities != nullptr) {
      for (const auto& [cell, data] : entities_around(*entities, change.pos, change.cells)) {
        visit(cell);
      }
    }
  }
}

bool has_new_entity(const ChunkChange& change, int cell) {
  return entity_in(change.entities_before, cell) != entity_in(change.entities_after, cell);
}

// An entity that has gone is given as an empty one. One whose block changed is given again, since
// applying that block may drop it.
ChunkEdits difference_of(const ChunkChange& change) {
  DenseCells cells;
  cells.fill(unedited);
  for_each_cell(change.cells & box_of(change.pos), [&](BlockPos p) {
    if (const BlockId now = change.after->get(local_of(p));
        now != change.before->get(local_of(p))) {
      cells[local_of(p).index()] = now;
    }
  });
  BlockEntities entities;
  for_each_entity_cell(change, [&](int cell) {
    if (cells[cell] != unedited || has_new_entity(change, cell)) {
      entities[cell] = entity_in(change.entities_after, cell);
    }
  });
  return {change.pos, std::make_shared<const PaletteCube>(cells),
          std::make_shared<const BlockEntities>(std::move(entities))};
}

}  // namespace

bool ChunkChange::touches(const Box& box) const {
  const Box part = box & cells & box_of(pos);
  if (part.empty()) {
    return false;
  }
  bool differs = false;
  for (int y = part.min.y; !differs && y <= part.max.y; ++y) {
    for_each_cell({{part.min.x, y, part.min.z}, {part.max.x, y, part.max.z}}, [&](BlockPos p) {
      differs = differs || before->get(local_of(p)) != after->get(local_of(p));
    });
  }
  for_each_entity_cell(*this, [&](int cell) {
    differs = differs || (part.contains(cell_in(pos, LocalPos::from_index(cell))) &&
                          has_new_entity(*this, cell));
  });
  return differs;
}

std::string encode_changes(const BlockTable& blocks, std::span<const ChunkChange> changes) {
  store::FrameWriter frame(blocks);
  for (const ChunkChange& change : changes) {
    frame.add(difference_of(change), change.origin);
  }
  return frame.finish();
}

std::vector<ChunkChange> invert_changes(std::span<const ChunkChange> changes) {
  std::vector<ChunkChange> inverse(changes.rbegin(), changes.rend());
  for (ChunkChange& change : inverse) {
    std::swap(change.before, change.after);
    std::swap(change.entities_before, change.entities_after);
    change.origin = {};
  }
  return inverse;
}

}  // namespace terrapin
