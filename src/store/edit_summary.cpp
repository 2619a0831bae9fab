#include "terrapin/store/edit_summary.hpp"

#include <algorithm>
#include <limits>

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
    if (!chunk.cells) {
      continue;
    }
    DenseCells cells;
    chunk.cells->read(cells);
    for (int i = 0; i < chunk_cells; ++i) {
      if (cells[i] != unedited) {
        const auto cell = static_cast<std::uint16_t>(i % chunk_area);
        const auto y = static_cast<std::int16_t>(origin_of(chunk.pos).y + i / chunk_area);
        const auto placed = static_cast<std::uint8_t>(cells[i] == air ? 0 : whole);
        append(by_cell[cell],
               {cell, y, y, cells[i], placed, static_cast<std::uint8_t>(whole - placed)});
      }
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
