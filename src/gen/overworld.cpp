#include <algorithm>

#include "gen/caves.hpp"
#include "gen/features.hpp"
#include "gen/terrain.hpp"

namespace terrapin::gen {
namespace {

// A column's sites as arrays, so that a layer of cells is one vectorised loop.
struct Strata {
  explicit Strata(const std::vector<Site>& sites) {
    for (int i = 0; i < chunk_area; ++i) {
      height[i] = static_cast<std::int16_t>(sites[i].height);
      stone_top[i] = static_cast<std::int16_t>(sites[i].height - sites[i].soil_depth);
      cave_ceiling[i] = static_cast<std::int16_t>(sites[i].height - sites[i].cave_roof);
      top[i] = sites[i].top;
      under[i] = sites[i].under;
    }
    highest = std::ranges::max(height);
    all_stone_top = std::ranges::min(stone_top);
  }

  void fill_layer(const Roles& roles, std::int16_t y, BlockId* cells) const {
    const BlockId stone = roles.stone;
    const BlockId above = y <= sea_top ? roles.water : air;
    if (y > highest || y <= all_stone_top) {
      std::fill_n(cells, chunk_area, y > highest ? above : stone);
      return;
    }
    for (int i = 0; i < chunk_area; ++i) {
      const BlockId at_surface = top[i];
      BlockId block = under[i];
      block = y <= stone_top[i] ? stone : block;
      block = y == height[i] ? at_surface : block;
      cells[i] = y > height[i] ? above : block;
    }
  }

  std::array<std::int16_t, chunk_area> height{};
  std::array<std::int16_t, chunk_area> stone_top{};
  std::array<std::int16_t, chunk_area> cave_ceiling{};
  std::array<BlockId, chunk_area> top{};
  std::array<BlockId, chunk_area> under{};
  int highest = 0;
  int all_stone_top = 0;
};

class Overworld final : public Generator {
 public:
  Overworld(std::uint64_t seed, const Roles& roles, Simd simd)
      : seed_(seed), roles_(roles), simd_(simd), terrain_(seed, roles, simd) {}

  void generate(ChunkPos bottom, std::span<Chunk> stack) const override {
    const Strata strata(sites_of(column_of(bottom)));
    const std::vector<Feature> features = find_features(seed_, terrain_, box_of(bottom));
    int top_y = std::max(strata.highest, sea_top);
    for (const Feature& feature : features) {
      top_y = std::max(top_y, feature.bounds().max.y);
    }

    DenseCells cells;
    ChunkPos pos = bottom;
    for (Chunk& chunk : stack) {
      const int bottom_y = origin_of(pos).y;
      if (bottom_y > top_y) {
        break;
      }
      for (int y = 0; y < chunk_size; ++y) {
        strata.fill_layer(roles_, static_cast<std::int16_t>(bottom_y + y), &cells[y * chunk_area]);
      }
      carve_caves(seed_, roles_, pos, strata.cave_ceiling, cells, simd_);
      for (const Feature& feature : features) {
        draw_feature(feature, roles_, pos, cells);
      }
      chunk = Chunk(cells, simd_);
      ++pos.y;
    }
  }

  GroundMap ground(ColumnPos column) const override {
    const std::vector<Site> sites = sites_of(column);
    GroundMap map;
    for (int i = 0; i < chunk_area; ++i) {
      map.height[i] = static_cast<std::int16_t>(sites[i].height);
      map.biome[i] = static_cast<std::uint8_t>(sites[i].biome);
    }
    return map;
  }

  void sample_far(const FarGrid& grid, std::span<FarSite> sites) const override {
    const int middle = grid.stride / 2;
    const std::vector<Site> ground = terrain_.sites(
        MapPoints::grid(grid.first_x + middle, grid.first_z + middle, grid.count, grid.stride));
    std::ranges::transform(ground, sites.begin(), [&](const Site& site) {
      return FarSite{static_cast<std::int16_t>(site.height),
                     static_cast<std::int16_t>(site.soil_depth),
                     site.top,
                     site.under,
                     roles_.stone,
                     site.height < sea_top ? roles_.water : air,
                     sea_top};
    });
    add_far_features(seed_, terrain_, roles_, grid, ground, sites);
  }

  std::string_view biome_name(std::uint8_t biome) const override {
    return name_of(static_cast<Biome>(biome));
  }

 private:
  std::vector<Site> sites_of(ColumnPos column) const {
    return terrain_.sites(
        MapPoints::grid(column.x * chunk_size, column.z * chunk_size, chunk_size, 1));
  }

  std::uint64_t seed_;
  Roles roles_;
  Simd simd_;
  Terrain terrain_;
};

}  // namespace

std::shared_ptr<const Generator> make_overworld(std::uint64_t seed, const Roles& roles, Simd simd) {
  return std::make_shared<Overworld>(seed, roles, simd);
}

}  // namespace terrapin::gen
