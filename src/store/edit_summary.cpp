#include "terrapin/store/edit_summary.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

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

// Appends what finer cells have placed and dug, in all, at the heights and with the block of `run`.
void add_shares(EditRun run, int placed, int dug, EditSummary& out) {
  if (placed / 2 >= faintest_placed || dug / 4 >= faintest_dug) {
    run.placed = static_cast<std::uint8_t>(std::min(placed / 2, whole));
    run.dug = static_cast<std::uint8_t>(dug / 4);
    append(out, run);
  }
}

// Sweeps up runs that overlap, from each end of one to the next. They are in order of finer cell.
void add_overlapping(Runs runs, EditSummary& out) {
  constexpr int none = std::numeric_limits<int>::max();
  std::array<Runs, 4> cells;
  for (const EditRun& run : runs) {
    Runs& own = cells[run.cell % 4];
    own = {own.empty() ? &run : own.data(), own.size() + 1};
  }
  for (int y = std::numeric_limits<std::int16_t>::min(); y != none;) {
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

// The runs under one cell. Scattered edits seldom share a height, and then they only need sorting.
void add_cell(Runs runs, EditSummary& out) {
  constexpr std::size_t most_sorted = 24;
  std::array<const EditRun*, most_sorted> order;
  bool overlap = runs.size() > most_sorted;
  for (std::size_t i = 0; i < runs.size() && !overlap; ++i) {
    std::size_t place = 0;
    std::size_t apart = 0;
    for (const EditRun& other : runs) {
      place += other.top < runs[i].bottom ? 1 : 0;
      apart += other.bottom > runs[i].top ? 1 : 0;
    }
    order[place] = &runs[i];
    overlap = place + apart + 1 != runs.size();
  }
  if (overlap) {
    add_overlapping(runs, out);
    return;
  }
  for (const EditRun* run : std::span(order).first(runs.size())) {
    add_shares({static_cast<std::uint16_t>(run->cell / 4), run->bottom, run->top,
                run->placed > 0 ? run->block : air},
               run->placed, run->dug, out);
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
  // Each run gets four times its new cell, plus which of the four under that it was in.
  const auto new_cell = [](int child, const EditRun& run) {
    const int x = run.cell % chunk_size + (child & 1) * chunk_size;
    const int z = run.cell / chunk_size + (child >> 1) * chunk_size;
    return 4 * (x / 2 + z / 2 * chunk_size) + x % 2 + z % 2 * 2;
  };
  std::array<std::uint32_t, chunk_area + 1> next{};
  for (int child = 0; child < 4; ++child) {
    for (const EditRun& run : children[child]) {
      ++next[new_cell(child, run) / 4 + 1];
    }
  }
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<EditRun> sorted(next.back());
  for (int child = 0; child < 4; ++child) {
    for (EditRun run : children[child]) {
      run.cell = static_cast<std::uint16_t>(new_cell(child, run));
      sorted[next[run.cell / 4]++] = run;
    }
  }
  EditSummary summary;
  summary.reserve(sorted.size());
  for (std::uint32_t first = 0; first < sorted.size();) {
    const std::uint32_t end = next[sorted[first].cell / 4];
    add_cell(std::span(sorted).subspan(first, end - first), summary);
    first = end;
  }
  summary.shrink_to_fit();
  return summary;
}

}  // namespace terrapin
