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

int height_at_share(const Plot& plot, float share) {
  std::vector<int> sorted = plot.heights.values;
  const auto place =
      sorted.begin() + static_cast<int>(share * static_cast<float>(sorted.size() - 1));
  std::ranges::nth_element(sorted, place);
  return *place;
}

// Slopes are cut back to a step, and then lone columns and pits are levelled.
void smooth_heights(Plot& plot) {
  const int most_rise = plot.is(Landscape::alpine) || plot.is(Landscape::desert) ? 2 : 1;
  for (const bool backward : {false, true}) {
    for_each_cell(floor_of(plot.cells), [&](BlockPos forward) {
      const BlockPos p = backward ? floor_of(plot.cells).max - forward : forward;
      for (const BlockPos way : four_ways) {
        plot.heights[p] = plot.has(p + way)
                              ? std::min(plot.heights[p], plot.heights[p + way] + most_rise)
                              : plot.heights[p];
      }
    });
  }
  for_each_cell(floor_of(plot.cells), [&](BlockPos p) {
    int lowest = plot.recipe.size.y;
    int highest = 0;
    for (const BlockPos way : four_ways) {
      lowest = plot.has(p + way) ? std::min(lowest, plot.heights[p + way]) : lowest;
      highest = plot.has(p + way) ? std::max(highest, plot.heights[p + way]) : highest;
    }
    plot.heights[p] = std::clamp(plot.heights[p], lowest, highest);
  });
}

// Ponds that would be too small are filled in.
void find_water(Plot& plot) {
  Dice choice = plot.dice("water");
  const bool is_wet = choice.unit() < 0.75F || !plot.is(Landscape::temperate);
  const std::array shares{0.14F + 0.16F * choice.unit(), 0.12F, 0.05F, 0.5F};
  plot.water_level = plot.recipe.water_level.value_or(
      is_wet ? height_at_share(plot, shares[static_cast<int>(plot.recipe.landscape)]) + 1 : -1);
  plot.water_level = plot.recipe.water_level
                         ? plot.water_level
                         : std::min(plot.water_level, std::ranges::max(plot.heights.values));
  Columns<std::uint8_t> seen(plot.recipe.size);
  for_each_cell(floor_of(plot.cells), [&](BlockPos start) {
    std::vector<BlockPos> pond;
    const auto visit = [&](BlockPos p) {
      if (plot.has(p) && plot.heights[p] < plot.water_level && std::exchange(seen[p], 1) == 0) {
        pond.push_back(p);
      }
    };
    visit(start);
    for (std::size_t next = 0; next < pond.size();) {
      const BlockPos from = pond[next++];
      std::ranges::for_each(four_ways, [&](BlockPos way) { visit(from + way); });
    }
    for (const BlockPos p : pond) {
      plot.heights[p] = pond.size() < least_pond_cells ? plot.water_level : plot.heights[p];
    }
  });
}

