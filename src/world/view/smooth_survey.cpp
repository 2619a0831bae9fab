#include "world/view/smooth_survey.hpp"

#include <cmath>

#include "world/view/tile_survey.hpp"

namespace terrapin {
namespace {

// The cells of a FarLand.
constexpr Box far_cells{{-1, 0, -1}, {chunk_size, 0, chunk_size}};

// The y of the top cells under the lowest and the highest corner.
std::pair<int, int> ground_of_cell(const Relief& relief, BlockPos cell) {
  const auto y = [&](int east, int south) {
    const Relief::Point& point = relief.points[Relief::index(cell.x + east, cell.z + south)];
    return static_cast<int>(std::ceil(point.ground_y)) - 1;
  };
  return std::minmax({y(0, 0), y(1, 0), y(0, 1), y(1, 1)});
}

// Felling a tree is no digging.
std::array<bool, 4> find_dug_quarters(const Relief& relief, const EditGrid& edits) {
  std::array<bool, 4> dug{};
  for_each_cell({{0, 0, 0}, {chunk_size - 1, 0, chunk_size - 1}}, [&](BlockPos p) {
    const Relief::Point& point = relief.points[Relief::index(p.x, p.z)];
    const int ground_y = ground_of_cell(relief, p).second;
    dug[2 * p.x / chunk_size + 2 * p.z / chunk_size * 2] |= edits.is_near_digging(
        FarLand::index(p.x, p.z),
        point.liquid != air ? std::max<int>(point.liquid_top, ground_y) : ground_y - 1);
  });
  return dug;
}

// What was built on the ground or into it is stretched, so that the surface neither leaves it
// hanging nor covers it.
FarOverhangs list_builds(const Relief& relief, const EditGrid& edits) {
  FarOverhangs builds{.starts = {0}};
  for_each_cell(far_cells, [&](BlockPos p) {
    const auto [lowest, highest] = ground_of_cell(relief, p);
    const std::span<const EditRun> runs = edits.at(FarLand::index(p.x, p.z));
    for (const EditRun& run : runs) {
      if (!is_placed(run) || run.top < lowest - 1) {
        continue;
      }
      const bool is_lowest = builds.runs.size() == builds.starts.back();
      const bool is_highest = std::none_of(&run + 1, runs.data() + runs.size(), is_placed);
      const int bottom = is_lowest && run.bottom <= highest + 2 ? lowest - 1 : run.bottom;
      const int top = is_highest ? std::max<int>(run.top, (lowest + highest + 1) / 2) : run.top;
      builds.runs.push_back(
          {static_cast<std::int16_t>(bottom), static_cast<std::int16_t>(top), run.block, true});
    }
    builds.starts.push_back(static_cast<std::uint32_t>(builds.runs.size()));
  });
  return builds;
}

FarMesh mesh_builds(const BlockTable& blocks, const Box& limits, TilePos pos, const Relief& relief,
                    const EditGrid& edits) {
  const FarOverhangs builds = list_builds(relief, edits);
  if (builds.runs.empty()) {
    return {};
  }
  const std::vector<FarSite> nothing(EditGrid::cell_count,
                                     {.height = static_cast<std::int16_t>(limits.min.y)});
  return mesh_far_land(blocks, stack_tile(blocks, limits, pos, nothing, builds, EditGrid()));
}

FarMesh mesh_boxes(const BlockTable& blocks, const SmoothLand& land, TilePos pos,
                   const EditGrid& edits) {
  std::vector<FarSite> sites(EditGrid::cell_count);
  land.sample_far_roughly(grid_of(pos), sites);
  for (FarSite& site : sites) {
    const bool is_ice = site.liquid != air && site.crown_top == site.liquid_top + 1;
    site.crown = is_ice || pos.level > Relief::last_tree_level ? site.crown : air;
  }
  return mesh_far_land(blocks, stack_tile(blocks, drawn_limits(land), pos, sites, {}, edits));
}

void clear_trees(int level, const EditGrid& edits, Relief& relief) {
  std::erase_if(relief.trees, [&](const FarTree& tree) {
    const BlockPos cell{tree.x >> level, 0, tree.z >> level};
    const auto [lowest, highest] = ground_of_cell(relief, cell);
    const std::span<const EditRun> runs = edits.at(FarLand::index(cell.x, cell.z));
    const auto takes_its_place = [&, foot = lowest,
                                  top = highest + tree.height](const EditRun& run) {
      return is_placed(run) && run.top > foot && run.bottom < top;
    };
    return fells_crown(runs, lowest + 2, highest + tree.height) ||
           std::ranges::any_of(runs, takes_its_place);
  });
}

}  // namespace

bool can_be_smooth(const SmoothLand& land, TilePos tile) {
  const BlockPos corner = tile.origin() - BlockPos{tile.cell_metres(), 0, tile.cell_metres()};
  const int across = (Relief::size - 1) * tile.cell_metres();
  return land.limits().contains(Box{corner, corner + BlockPos{across, 0, across}});
}

Result<> survey_smooth_tile(const BlockTable& blocks, const SmoothLand& land,
                            const EditStore& store, TilePos pos, SmoothTile& tile) {
  EditGrid edits;
  return edits.read(store, pos).map([&] {
    tile.level = pos.level;
    tile.floor_y = drawn_limits(land).min.y;
    tile.builds = tile.boxes = {};
    tile.is_dug = {};
    land.sample_relief(pos, tile.relief);
    if (edits.empty()) {
      return;
    }
    clear_trees(pos.level, edits, tile.relief);
    tile.builds = mesh_builds(blocks, drawn_limits(land), pos, tile.relief, edits);
    tile.is_dug = find_dug_quarters(tile.relief, edits);
    if (tile.is_dug != std::array<bool, 4>{}) {
      tile.boxes = mesh_boxes(blocks, land, pos, edits);
    }
  });
}

}  // namespace terrapin
