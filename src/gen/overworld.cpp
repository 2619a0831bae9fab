#include "gen/deposits.hpp"
#include "gen/far_relief.hpp"
#include "gen/features.hpp"
#include "gen/ground_column.hpp"

namespace terrapin::gen {
namespace {

class Overworld final : public SmoothLand {
 public:
  Overworld(std::uint64_t seed, const Roles& roles, Simd simd)
      : fields_{seed, simd}, roles_(roles), terrain_(fields_), strata_(seed, roles) {}

  void generate(ChunkPos bottom, std::span<Chunk> stack) const override {
    const std::shared_ptr<const GroundColumn> kept = ground_column(column_of(bottom));
    const GroundColumn& layers = *kept;
    const std::vector<Feature> features = find_features(fields_.seed, terrain_, box_of(bottom));
    int top_y = layers.highest;
    for (const Feature& feature : features) {
      top_y = std::max(top_y, feature.bounds().max.y);
    }

    DenseCells cells;
    ChunkPos pos = bottom;
    for (Chunk& chunk : stack) {
      if (origin_of(pos).y > top_y) {
        break;
      }
      layers.fill(origin_of(pos).y, cells, fields_.simd);
      scatter_ores(fields_.seed, roles_, pos, layers.ore_ceiling, cells);
      carve_caves(fields_, roles_[Role::lava], pos, layers.cave_ceiling, cells);
      adorn_caves(fields_.seed, roles_, pos, layers.cave_ceiling, cells);
      draw_features(features, roles_, pos, cells);
      layers.sow(origin_of(pos).y, cells);
      chunk = Chunk(cells, fields_.simd);
      ++pos.y;
    }
  }

  GroundMap ground(ColumnPos column) const override { return ground_column(column)->ground; }

  void sample_far(const FarGrid& grid, std::span<FarSite> sites) const override {
    sample_middles(grid, MapPoints::grid, sites);
  }
  void sample_far_roughly(const FarGrid& grid, std::span<FarSite> sites) const override {
    sample_middles(grid, MapPoints::rough_grid, sites);
  }

  void sample_relief(TilePos tile, Relief& relief) const override {
    sample_far_relief(fields_.seed, terrain_, strata_, roles_, tile, relief);
  }

  // In batches on the stack: a game calls this from its frame loop.
  void sample_climate(const FarGrid& grid, std::span<Climate> climates) const override {
    constexpr int batch = 256;
    std::array<std::int32_t, batch> x{};
    std::array<std::int32_t, batch> z{};
    std::array<float, batch> warmth{};
    std::array<float, batch> moisture{};
    for (int first = 0; first < std::ssize(climates); first += batch) {
      const int count = std::min(batch, static_cast<int>(climates.size()) - first);
      for (int i = 0; i < count; ++i) {
        x[i] = grid.first_x + (first + i) % grid.count * grid.stride + grid.stride / 2;
        z[i] = grid.first_z + (first + i) / grid.count * grid.stride + grid.stride / 2;
      }
      fields_.sample(warmth_noise, {.x = x, .z = z}, warmth);
      fields_.sample(moisture_noise, {.x = x, .z = z}, moisture);
      for (int i = 0; i < count; ++i) {
        climates[first + i] = {warmth[i], moisture[i]};
      }
    }
  }

  std::string_view biome_name(std::uint8_t biome) const override {
    return cover_of(static_cast<Biome>(biome)).name;
  }

 private:
  std::shared_ptr<const GroundColumn> ground_column(ColumnPos column) const {
    return columns_.at(column.x, column.z, terrain_, strata_, roles_, column);
  }

  void sample_middles(const FarGrid& grid, MapPoints (*make_points)(int, int, int, int),
                      std::span<FarSite> sites) const {
    const int middle = grid.stride / 2;
    const std::vector<Site> ground = terrain_.sites(
        make_points(grid.first_x + middle, grid.first_z + middle, grid.count, grid.stride));
    std::ranges::transform(ground, sites.begin(),
                           [&](const Site& site) { return from_afar(site); });
    add_far_features(fields_.seed, terrain_, roles_, grid, ground, sites);
  }

  FarSite from_afar(const Site& site) const {
    const std::span<const BlockId> beds = strata_.from(site, site.height);
    const bool is_bare = site.soil_depth == 0;
    FarSite far{.height = static_cast<std::int16_t>(site.height),
                .soil_depth = static_cast<std::int16_t>(site.soil_depth),
                .top = is_bare ? beds[0] : roles_[site.top],
                .soil = is_bare ? beds[0] : roles_[site.under],
                .rock = roles_[site.banded ? Role::terracotta : Role::stone],
                .liquid = site.wet() ? roles_[Role::water] : air,
                .liquid_top = static_cast<std::int16_t>(site.water_top),
                .beds = beds};
    if (site.frozen) {
      far.crown = roles_[Role::ice];
      far.crown_bottom = far.crown_top = far.liquid_top--;
    }
    return far;
  }

  Fields fields_;
  Roles roles_;
  Terrain terrain_;
  Strata strata_;
  RecentCache<GroundColumn> columns_{32};  // a column's ground is asked for just before its chunks
};

}  // namespace

std::shared_ptr<const Generator> make_overworld(std::uint64_t seed, const Roles& roles, Simd simd) {
  return std::make_shared<Overworld>(seed, roles, simd);
}

}  // namespace terrapin::gen
