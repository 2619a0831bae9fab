// A diorama's heights, soil, water and snow.
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include "gen/diorama_plot.hpp"
#include "terrapin/gen/noise.hpp"

namespace terrapin::gen {
namespace {

constexpr std::size_t least_pond_cells = 10;

void stretch_to_unit(std::vector<float>& values) {
  const auto [low, high] = std::ranges::minmax(values);
  for (float& value : values) {
    value = (value - low) / std::max(high - low, 1e-6F);
  }
}

float eased(float share) {
  share = std::clamp(share, 0.0F, 1.0F);
  return share * share * (3 - 2 * share);
}

float profile(Landscape landscape, float share) {
  switch (landscape) {
    case Landscape::alpine:
      return share * (0.45F + 0.55F * share);
    case Landscape::desert:  // a hollow, a plain and a mesa
      return 0.28F * eased(share / 0.3F) + 0.14F * share + 0.58F * eased((share - 0.58F) / 0.2F);
    case Landscape::island:  // a shelf for the beach
      return 0.3F * eased(share / 0.55F) + 0.12F * share + 0.58F * eased((share - 0.55F) / 0.5F);
    default:
      return 0.25F * eased(share / 0.25F) + 0.75F * share * (0.35F + 0.65F * share);
  }
}

}  // namespace

Columns<float> Plot::noise(std::string_view pass, double wavelength, int octaves, float gain,
                           bool ridged) const {
  std::vector<std::int32_t> x;
  std::vector<std::int32_t> z;
  for_each_cell(floor_of(cells), [&](BlockPos p) {
    x.push_back(p.x + 1000);
    z.push_back(p.z + 3000);
  });
  Columns<float> field(recipe.size);
  sample_noise({hash(recipe.seed, hash_text(pass)), wavelength, octaves, gain, ridged}, {x, {}, z},
               field.values);
  stretch_to_unit(field.values);
  return field;
}

int Plot::height_at_share(float share) const {
  std::vector<int> sorted = heights.values;
  const auto place =
      sorted.begin() + static_cast<int>(share * static_cast<float>(sorted.size() - 1));
  std::ranges::nth_element(sorted, place);
  return *place;
}

// Slopes are cut back to a step, and then lone columns and pits are levelled.
void Plot::smooth_heights() {
  const int step = is(Landscape::alpine) || is(Landscape::desert) ? 2 : 1;
  for (const bool backward : {false, true}) {
    for_each_cell(floor_of(cells), [&](BlockPos forward) {
      const BlockPos p = backward ? floor_of(cells).max - forward : forward;
      for (const BlockPos way : four_ways) {
        heights[p] = has(p + way) ? std::min(heights[p], heights[p + way] + step) : heights[p];
      }
    });
  }
  for_each_cell(floor_of(cells), [&](BlockPos p) {
    int lowest = recipe.size.y;
    int highest = 0;
    for (const BlockPos way : four_ways) {
      lowest = has(p + way) ? std::min(lowest, heights[p + way]) : lowest;
      highest = has(p + way) ? std::max(highest, heights[p + way]) : highest;
    }
    heights[p] = std::clamp(heights[p], lowest, highest);
  });
}

// Ponds that would be too small are filled in.
void Plot::find_water() {
  Dice choice = dice("water");
  const bool is_wet = choice.unit() < 0.75F || !is(Landscape::temperate);
  const std::array shares{0.14F + 0.16F * choice.unit(), 0.12F, 0.05F, 0.5F};
  water_level = recipe.water_level.value_or(
      is_wet ? height_at_share(shares[static_cast<int>(recipe.landscape)]) + 1 : -1);
  water_level =
      recipe.water_level ? water_level : std::min(water_level, std::ranges::max(heights.values));
  Columns<std::uint8_t> seen(recipe.size);
  for_each_cell(floor_of(cells), [&](BlockPos start) {
    std::vector<BlockPos> pond;
    const auto visit = [&](BlockPos p) {
      if (has(p) && heights[p] < water_level && std::exchange(seen[p], 1) == 0) {
        pond.push_back(p);
      }
    };
    visit(start);
    for (std::size_t next = 0; next < pond.size();) {
      const BlockPos from = pond[next++];
      std::ranges::for_each(four_ways, [&](BlockPos way) { visit(from + way); });
    }
    for (const BlockPos p : pond) {
      heights[p] = pond.size() < least_pond_cells ? water_level : heights[p];
    }
  });
}

void Plot::raise_heights() {
  Dice choice = dice("heights");
  const BlockPos size = recipe.size;
  const int kind = static_cast<int>(recipe.landscape);
  const auto roughness =
      static_cast<float>(recipe.roughness.value_or(std::array{0.35, 0.6, 0.45, 0.4}[kind]));
  const auto across = static_cast<float>(size.x + size.z) / 2;
  const float usual = std::array{0.3F, 0.48F, 0.27F, 0.3F}[kind] * (0.85F + 0.3F * choice.unit()) *
                      std::min(across, static_cast<float>(size.y));
  const int amplitude =
      recipe.amplitude.value_or(std::min(static_cast<int>(usual), recipe.most_amplitude()));
  const int low = most_height() - amplitude;

  const int octaves = across > 100 ? 5 : 3;
  Columns<float> land = noise("heights", across * (0.85F - 0.35F * roughness), octaves,
                              0.22F + 0.4F * roughness, is(Landscape::alpine));
  // The far side rises, so that the whole surface shows.
  const float turn = choice.unit();
  const glm::vec2 summit = glm::vec2(0.5F) + glm::vec2(turn - 0.9F, -0.1F - 0.6F * turn) * 0.45F;
  for_each_cell(floor_of(cells), [&](BlockPos p) {
    const glm::vec2 place = glm::vec2(p.x, p.z) / glm::vec2(size.x - 1, size.z - 1);
    const float inland = 1 - 2 * glm::distance(place, glm::vec2(0.48F));
    land[p] = is(Landscape::island)
                  ? std::max(inland + 0.3F, 0.0F) * (0.45F + 0.55F * land[p])
                  : land[p] - (is(Landscape::alpine) ? 2.2F : 0.8F) * glm::distance(place, summit);
  });
  stretch_to_unit(land.values);
  for_each_cell(floor_of(cells), [&](BlockPos p) {
    heights[p] = low + static_cast<int>(std::round(profile(recipe.landscape, land[p]) *
                                                   static_cast<float>(amplitude)));
  });
  smooth_heights();
  find_water();
}

bool Plot::is_near_water(BlockPos p, int reach) const {
  bool found = false;
  for_each_cell(Box{p, p}.grown(reach) & floor_of(cells),
                [&](BlockPos q) { found |= heights[q] < water_level; });
  return found;
}

void Plot::lay_soil() {
  const Columns<float> patches = noise("soil", 9, 2);
  const Columns<float> folds = noise("strata", recipe.size.x, 1);
  const int least_soil = recipe.size.y < 32 ? 1 : 2;
  const bool is_desert = is(Landscape::desert);
  constexpr std::array bands{Role::orange_terracotta, Role::terracotta,
                             Role::terracotta,        Role::white_terracotta,
                             Role::red_terracotta,    Role::yellow_terracotta};
  Columns<int> stone_top(recipe.size);
  for_each_cell(floor_of(cells), [&](BlockPos p) {
    const int top = heights[p];
    const int reach = is(Landscape::island) ? 5 : 1 + static_cast<int>(2 * patches[p]);
    const bool is_shore = top <= water_level + (is(Landscape::island) || is_desert ? 1 : 0) &&
                          is_near_water(p, is_desert ? 3 : reach);
    const bool is_sandy = top < water_level || is_shore != is_desert;
    stone_top[p] =
        top - 1 - least_soil - static_cast<int>(patches[p] * (least_soil > 1 ? 2.9F : 1.4F));
    const Role soil =
        std::array{Role::soil, is_sandy ? Role::gravel : Role::soil, Role::sandstone,
                   is_sandy ? Role::sandstone : Role::soil}[static_cast<int>(recipe.landscape)];
    for (; p.y < top; ++p.y) {
      const int layer = (p.y + static_cast<int>(5 * folds[p])) * 48 / recipe.size.y;
      const Role rock = is_desert && layer > 17 ? bands[layer / 2 % bands.size()] : Role::stone;
      put(p, p.y > stone_top[p] ? soil : rock);
    }
    put(p, is_sandy ? Role::sand : Role::grass);
  });
  for_each_cell(floor_of(cells), [&](BlockPos p) {
    rock_top[p] = recipe.size.y;
    for_each_cell(Box{p, p}.grown(1) & floor_of(cells), [&](BlockPos q) {
      rock_top[p] = std::min(rock_top[p], stone_top[q] + 1 - least_soil);
    });
  });
}

void Plot::pour_water() {
  for_each_cell(floor_of(cells), [&](BlockPos p) {
    for (p.y = heights[p] + 1; p.y <= water_level; ++p.y) {
      put(p, Role::water);
    }
  });
}

void Plot::drop_snow() {
  Dice choice = dice("snow");
  const bool is_alpine = is(Landscape::alpine);
  if (const bool is_cold = choice.unit() < 0.5F;
      !recipe.snow_line && !is_alpine && (!is_cold || !is(Landscape::temperate))) {
    return;
  }
  const int line = std::max(
      recipe.snow_line.value_or(height_at_share(is_alpine ? 0.55F : 0.74F + 0.1F * choice.unit())),
      water_level + 1);
  const float blend =
      std::clamp(static_cast<float>(std::ranges::max(heights.values) - line) * 0.6F, 1.5F, 8.0F);
  const Columns<float> patches = noise("snow", 6, 2);
  const auto is_white = [&](BlockPos p) {
    return has(p) && heights[p] >= line &&
           static_cast<float>(heights[p] - line + 1) > 1.3F * blend * patches[p];
  };
  for_each_cell(floor_of(cells), [&](BlockPos p) {
    if (is_white(p) &&
        std::ranges::any_of(four_ways, [&](BlockPos way) { return is_white(p + way); })) {
      for (p.y = heights[p] - 1; is_alpine && at(p) == Role::soil; --p.y) {
        put(p, Role::gravel);
      }
      put({p.x, heights[p], p.z}, Role::snow);
    }
  });
}

}  // namespace terrapin::gen
