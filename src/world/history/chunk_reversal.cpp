#include "world/history/chunk_reversal.hpp"
#include <utility>

namespace terrapin::streaming {
namespace {

using store::CellRun;
using store::LogEntry;

// Cells that follow each other, and that each entry treats alike.
struct Piece {
  int start = 0;
  int end = 0;
  bool is_seen = false;
  bool is_settled = false;
  std::uint16_t now = unedited;
  std::uint16_t expected = unedited;  // of the next older entry's `after`
  std::int64_t skips_from = std::numeric_limits<std::int64_t>::max();
  bool has_passed_others = false;

  const LogEntry* oldest_taken = nullptr;
  std::uint16_t target = unedited;
  bool surely_differs = false;  // the block of `target` from that of `now`
};

// In the chunk's own coordinates.
Box box_around(const CellRun& run) {
  const LocalPos first = LocalPos::from_index(run.start);
  const LocalPos last = LocalPos::from_index(run.end() - 1);
  const bool is_one_layer = first.y == last.y;
  const bool is_one_row = is_one_layer && first.z == last.z;
  return {{is_one_row ? first.x : 0, first.y, is_one_layer ? first.z : 0},
          {is_one_row ? last.x : chunk_size - 1, last.y, is_one_layer ? last.z : chunk_size - 1}};
}

// Only the cells of selected entries can change, so only those get pieces.
std::vector<Piece> cut_pieces(const Selection& selection, std::span<const LogEntry* const> entries,
                              const Box& within) {
  std::vector<std::pair<int, int>> cuts;  // each with how many more selected runs hold from there
  for (const LogEntry* entry : entries) {
    const int weight = selection.holds(*entry) ? 1 : 0;
    for (const CellRun& run : entry->runs) {
      cuts.emplace_back(run.start, weight);
      cuts.emplace_back(run.end(), -weight);
    }
    for (const store::EntityChange& change : entry->entities) {
      cuts.insert(cuts.end(), {{change.cell, 0}, {change.cell + 1, 0}});
    }
  }
  if (within != whole_chunk) {
    for_each_cell({within.min, {within.min.x, within.max.y, within.max.z}}, [&](BlockPos row) {
      const int start = local_of(row).index();
      cuts.insert(cuts.end(), {{start, 0}, {start + within.max.x - within.min.x + 1, 0}});
    });
  }
  std::ranges::sort(cuts, {}, &std::pair<int, int>::first);
  std::vector<Piece> pieces;
  int holding = 0;
  for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
    holding += cuts[i].second;
    const int start = cuts[i].first;
    if (holding > 0 && start < cuts[i + 1].first &&
        within.contains(cell_in({}, LocalPos::from_index(start)))) {
      pieces.push_back({start, cuts[i + 1].first});
    }
  }
  return pieces;
}

class Search {
 public:
  Search(const Selection& selection, const PaletteCube& edits)
      : selection_(selection), edits_(edits) {}

  // Entries must come from the newest.
  void read(const LogEntry& entry, std::span<Piece> pieces) const {
    const bool is_selected = selection_.holds(entry);
    const bool changed_all = is_selected && entry.changed == entry.cell_count();
    auto piece = pieces.begin();
    for (const CellRun& run : entry.runs) {
      piece = std::ranges::lower_bound(piece, pieces.end(), run.start, {}, &Piece::start);
      for (; piece != pieces.end() && piece->start < run.end(); ++piece) {
        if (!follow(*piece, run) || entry.index >= piece->skips_from) {
          continue;
        }
        if (is_selected) {
          take(*piece, entry, run, changed_all);
        } else {
          pass(*piece, entry, run);
        }
      }
    }
  }

 private:
  bool is_all(const Piece& piece, std::uint16_t value) const {
    const int end = edits_.is_uniform() ? piece.start + 1 : piece.end;
    for (int cell = piece.start; cell < end; ++cell) {
      if (edits_.get(LocalPos::from_index(cell)) != value) {
        return false;
      }
    }
    return true;
  }

  // False once the search has ended. It also ends at a change that the log does not know of.
  bool follow(Piece& piece, const CellRun& run) const {
    if (!std::exchange(piece.is_seen, true)) {
      piece.now = piece.expected = piece.target = run.after;
      piece.is_settled = !is_all(piece, run.after);
    }
    piece.is_settled = piece.is_settled || std::exchange(piece.expected, run.before) != run.after;
    return !piece.is_settled;
  }

  static void take(Piece& piece, const LogEntry& entry, const CellRun& run, bool changed_all) {
    // What flowed in may have been drained by others, who left the cell as the step itself did.
    if (piece.has_passed_others && run.after != piece.target) {
      piece.is_settled = !entry.is_consequence;
      return;
    }
    piece.has_passed_others = false;
    piece.oldest_taken = &entry;
    piece.target = run.before;
    piece.surely_differs = changed_all && run.after == piece.now;
  }

