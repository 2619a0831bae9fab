#include "terrapin/world/far_land.hpp"

#include <algorithm>
#include <utility>

#include "voxel/smooth_land.hpp"
#include "world/view/tile_survey.hpp"

namespace terrapin {
namespace {

using Edits = std::span<const EditRun>;
using Overhangs = std::span<const FarOverhangs::Run>;

constexpr int cell_count = FarLand::size * FarLand::size;

// Wider cells show a cliff as one rock.
constexpr int widest_bedded_metres = 16;

// Water hides a sea bed this deep, so it is drawn in a few large steps.
constexpr int dark_depth = 12;
constexpr int dark_step = 32;

// Appends one cell's runs from the bottom up, leaving out what is unseen or already covered.
class Stacker {
 public:
  Stacker(const BlockTable& blocks, const Box& limits, std::vector<FarRun>& runs)
      : blocks_(blocks),
        runs_(runs),
        first_(runs.size()),
        next_y_(limits.min.y),
        ceiling_(limits.max.y) {}

  void up_to(int top, BlockId block, bool exact = false) {
    top = std::min(top, ceiling_);
    if (top < next_y_) {
      return;
    }
    block = seen_from_afar(block);
    const FarRun run{static_cast<std::int16_t>(std::exchange(next_y_, top + 1)),
                     static_cast<std::int16_t>(top), block, exact};
    if (block < blocks_.first_visible()) {
      return;
    }
    if (runs_.size() > first_ && runs_.back().block == block &&
        runs_.back().top + 1 == run.bottom) {
      runs_.back().top = run.top;
    } else {
      runs_.push_back(run);
    }
  }

 private:
  // Of shapes, only those bulky enough to dim the light show, as cubes.
  BlockId seen_from_afar(BlockId block) const {
    if (block >= blocks_.first_cube()) {
      return block;
    }
    const BlockId liquid = blocks_.liquid_in(block);
    return blocks_.traits(block).dimming > blocks_.traits(liquid).dimming ? block : liquid;
  }

