// Fills the caverns' halls with rock, lava and mushrooms.
#include "gen/features.hpp"
#include "gen/halls.hpp"

namespace terrapin::gen {
namespace {

constexpr int grove_square_metres = 12;

constexpr std::array cavern_beds{Role::basalt,           Role::basalt,  Role::slate,
                                 Role::granite,          Role::granite, Role::slate,
                                 Role::brown_terracotta, Role::granite, Role::slate};
constexpr int bed_metres = 4;

Role role_at(const Hall& hall, int y) {
  if (y > hall.floor && y < hall.roof) {
    if (y <= sea_top) {
      return Role::lava;
    }
    return hall.has_fall ? Role::falling_lava : Role::none;
  }
  if (y <= hall.floor && y > hall.floor - hall.floor_depth) {
    return hall.floor_role;
  }
  if (y == hall.roof && hall.has_fall) {
    return Role::lava;
  }
  if (y >= hall.roof && y < hall.roof + hall.roof_depth) {
    return hall.roof_role;
  }
  return cavern_beds[static_cast<unsigned>(y + hall.dip + 256) / bed_metres % cavern_beds.size()];
}

class Caverns final : public Generator {
 public:
  Caverns(const Fields& world, const Roles& roles) : world_(world), roles_(roles) {}

  Box limits() const override { return cavern_limits; }

  void generate(ChunkPos bottom, std::span<Chunk> stack) const override {
    const std::vector<Hall> halls = halls_of(column_of(bottom));
    const std::vector<Feature> grove = find_grove(box_of(bottom).grown(Model::max_radius));
    DenseCells cells;
    for (int layer = 0; layer < std::ssize(stack); ++layer) {
      const ChunkPos pos{bottom.x, bottom.y + layer, bottom.z};
      for (int i = 0; i < chunk_cells; ++i) {
        cells[i] = roles_[role_at(halls[i % chunk_area], origin_of(pos).y + i / chunk_area)];
      }
      draw_features(grove, roles_, pos, cells);
      stack[layer] = Chunk(cells, world_.simd);
    }
  }

  GroundMap ground(ColumnPos column) const override {
    const std::vector<Hall> halls = halls_of(column);
    GroundMap map;
    for (int i = 0; i < chunk_area; ++i) {
      map.height[i] = static_cast<std::int16_t>(halls[i].floor);
      map.biome[i] = static_cast<std::uint8_t>(halls[i].biome);
    }
    return map;
  }

  // The roof is a crown without a trunk, or with a fall of lava for one.
  void sample_far(const FarGrid& grid, std::span<FarSite> sites) const override {
    const MapPoints points = MapPoints::grid(
        grid.first_x + grid.stride / 2, grid.first_z + grid.stride / 2, grid.count, grid.stride);
    std::ranges::transform(
        survey_halls(world_, points, grid.stride), sites.begin(), [&](const Hall& hall) {
          return FarSite{.height = static_cast<std::int16_t>(hall.floor),
                         .soil_depth = static_cast<std::int16_t>(std::min(hall.floor_depth, 1)),
                         .top = roles_[hall.floor_depth > 0 ? hall.floor_role : Role::slate],
                         .rock = roles_[Role::slate],
                         .liquid = hall.is_flooded() ? roles_[Role::lava] : air,
                         .liquid_top = sea_top,
                         .crown = roles_[Role::slate],
                         .trunk = hall.has_fall ? roles_[Role::falling_lava] : air,
                         .crown_bottom = static_cast<std::int16_t>(hall.roof),
                         .crown_top = cavern_limits.max.y};
        });
  }

  std::string_view biome_name(std::uint8_t biome) const override {
    constexpr std::array names{"ash_plain", "lava_sea", "basalt_steps", "crystal_garden",
                               "glowing_grove"};
    return names[biome % names.size()];
  }

 private:
  std::vector<Hall> halls_of(ColumnPos column) const {
    return survey_halls(
        world_, MapPoints::grid(column.x * chunk_size, column.z * chunk_size, chunk_size, 1));
  }

  std::vector<Feature> find_grove(const Box& area) const {
    Spots spots(hash(world_.seed, 47), area, grove_square_metres, 3);
    const std::vector<Hall> halls = survey_halls(world_, spots.points);
    std::vector<Feature> grove;
    for (std::size_t i = 0; i < halls.size(); ++i) {
      Dice& dice = spots.dice[i];
      if (halls[i].biome == HallBiome::glowing_grove && halls[i].floor_depth > 0 &&
          dice.unit() < 0.45F) {
        const Model& model = model_of(Species::glow_mushroom, dice.between(0, 1 << 20));
        grove.push_back({&model,
                         {spots.points.x[i], halls[i].floor + 1, spots.points.z[i]},
                         dice.between(0, 7)});
      }
    }
    return grove;
  }

  Fields world_;
  Roles roles_;
};

}  // namespace

std::shared_ptr<const Generator> make_caverns(std::uint64_t seed, const Roles& roles, Simd simd) {
  return std::make_shared<Caverns>(Fields{seed, simd}, roles);
}

}  // namespace terrapin::gen
