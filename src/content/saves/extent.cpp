#include "content/saves/extent.hpp"

namespace terrapin::saves {
namespace {

constexpr int widest_gap_regions = 4;

// In the order in which they are reached.
std::vector<RegionPlace> find_cluster(const ChunkSource& source, RegionPlace first) {
  std::vector<RegionPlace> cluster{first};
  std::set<RegionPlace> seen{first};
  for (std::size_t i = 0; i < cluster.size(); ++i) {
    const BlockPos from{cluster[i].x, 0, cluster[i].z};
    const BlockPos gap{widest_gap_regions, 0, widest_gap_regions};
    for_each_cell({from - gap, from + gap}, [&](BlockPos p) {
      if (const RegionPlace other{p.x, p.z};
          source.regions.contains(other) && seen.insert(other).second) {
        cluster.push_back(other);
      }
    });
  }
  return cluster;
}

}  // namespace

// From the outside in, so that most chunks are inside the box before their turn comes.
Box find_extent(const ChunkSource& source, BlockPos cell) {
  std::vector<RegionPlace> regions =
      find_cluster(source, ChunkPlace::holding(cell.x, cell.z - source.shift_z).region());
  std::ranges::reverse(regions);
  const ChunkSource::Reader reader = source.borrow_reader();
  const Box one{{0, source.heights.low, source.shift_z},
                {side - 1, source.heights.high, source.shift_z + side - 1}};
  Box all;
  for (const RegionPlace region : regions) {
    for (int index = 0; index < region_chunks; ++index) {
      const ChunkPlace place = ChunkPlace::in(region, index);
      if (const Box own = one + place.origin(); !all.contains(own) && reader->load(place)) {
        all = all | own;
      }
    }
  }
  return all;
}

}  // namespace terrapin::saves