  const BlockTable& blocks_;
  std::vector<FarRun>& runs_;
  std::size_t first_;
  int next_y_;
  int ceiling_;
};

// What was generated, no higher than `top`.
void stack_site(Stacker& stack, const FarSite& site, Overhangs overhangs, int top, bool exact) {
  const int rock_top = std::min(site.height - site.soil_depth, top);
  const int lowest_bed = site.height + 1 - static_cast<int>(site.beds.size());
  stack.up_to(std::min(rock_top, lowest_bed - 1), site.rock, exact);
  for (int y = lowest_bed; y <= rock_top; ++y) {
    stack.up_to(y, site.beds[site.height - y], exact);
  }
  stack.up_to(std::min(site.height - 1, top), site.soil, exact);
  stack.up_to(std::min<int>(site.height, top), site.top, exact);
  if (site.liquid != air) {
    stack.up_to(std::min<int>(site.liquid_top, top), site.liquid);
  }
  if (site.crown != air) {
    stack.up_to(std::min(site.crown_bottom - 1, top), site.trunk);
    stack.up_to(std::min<int>(site.crown_top, top), site.crown);
  }
  for (const FarOverhangs::Run& run : overhangs) {
    stack.up_to(std::min(run.bottom - 1, top), air);
    stack.up_to(std::min<int>(run.top, top), run.block, exact || run.is_built);
  }
  stack.up_to(top, air);
}

// Untouched ground. A step between wide cells stands for many one-metre steps, each of which shows
// the top block's side; so that block goes deep. `drop` is how much of its side shows.
FarSite simplified(FarSite site, int cell_metres, int drop) {
  const bool shows_beds = cell_metres <= widest_bedded_metres && !site.beds.empty();
  site.soil = site.top;
  if (site.soil_depth > 0 || !shows_beds) {
    const bool is_cliff = site.soil_depth > 0 && drop > site.soil_depth + 2 * cell_metres;
    site.soil_depth = static_cast<std::int16_t>(site.soil_depth + (is_cliff ? 0 : 2 * cell_metres));
  }
  site.beds = site.beds.first(
      shows_beds && drop > site.soil_depth ? std::min<std::size_t>(drop, site.beds.size()) : 0);
  if (const int depth = site.liquid_top - site.height; site.liquid != air && depth >= dark_depth) {
    site.height =
        static_cast<std::int16_t>(site.liquid_top - dark_depth -
                                  (depth - dark_depth + dark_step / 2) / dark_step * dark_step);
    site.top = site.soil = site.rock;
    site.beds = {};
  }
  return site;
}

// How far a cell stands over the lowest beside it.
int drop_at(std::span<const FarSite> sites, int cell) {
  int lowest = sites[cell].height;
  for (const int step : {-1, 1, -FarLand::size, FarLand::size}) {
    if (cell + step >= 0 && cell + step < cell_count) {
      lowest = std::min<int>(lowest, sites[cell + step].height);
    }
  }
  return sites[cell].height - lowest;
}

void stack_edited(Stacker& stack, FarSite site, Overhangs overhangs, Edits edits, bool exact) {
  if (fells_crown(edits, std::max<int>(site.crown_bottom, site.height + 2), site.crown_top)) {
    site.crown = air;
  }

  // Only what is solid can be dug by hand, so a pit's share thins out where the ground was rough.
  // It goes on upward as long as any is dug, or a lid would hang over it.
  int pit_top = site.height + 1000;
  for (const EditRun& run : edits) {
    const bool in_pit = is_dug(run) || (run.dug > 0 && run.bottom == pit_top + 1);
    pit_top = in_pit ? run.top : pit_top;
    if (is_placed(run) || in_pit) {
      stack_site(stack, site, overhangs, run.bottom - 1, exact);
      stack.up_to(run.top, is_placed(run) ? run.block : air, true);
    }
  }
  stack_site(stack, site, overhangs, max_coordinate, exact);
}

}  // namespace

Result<FarLand> survey_tile(const BlockTable& blocks, const Generator& generator,
                            const EditStore& store, TilePos tile) {
  return survey_tile(blocks, generator, store, tile, Unsurveyed::wait);
}

Result<FarLand> survey_tile(const BlockTable& blocks, const Generator& generator,
                            const EditStore& store, TilePos tile, Unsurveyed unsurveyed) {
  EditGrid edits;
  if (Result<> read = edits.read(store, tile); !read) {
    return fail(read.error());
  }
  const FarGrid grid = grid_of(tile);
  std::vector<FarSite> sites(cell_count);
  FarOverhangs overhangs;
  if (const SurveyedLand* surveyed = SurveyedLand::of(generator)) {
    surveyed->sample_survey(grid, unsurveyed, sites, overhangs);
  } else {
    generator.sample_far(grid, sites);
  }
  return stack_tile(blocks, drawn_limits(generator), tile, sites, overhangs, edits);
}

Result<FarLand> survey_tile_roughly(const BlockTable& blocks, const Generator& generator,
                                    const EditStore& store, TilePos tile) {
  const SmoothLand* land = SmoothLand::of(generator);
  if (land == nullptr) {
    return survey_tile(blocks, generator, store, tile);
  }
  EditGrid edits;
  return edits.read(store, tile).map([&] {
    std::vector<FarSite> sites(cell_count);
    land->sample_far_roughly(grid_of(tile), sites);
    return stack_tile(blocks, drawn_limits(generator), tile, sites, {}, edits);
  });
}

FarLand stack_tile(const BlockTable& blocks, const Box& limits, TilePos tile,
                   std::span<const FarSite> sites, const FarOverhangs& overhangs,
                   const EditGrid& edits) {
  const FarGrid grid = grid_of(tile);
  const int stride = grid.stride;
  FarLand land{.level = tile.level, .floor_y = limits.min.y};
  land.runs.reserve(3 * cell_count);
  for (int cell = 0; cell < cell_count; ++cell) {
    const BlockPos corner{grid.first_x + cell % FarLand::size * stride, limits.min.y,
                          grid.first_z + cell / FarLand::size * stride};
    if (!(Box{corner, corner + BlockPos{stride - 1, 0, stride - 1}} & limits).empty()) {
      Stacker stack(blocks, limits, land.runs);
      const bool exact = edits.is_near_digging(cell, sites[cell].height);
      stack_edited(stack,
                   exact ? sites[cell] : simplified(sites[cell], stride, drop_at(sites, cell)),
                   overhangs.at(cell), edits.at(cell), exact);
    }
    land.relief[cell] = sites[cell].height;
    land.starts[cell + 1] = static_cast<std::uint32_t>(land.runs.size());
  }
  return land;
}

}  // namespace terrapin
