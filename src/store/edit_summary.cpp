#include "terrapin/store/edit_summary.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "base/scratch.hpp"

namespace terrapin {
namespace {

using Runs = std::span<const EditRun>;

constexpr int whole = 255;
// Fainter runs could add up to something only in great numbers, and would fill the top levels.
constexpr int faintest_placed = 32;
constexpr int faintest_dug = 8;

// The run must lie above all others of its cell.
void append(EditSummary& summary, const EditRun& run) {
  if (!summary.empty()) {
    EditRun& last = summary.back();
    if (last.top + 1 == run.bottom && last.cell == run.cell && last.block == run.block &&
        last.placed == run.placed && last.dug == run.dug) {
      last.top = run.top;
      return;
    }
  }
  summary.push_back(run);
}

// Only where a row differs from the one above can a run end.
void add_runs(const ChunkEdits& chunk, std::vector<EditSummary>& by_cell) {
  DenseCells cells;
  chunk.cells->read(cells);
  std::array<std::uint8_t, chunk_area> starts{};
  const int bottom = origin_of(chunk.pos).y;
  for (int first = 0; first < chunk_cells; first += chunk_size) {
    const int y = first / chunk_area;
    const bool is_top = y == chunk_size - 1;
    if (!is_top && std::ranges::equal(std::span(cells).subspan(first, chunk_size),
                                      std::span(cells).subspan(first + chunk_area, chunk_size))) {
      continue;
    }
    for (int i = first; i < first + chunk_size; ++i) {
      if (!is_top && cells[i] == cells[i + chunk_area]) {
        continue;
      }
      const auto cell = static_cast<std::uint16_t>(i % chunk_area);
      const int start = std::exchange(starts[cell], y + 1);
      const auto placed = static_cast<std::uint8_t>(cells[i] == air ? 0 : whole);
      if (cells[i] != unedited) {
        append(by_cell[cell], {cell, static_cast<std::int16_t>(bottom + start),
                               static_cast<std::int16_t>(bottom + y), cells[i], placed,
                               static_cast<std::uint8_t>(whole - placed)});
      }
    }
  }
}

// Appends what finer cells have placed and dug, in all, at the heights and with the block of `run`.
void add_shares(EditRun run, int placed, int dug, EditSummary& out) {
  if (placed / 2 >= faintest_placed || dug / 4 >= faintest_dug) {
    run.placed = static_cast<std::uint8_t>(std::min(placed / 2, whole));
    run.dug = static_cast<std::uint8_t>(dug / 4);
    append(out, run);
  }
}

// Sweeps up runs that overlap, from each end of one to the next.
void add_overlapping(Runs runs, EditSummary& out) {
  constexpr int none = std::numeric_limits<int>::max();
  auto& apart = scratch<std::array<EditSummary, 4>>();
  std::ranges::for_each(apart, [](EditSummary& own) { own.clear(); });
  for (const EditRun& run : runs) {
    apart[run.cell % 4].push_back(run);
  }
  std::array<Runs, 4> cells{apart[0], apart[1], apart[2], apart[3]};
  for (int y = runs[0].bottom; y != none;) {
    int next = none;
    int placed = 0;
    int dug = 0;
    EditRun strongest;
    for (Runs& left : cells) {
      while (!left.empty() && left.front().top < y) {
        left = left.subspan(1);
      }
      if (left.empty()) {
        continue;
      }
      const EditRun& run = left.front();
      next = std::min(next, run.bottom > y ? run.bottom : run.top + 1);
      if (run.bottom <= y) {
        placed += run.placed;
        dug += run.dug;
        strongest = run.placed > strongest.placed ? run : strongest;
      }
    }
    add_shares({static_cast<std::uint16_t>(runs[0].cell / 4), static_cast<std::int16_t>(y),
                static_cast<std::int16_t>(next - 1), strongest.block},
               placed, dug, out);
    y = next;
  }
}

// A stable counting sort. Keys run from 0 up to `key_count`.
template <class Key>
void sort_by(Runs runs, int key_count, Key key_of, std::span<EditRun> out) {
  std::vector<std::uint32_t> next(key_count + 1);
  for (const EditRun& run : runs) {
    ++next[key_of(run) + 1];
  }
  std::partial_sum(next.begin(), next.end(), next.begin());
  for (const EditRun& run : runs) {
    out[next[key_of(run)]++] = run;
  }
}

// Each gets four times its new cell, plus which of the four under that it was in. They are in order
// of new cell, and then of height.
EditSummary sort_into_parent(const std::array<EditSummary, 4>& children) {
  EditSummary runs;
  runs.reserve(children[0].size() + children[1].size() + children[2].size() + children[3].size());
  int lowest = 0;
  int highest = 0;
  for (int child = 0; child < 4; ++child) {
    for (const EditRun& run : children[child]) {
      const int x = run.cell % chunk_size + (child & 1) * chunk_size;
      const int z = run.cell / chunk_size + (child >> 1) * chunk_size;
      runs.emplace_back(run).cell =
          static_cast<std::uint16_t>(4 * (x / 2 + z / 2 * chunk_size) + x % 2 + z % 2 * 2);
      lowest = std::min<int>(lowest, run.bottom);
      highest = std::max<int>(highest, run.bottom);
    }
  }
  EditSummary by_height(runs.size());
  sort_by(
      runs, highest - lowest + 1, [lowest](const EditRun& run) { return run.bottom - lowest; },
      by_height);
  sort_by(
      by_height, chunk_area, [](const EditRun& run) { return run.cell / 4; }, runs);
  return runs;
}

}  // namespace

EditSummary summarize_column(std::span<const ChunkEdits> chunks) {
  std::vector<EditSummary> by_cell(chunk_area);
  for (const ChunkEdits& chunk : chunks) {
    if (chunk.cells) {
      add_runs(chunk, by_cell);
    }
  }
  EditSummary summary;
  for (const EditSummary& runs : by_cell) {
    summary.insert(summary.end(), runs.begin(), runs.end());
  }
  return summary;
}

EditSummary summarize_children(const std::array<EditSummary, 4>& children) {
  const EditSummary runs = sort_into_parent(children);
  // One number for a new cell and a height, so that one comparison tells whether runs overlap.
  const auto place_of = [](const EditRun& run, int y) { return (run.cell / 4 << 16) + y; };
  EditSummary summary;
  summary.reserve(runs.size());
  for (std::size_t first = 0, end = 0; first < runs.size(); first = end) {
    const EditRun& run = runs[first];
    int top = place_of(run, run.top);
    for (++end; end < runs.size() && place_of(runs[end], runs[end].bottom) <= top; ++end) {
      top = std::max(top, place_of(runs[end], runs[end].top));
    }
    if (end == first + 1) {
      add_shares({static_cast<std::uint16_t>(run.cell / 4), run.bottom, run.top,
                  run.placed > 0 ? run.block : air},
                 run.placed, run.dug, summary);
    } else {
      add_overlapping(std::span(runs).subspan(first, end - first), summary);
    }
  }
  summary.shrink_to_fit();
  return summary;
}

}  // namespace terrapin
