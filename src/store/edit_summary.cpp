#include "terrapin/store/edit_summary.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace terrapin {
namespace {

using Runs = std::span<const EditRun>;

constexpr int whole = 255;
// Fainter runs could add up to something only in great numbers, and would fill the top levels.
constexpr int faintest = 8;

// The run must lie above all others of its cell.
void append(EditSummary& summary, const EditRun& run) {
  if (!summary.empty()) {
    EditRun& last = summary.back();
    if (last.cell == run.cell && last.top + 1 == run.bottom && last.block == run.block &&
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

// Sweeps up four cells together, from each end of a run to the next.
void merge_cells(std::array<Runs, 4> cells, int cell, EditSummary& out) {
  constexpr int none = std::numeric_limits<int>::max();
  for (int y = std::numeric_limits<std::int16_t>::min(); y != none;) {
    int next = none;
    int placed = 0;
    int dug = 0;
    EditRun strongest;
    for (Runs& runs : cells) {
      while (!runs.empty() && runs.front().top < y) {
        runs = runs.subspan(1);
      }
      if (runs.empty()) {
        continue;
      }
      const EditRun& run = runs.front();
      next = std::min(next, run.bottom > y ? run.bottom : run.top + 1);
      if (run.bottom <= y) {
        placed += run.placed;
        dug += run.dug;
        strongest = run.placed > strongest.placed ? run : strongest;
      }
    }
    if (placed / 2 >= faintest || dug / 4 >= faintest) {
      append(out, {static_cast<std::uint16_t>(cell), static_cast<std::int16_t>(y),
                   static_cast<std::int16_t>(next - 1), strongest.block,
                   static_cast<std::uint8_t>(std::min(placed / 2, whole)),
                   static_cast<std::uint8_t>(dug / 4)});
    }
    y = next;
  }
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
  std::vector<std::array<Runs, 4>> finer(chunk_area);
  for (int child = 0; child < 4; ++child) {
    for (const EditRun& run : children[child]) {
      const int x = run.cell % chunk_size + (child & 1) * chunk_size;
      const int z = run.cell / chunk_size + (child >> 1) * chunk_size;
      Runs& runs = finer[x / 2 + z / 2 * chunk_size][x % 2 + z % 2 * 2];
      runs = {runs.empty() ? &run : runs.data(), runs.size() + 1};
    }
  }
  EditSummary summary;
  for (int cell = 0; cell < chunk_area; ++cell) {
    merge_cells(finer[cell], cell, summary);
  }
  return summary;
}

}  // namespace terrapin
