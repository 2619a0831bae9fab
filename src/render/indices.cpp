#include "render/indices.hpp"

#include <algorithm>
#include <cassert>

namespace terrapin::render::indices {
namespace {

constexpr int row = smooth::points_across;
constexpr int last = row - 1;

// A fan from the corner that is nearest the grid's middle, and so off its edge.
void add_coarse_cell(int x, int z, std::vector<std::uint16_t>& list) {
  constexpr std::array<std::array<int, 2>, 8> anticlockwise{
      {{0, 0}, {0, 1}, {0, 2}, {1, 2}, {2, 2}, {2, 1}, {2, 0}, {1, 0}}};
  std::vector<int> ring;
  for (const auto [east, south] : anticlockwise) {
    const bool is_corner = (east + south) % 2 == 0;
    if (is_corner || (x + east) % last == 0 || (z + south) % last == 0) {
      ring.push_back(x + east + (z + south) * row);
    }
  }
  const int hub = (x < last / 2 ? x + 2 : x) + (z < last / 2 ? z + 2 : z) * row;
  std::ranges::rotate(ring, std::ranges::find(ring, hub));
  for (std::size_t i = 2; i < ring.size(); ++i) {
    for (const int point : {hub, ring[i - 1], ring[i]}) {
      list.push_back(static_cast<std::uint16_t>(point));
    }
  }
}

}  // namespace

// The triangles of a cell all start at one point, which gives them their flat values.
std::vector<std::uint16_t> list_all() {
  std::vector<std::uint16_t> list;
  for (std::uint32_t quad = 0; quad < max_quads; ++quad) {
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
      list.push_back(static_cast<std::uint16_t>(4 * quad + corner));
    }
  }
  for_each_cell({{0, 0, 0}, {last - 1, 0, last - 1}}, [&](BlockPos cell) {
    for (const int step : {0, row, row + 1, 0, row + 1, 1}) {
      list.push_back(static_cast<std::uint16_t>(cell.x + cell.z * row + step));
    }
  });
  for_each_cell({{0, 0, 0}, {last / 2 - 1, 0, last / 2 - 1}},
                [&](BlockPos cell) { add_coarse_cell(2 * cell.x, 2 * cell.z, list); });
  assert(list.size() == first_of_coarse_grid + 3 * coarse_grid_triangles);
  return list;
}

}  // namespace terrapin::render::indices