  void pass(Piece& piece, const LogEntry& entry, const CellRun& run) const {
    if (run.takes_back != 0) {
      piece.skips_from = entry.index - run.takes_back;
    } else if (entry.is_consequence) {
      piece.has_passed_others = piece.has_passed_others || !selection_.is_own(entry.step);
    } else {
      piece.is_settled = true;
    }
  }

  const Selection& selection_;
  const PaletteCube& edits_;
};

// A cell gets the entity that it had before the oldest entry that is taken back there.
void reverse_entities(std::span<const LogEntry* const> entries, std::span<const Piece> pieces,
                      const BlockEntities& now, ChunkReversal& reversal) {
  BlockEntities targets;
  for (const LogEntry* entry : entries) {
    for (const auto& [cell, before, after] : entry->entities) {
      const auto piece = std::ranges::lower_bound(pieces, cell, {}, &Piece::start);
      if (piece != pieces.end() && piece->start == cell &&
          piece->oldest_taken->index <= entry->index) {
        targets.try_emplace(cell, before);
      }
    }
  }
  for (auto& [cell, target] : targets) {
    const auto found = now.find(cell);
    if (std::string held = found != now.end() ? found->second : ""; held != target) {
      reversal.entry.entities.push_back({cell, std::move(held), std::move(target)});
    }
  }
  if (!reversal.entry.entities.empty()) {
    BlockEntities all = now;
    for (const auto& [cell, before, after] : reversal.entry.entities) {
      all[cell] = after;
    }
    std::erase_if(all, [](const auto& entity) { return entity.second.empty(); });
    reversal.entities = std::make_shared<const BlockEntities>(std::move(all));
  }
}

PaletteCube with_runs(const PaletteCube& edits, std::span<const CellRun> runs) {
  if (runs.front().length == chunk_cells) {
    return PaletteCube(runs.front().after);
  }
  DenseCells cells;
  edits.read(cells);
  for (const CellRun& run : runs) {
    std::fill_n(cells.begin() + run.start, run.length, run.after);
  }
  return PaletteCube(cells);
}

std::optional<std::vector<BlockPos>> list_cells(std::span<const Piece> pieces, ChunkPos pos) {
  std::vector<BlockPos> cells;
  for (const Piece& piece : pieces) {
    if (std::ssize(cells) + piece.end - piece.start > ChunkReversal::most_listed) {
      return std::nullopt;
    }
    for (int cell = piece.start; cell < piece.end; ++cell) {
      cells.push_back(cell_in(pos, LocalPos::from_index(cell)));
    }
  }
  return cells;
}

}  // namespace

ChunkReversal reverse_chunk(const Selection& selection, std::span<const LogEntry* const> entries,
                            const ChunkEdits& stored, const Box& within, std::int64_t index) {
  const PaletteCube untouched(unedited);
  const PaletteCube& edits = stored.cells ? *stored.cells : untouched;
  const BlockPos corner = origin_of(stored.pos);
  std::vector<Piece> pieces = cut_pieces(selection, entries, within - corner);
  const Search search(selection, edits);
  for (auto entry = entries.rbegin(); !pieces.empty() && entry != entries.rend(); ++entry) {
    search.read(**entry, pieces);
  }

  ChunkReversal reversal{.entry = {.y = stored.pos.y},
                         .selected_cells = list_cells(pieces, stored.pos)};
  bool changes_cells = false;
  for (const Piece& piece : pieces) {
    CellRun run{static_cast<std::uint16_t>(piece.start),
                static_cast<std::uint16_t>(piece.end - piece.start), piece.now, piece.target};
    reversal.selected = reversal.selected | (box_around(run) + corner);
    if (piece.oldest_taken == nullptr) {
      continue;
    }
    run.takes_back = static_cast<std::uint32_t>(index - piece.oldest_taken->index);
    reversal.entry.add(run);
    reversal.changed = reversal.changed | (box_around(run) + corner);
    if (run.before == run.after) {
      continue;
    }
    changes_cells = true;
    if (piece.surely_differs || (run.before != unedited && run.after != unedited)) {
      reversal.entry.changed += run.length;
    } else {
      reversal.unsure.push_back(run);
    }
  }
  // Taking back one entry whole changes as many blocks as that did.
  if (entries.size() == 1 && reversal.entry.cell_count() == entries.front()->cell_count()) {
    reversal.entry.changed = entries.front()->changed;
    reversal.unsure.clear();
  }
  if (changes_cells) {
    reversal.cells = std::make_shared<const PaletteCube>(with_runs(edits, reversal.entry.runs));
  }
  std::erase_if(pieces, [](const Piece& piece) { return piece.oldest_taken == nullptr; });
  const BlockEntities none;
  reverse_entities(entries, pieces, stored.entities ? *stored.entities : none, reversal);
  return reversal;
}

}  // namespace terrapin::streaming
