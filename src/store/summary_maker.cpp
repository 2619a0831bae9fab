#include "store/summary_maker.hpp"

#include <algorithm>
#include <numeric>

#include "store/packing.hpp"

namespace terrapin::store {
namespace {

// Beyond this many in a column, it is quicker to unpack its chunks than to sort its edits.
constexpr std::size_t most_listed_edits = 2048;

// Below this level, scattered edits give a run each, and storing those costs more than making them.
constexpr int first_level_always_kept = 3;

constexpr std::size_t most_recent_tiles = 256;
constexpr std::size_t most_recent_runs = 1 << 19;

// Appends a run for each edited cell. False if there are too many, or the chunk is damaged.
bool list_edits(const StoredDelta& delta, const BlockNumbering& numbering, EditSummary& runs) {
  const auto numbers = unpack_numbers(delta.bytes, 2 * chunk_cells);
  if (!numbers || numbers->size() % 2 != 0) {
    return false;
  }
  std::uint32_t cell = 0;
  for (std::span left(*numbers); !left.empty(); left = left.subspan(2)) {
    const std::uint32_t end = cell + left[0];
    const std::optional<BlockId> block = numbering.block_of(left[1]);
    if (end > chunk_cells || !block ||
        (left[1] != 0 && runs.size() + left[0] > most_listed_edits)) {
      return false;
    }
    for (; left[1] != 0 && cell < end; ++cell) {
      const auto y = static_cast<std::int16_t>(origin_of(delta.pos).y + cell / chunk_area);
      const std::uint8_t placed = *block == air ? 0 : 255;
      runs.push_back({static_cast<std::uint16_t>(cell % chunk_area), y, y, *block, placed,
                      static_cast<std::uint8_t>(255 - placed)});
    }
    cell = end;
  }
  return cell == chunk_cells;
}

// They come in order of height, which two passes of a radix sort keep within each cell.
void sort_and_join(EditSummary& runs) {
  EditSummary sorted(runs.size());
  for (const int shift : {0, chunk_shift}) {
    std::array<std::size_t, chunk_size + 1> next{};
    for (const EditRun& run : runs) {
      ++next[(run.cell >> shift) % chunk_size + 1];
    }
    std::partial_sum(next.begin(), next.end(), next.begin());
    for (const EditRun& run : runs) {
      sorted[next[(run.cell >> shift) % chunk_size]++] = run;
    }
    runs.swap(sorted);
  }
  std::size_t kept = 0;
  for (const EditRun& run : runs) {
    EditRun* last = kept > 0 ? &runs[kept - 1] : nullptr;
    if (last != nullptr && last->top + 1 == run.bottom && last->cell == run.cell &&
        last->block == run.block) {
      last->top = run.top;
    } else {
      runs[kept++] = run;
    }
  }
  runs.resize(kept);
}

}  // namespace

// Damage is for whoever loads the column to report. It must not stop the far view.
SummaryMaker::Made SummaryMaker::of_column(int dimension, ColumnPos column) {
  std::unique_lock disk(disk_mutex_);
  const std::vector<StoredDelta> deltas = read_sound_deltas(tables_.database(), dimension, column);
  const std::shared_ptr<const BlockNumbering> numbering = tables_.numbering();
  disk.unlock();

  EditSummary runs;
  if (std::ranges::all_of(
          deltas, [&](const StoredDelta& delta) { return list_edits(delta, *numbering, runs); })) {
    sort_and_join(runs);
    return {std::move(runs)};
  }
  std::vector<ChunkEdits> chunks;
  for (const StoredDelta& delta : deltas) {
    if (Result<PaletteCube> cells = decode_delta(
            delta.bytes, [&](std::uint32_t number) { return numbering->block_of(number); })) {
      chunks.push_back({delta.pos, std::make_shared<const PaletteCube>(std::move(*cells))});
    }
  }
  return {summarize_column(chunks), false};
}

Result<SummaryMaker::Made> SummaryMaker::of_children(int dimension, TilePos tile, bool backward) {
  std::array<EditSummary, 4> children;
  bool is_sparse = true;
  for (int step = 0; step < 4; ++step) {
    const int i = backward ? 3 - step : step;
    Result<Made> child = make(dimension, tile.child(i));
    if (!child) {
      return child;
    }
    children[i] = std::move(child->runs);
    is_sparse = is_sparse && child->is_sparse;
  }
  return Made{summarize_children(children), is_sparse};
}

Result<SummaryMaker::Made> SummaryMaker::make(int dimension, TilePos tile) {
  if (!may_have_(dimension, tile)) {
    return {};
  }
  if (tile.level == 0) {
    return of_column(dimension, {tile.x, tile.z});
  }
  std::unique_lock disk(disk_mutex_);
  const Result<std::optional<std::string>> kept = tables_.kept_summary(dimension, tile);
  if (!kept || !*kept) {
    return kept.map([](const auto&) { return Made(); });
  }
  std::shared_ptr<const BlockNumbering> numbering = tables_.numbering();
  const std::uint64_t made_at = tables_.commits();
  if (!(*kept)->empty()) {
    disk.unlock();
    if (std::optional<EditSummary> summary = decode_summary(
            **kept, [&](std::uint32_t number) { return numbering->block_of(number); })) {
      return Made{std::move(*summary), false};
    }
    disk.lock();
  }
  // A second thread starts from the other end, and so finds half of the work done.
  const bool is_begun = begun_.contains({dimension, tile});
  const auto mark = begun_.emplace(dimension, tile);
  disk.unlock();
  Result<Made> made = of_children(dimension, tile, is_begun);
  disk.lock();
  begun_.erase(mark);
  numbering = tables_.numbering();
  disk.unlock();
  if (made && (!made->is_sparse || tile.level >= first_level_always_kept)) {
    std::string bytes = encode_summary(
        made->runs, [&](BlockId block) { return numbering->number_of_block[block]; });
    disk.lock();
    tables_.keep_summary(dimension, tile, std::move(bytes), made_at);
  }
  return made;
}

Result<EditSummary> SummaryMaker::summarize(int dimension, TilePos tile) {
  if (!may_have_(dimension, tile)) {
    return {};
  }
  const TileKey key{dimension, tile};
  std::unique_lock disk(disk_mutex_);
  const std::uint64_t commits = tables_.commits();
  if (std::exchange(recent_at_, commits) != commits) {
    recent_.clear();
    recent_runs_ = 0;
  }
  if (const auto found =
          std::ranges::find(recent_, key, [](const auto& each) { return each.first; });
      found != recent_.end()) {
    return found->second;
  }
  disk.unlock();
  return make(dimension, tile).map([&](Made made) {
    disk.lock();
    if (recent_at_ == commits) {
      recent_runs_ += recent_.emplace_back(key, made.runs).second.size();
    }
    for (; recent_.size() > most_recent_tiles || recent_runs_ > most_recent_runs;
         recent_.pop_front()) {
      recent_runs_ -= recent_.front().second.size();
    }
    return std::move(made.runs);
  });
}

}  // namespace terrapin::store
