#include "mesh/visibility.hpp"

#include <algorithm>
#include <utility>

namespace terrapin {
namespace {

constexpr int last_cell = chunk_size - 1;
constexpr std::size_t max_openings = 12;

// The runs of `open` that hold any bit of `seeds`.
std::uint32_t runs_holding(std::uint32_t open, std::uint32_t seeds) {
  std::uint32_t found = seeds | (open & ~(open + seeds));  // a carry runs to the top of each
  for (int shift = 1; shift < chunk_size; shift *= 2) {
    found |= open & found >> shift;
    open &= open >> shift;
  }
  return found;
}

// One bit for each four cells of a row.
Footprint patches_of(std::uint32_t row) {
  Footprint patches = 0;
  for (int patch = 0; patch < 8; ++patch) {
    patches |= ((row >> 4 * patch & 15) != 0 ? 1U : 0U) << patch;
  }
  return patches;
}

// Takes connected bodies out of a chunk's open cells, a row of bits at a time.
class Flood {
 public:
  Flood(const BlockTable& blocks, const Chunk& chunk, Simd simd) {
    chunk.match(
        whole_chunk, [&](BlockId block) { return block < blocks.first_opaque(); }, open_, simd);
  }

  std::uint32_t left_in(int row) const { return open_[row]; }

  Opening take(int first_row, std::uint32_t seed) {
    Opening opening;
    reach(first_row, seed);
    while (waiting_ > 0) {
      const int row = stack_[--waiting_];
      const std::uint32_t cells = std::exchange(fresh_[row], 0);
      const int y = row / chunk_size;
      const int z = row % chunk_size;
      const auto pass = [&](bool at_border, Face face, int v, int next_row) {
        if (at_border) {
          opening.faces[index_of(face)] |= patches_of(cells) << v / 4 * 8;
        } else {
          reach(next_row, cells);
        }
      };
      pass(y == 0, Face::down, z, row - chunk_size);
      pass(y == last_cell, Face::up, z, row + chunk_size);
      pass(z == 0, Face::north, y, row - 1);
      pass(z == last_cell, Face::south, y, row + 1);
      opening.faces[index_of(Face::west)] |= Footprint{cells & 1} << (z / 4 + y / 4 * 8);
      opening.faces[index_of(Face::east)] |= Footprint{cells >> last_cell} << (z / 4 + y / 4 * 8);
    }
    return opening;
  }

 private:
  void reach(int row, std::uint32_t cells) {
    if ((open_[row] & cells) == 0) {
      return;
    }
    const std::uint32_t found = runs_holding(open_[row], open_[row] & cells);
    open_[row] &= ~found;
    if (fresh_[row] == 0) {
      stack_[waiting_++] = static_cast<std::uint16_t>(row);
    }
    fresh_[row] |= found;
  }

  RowMasks open_{};
  RowMasks fresh_{};  // taken, but their neighbours not yet tried
  std::array<std::uint16_t, chunk_area> stack_{};
  int waiting_ = 0;
};

}  // namespace

std::vector<Opening> find_openings(const BlockTable& blocks, const Chunk& chunk, Simd simd) {
  std::vector<Opening> openings;
  Flood flood(blocks, chunk, simd);
  for (int row = 0; row < chunk_area; ++row) {
    while (const std::uint32_t left = flood.left_in(row)) {
      const Opening opening = flood.take(row, left & (0 - left));
      if (std::ranges::count(opening.faces, 0) > face_count - 2) {
        continue;
      }
      if (openings.size() < max_openings) {
        openings.emplace_back();
      }
      openings.back() |= opening;
    }
  }
  return openings;
}

Opening opening_at(const BlockTable& blocks, const Chunk& chunk, LocalPos cell, Simd simd) {
  return Flood(blocks, chunk, simd).take(cell.z + chunk_size * cell.y, 1U << cell.x);
}

}  // namespace terrapin
