#include "store/deltas.hpp"

#include <algorithm>

#include "store/packing.hpp"
#include "terrapin/voxel/generator.hpp"

namespace terrapin {
namespace {

constexpr std::size_t numbers_a_run = 6;
constexpr int y_bias = 1 << 15;

}  // namespace

std::vector<std::uint32_t> to_runs(const PaletteCube& edits, const NumberOfBlock& number_of) {
  if (edits.is_uniform()) {
    return {chunk_cells, edits.get({}) == unedited ? 0 : number_of(edits.get({}))};
  }
  DenseCells cells;
  edits.read(cells);
  std::vector<std::uint32_t> numbers;
  for (std::uint32_t start = 0, end = 0; start < chunk_cells; start = end) {
    while (end < chunk_cells && cells[end] == cells[start]) {
      ++end;
    }
    numbers.push_back(end - start);
    numbers.push_back(cells[start] == unedited ? 0 : number_of(cells[start]));
  }
  return numbers;
}

std::string encode_delta(const PaletteCube& edits, const NumberOfBlock& number_of) {
  return pack_numbers(to_runs(edits, number_of));
}

Result<PaletteCube> decode_delta(std::string_view bytes, const BlockOfNumber& block_of) {
  return unpack_numbers(bytes, 2 * chunk_cells)
      .and_then([&](const std::vector<std::uint32_t>& runs) { return from_runs(runs, block_of); });
}

Result<PaletteCube> from_runs(std::span<const std::uint32_t> runs, const BlockOfNumber& block_of) {
  DenseCells cells;
  std::uint32_t filled = 0;
  for (std::span left = runs; !left.empty(); left = left.subspan(2)) {
    if (left.size() < 2 || left[0] > chunk_cells - filled) {
      return fail(ErrorKind::damaged, "its runs do not fit a chunk");
    }
    const std::optional<BlockId> block = left[1] == 0 ? unedited : block_of(left[1]);
    if (!block) {
      return fail(ErrorKind::damaged,
                  "it uses block number " + std::to_string(left[1]) + ", which has no name");
    }
    if (runs.size() == 2 && left[0] == chunk_cells) {
      return PaletteCube(*block);
    }
    std::fill_n(cells.begin() + filled, left[0], *block);
    filled += left[0];
  }
  if (filled != chunk_cells) {
    return fail(ErrorKind::damaged, "its runs do not fill a chunk");
  }
  return PaletteCube(cells);
}

std::string encode_summary(const EditSummary& summary, const NumberOfBlock& number_of) {
  std::vector<std::uint32_t> numbers(numbers_a_run * summary.size());
  auto next = numbers.begin();
  int last_cell = 0;
  for (const EditRun& run : summary) {
    const auto block = static_cast<int>(run.placed == 0 ? 0 : number_of(run.block));
    for (const int number : {run.cell - last_cell, run.bottom + y_bias, run.top - run.bottom, block,
                             int{run.placed}, int{run.dug}}) {
      *next++ = number;
    }
    last_cell = run.cell;
  }
  return pack_numbers(numbers, Effort::least);
}

std::optional<EditSummary> decode_summary(std::string_view bytes, const BlockOfNumber& block_of) {
  const auto numbers = unpack_numbers(bytes, numbers_a_run * chunk_cells * max_layers);
  if (!numbers || numbers->size() % numbers_a_run != 0) {
    return std::nullopt;
  }
  EditSummary summary;
  summary.reserve(numbers->size() / numbers_a_run);
  std::uint32_t cell = 0;
  for (std::span left(*numbers); !left.empty(); left = left.subspan(numbers_a_run)) {
    cell += left[0];
    const std::optional<BlockId> block = left[3] == 0 ? air : block_of(left[3]);
    if (cell >= chunk_area || left[1] + left[2] >= 2 * y_bias || !block) {
      return std::nullopt;
    }
    const int bottom = static_cast<int>(left[1]) - y_bias;
    summary.push_back({static_cast<std::uint16_t>(cell), static_cast<std::int16_t>(bottom),
                       static_cast<std::int16_t>(bottom + static_cast<int>(left[2])), *block,
                       static_cast<std::uint8_t>(left[4]), static_cast<std::uint8_t>(left[5])});
  }
  return summary;
}

}  // namespace terrapin