bool is_near_water(const Plot& plot, BlockPos p, int reach) {
  bool found = false;
  for_each_cell(Box{p, p}.grown(reach) & floor_of(plot.cells),
                [&](BlockPos q) { found |= plot.heights[q] < plot.water_level; });
  return found;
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

void raise_heights(Plot& plot) {
  Dice choice = plot.dice("heights");
  const BlockPos size = plot.recipe.size;
  const int kind = static_cast<int>(plot.recipe.landscape);
  const auto roughness =
      static_cast<float>(plot.recipe.roughness.value_or(std::array{0.35, 0.6, 0.45, 0.4}[kind]));
  const auto across = static_cast<float>(size.x + size.z) / 2;
  const float usual = std::array{0.3F, 0.48F, 0.27F, 0.3F}[kind] * (0.85F + 0.3F * choice.unit()) *
                      std::min(across, static_cast<float>(size.y));
  const int amplitude = plot.recipe.amplitude.value_or(
      std::min(static_cast<int>(usual), plot.recipe.most_amplitude()));
  const int low = plot.most_height() - amplitude;

  const int octaves = across > 100 ? 5 : 3;
  Columns<float> land = plot.noise("heights", across * (0.85F - 0.35F * roughness), octaves,
                                   0.22F + 0.4F * roughness, plot.is(Landscape::alpine));
  // The far side rises, so that the whole surface shows.
  const float turn = choice.unit();
  const glm::vec2 summit = glm::vec2(0.5F) + glm::vec2(turn - 0.9F, -0.1F - 0.6F * turn) * 0.45F;
  for_each_cell(floor_of(plot.cells), [&](BlockPos p) {
    const glm::vec2 place = glm::vec2(p.x, p.z) / glm::vec2(size.x - 1, size.z - 1);
    const float inland = 1 - 2 * glm::distance(place, glm::vec2(0.48F));
    land[p] = plot.is(Landscape::island) ? std::max(inland + 0.3F, 0.0F) * (0.45F + 0.55F * land[p])
                                         : land[p] - (plot.is(Landscape::alpine) ? 2.2F : 0.8F) *
                                                         glm::distance(place, summit);
  });
  stretch_to_unit(land.values);
  for_each_cell(floor_of(plot.cells), [&](BlockPos p) {
    plot.heights[p] = low + static_cast<int>(std::round(profile(plot.recipe.landscape, land[p]) *
                                                        static_cast<float>(amplitude)));
  });
  smooth_heights(plot);
  find_water(plot);
}

void lay_soil(Plot& plot) {
  const Columns<float> patches = plot.noise("soil", 9, 2);
  const Columns<float> folds = plot.noise("strata", plot.recipe.size.x, 1);
  const int least_soil = plot.recipe.size.y < 32 ? 1 : 2;
  const bool is_desert = plot.is(Landscape::desert);
  constexpr std::array bands{Role::orange_terracotta, Role::terracotta,
                             Role::terracotta,        Role::white_terracotta,
                             Role::red_terracotta,    Role::yellow_terracotta};
  Columns<int> stone_top(plot.recipe.size);
  for_each_cell(floor_of(plot.cells), [&](BlockPos p) {
    const int top = plot.heights[p];
    const int reach = plot.is(Landscape::island) ? 5 : 1 + static_cast<int>(2 * patches[p]);
    const bool is_shore =
        top <= plot.water_level + (plot.is(Landscape::island) || is_desert ? 1 : 0) &&
        is_near_water(plot, p, is_desert ? 3 : reach);
    const bool is_sandy = top < plot.water_level || is_shore != is_desert;
    stone_top[p] =
        top - 1 - least_soil - static_cast<int>(patches[p] * (least_soil > 1 ? 2.9F : 1.4F));
    const Role soil = std::array{
        Role::soil, is_sandy ? Role::gravel : Role::soil, Role::sandstone,
        is_sandy ? Role::sandstone : Role::soil}[static_cast<int>(plot.recipe.landscape)];
    for (; p.y < top; ++p.y) {
      const int layer = (p.y + static_cast<int>(5 * folds[p])) * 48 / plot.recipe.size.y;
      const Role rock = is_desert && layer > 17 ? bands[layer / 2 % bands.size()] : Role::stone;
      plot.put(p, p.y > stone_top[p] ? soil : rock);
    }
    plot.put(p, is_sandy ? Role::sand : Role::grass);
  });
  for_each_cell(floor_of(plot.cells), [&](BlockPos p) {
    plot.rock_top[p] = plot.recipe.size.y;
    for_each_cell(Box{p, p}.grown(1) & floor_of(plot.cells), [&](BlockPos q) {
      plot.rock_top[p] = std::min(plot.rock_top[p], stone_top[q] + 1 - least_soil);
    });
  });
}

void pour_water(Plot& plot) {
  for_each_cell(floor_of(plot.cells), [&](BlockPos p) {
    for (p.y = plot.heights[p] + 1; p.y <= plot.water_level; ++p.y) {
      plot.put(p, Role::water);
    }
  });
}

void drop_snow(Plot& plot) {
  Dice choice = plot.dice("snow");
  const bool is_alpine = plot.is(Landscape::alpine);
  if (const bool is_cold = choice.unit() < 0.5F;
      !plot.recipe.snow_line && !is_alpine && (!is_cold || !plot.is(Landscape::temperate))) {
    return;
  }
  const int line = std::max(plot.recipe.snow_line.value_or(height_at_share(
                                plot, is_alpine ? 0.55F : 0.74F + 0.1F * choice.unit())),
                            plot.water_level + 1);
  const float blend = std::clamp(
      static_cast<float>(std::ranges::max(plot.heights.values) - line) * 0.6F, 1.5F, 8.0F);
  const Columns<float> patches = plot.noise("snow", 6, 2);
  const auto is_white = [&](BlockPos p) {
    return plot.has(p) && plot.heights[p] >= line &&
           static_cast<float>(plot.heights[p] - line + 1) > 1.3F * blend * patches[p];
  };
  for_each_cell(floor_of(plot.cells), [&](BlockPos p) {
    if (is_white(p) &&
        std::ranges::any_of(four_ways, [&](BlockPos way) { return is_white(p + way); })) {
      for (p.y = plot.heights[p] - 1; is_alpine && plot.at(p) == Role::soil; --p.y) {
        plot.put(p, Role::gravel);
      }
      plot.put({p.x, plot.heights[p], p.z}, Role::snow);
    }
  });
}

}  // namespace terrapin::gen
