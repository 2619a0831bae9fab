#include <fmt/format.h>

#include "gen/diorama_plot.hpp"

namespace terrapin {

Result<> check_recipe(const DioramaRecipe& recipe) {
  using Recipe = DioramaRecipe;
  Result<> outcome;
  const auto check = [&](std::string_view what, double value, double least, double most) {
    if (const bool is_within = value >= least && value <= most; outcome && !is_within) {
      outcome = fail(ErrorKind::invalid,
                     fmt::format("{} must be from {} to {}, not {}", what, least, most, value));
    }
  };
  for (int axis = 0; axis < 3; ++axis) {
    check("each side", recipe.size[axis], Recipe::least_side, Recipe::most_side);
  }
  if (outcome) {
    check("the roughness", recipe.roughness.value_or(0), 0, 1);
    check("at this height, the amplitude", recipe.amplitude.value_or(0), 0,
          recipe.most_amplitude());
    check("the water level", recipe.water_level.value_or(0), -1, recipe.size.y - 1);
    check("the snow line", recipe.snow_line.value_or(0), 0, recipe.size.y);
    check("the lava depth", recipe.lava_depth.value_or(recipe.size.y), Recipe::least_lava_depth,
          recipe.size.y);
    check("the tree density", recipe.trees, 0, Recipe::most_density);
    check("the ore frequency", recipe.ores, 0, Recipe::most_density);
    check("the caves' share", recipe.caves, Recipe::least_caves, Recipe::most_caves);
  }
  return outcome;
}

Result<Diorama> make_diorama(const DioramaRecipe& recipe, const BlockRoles& roles) {
  using gen::Role;
  const Result<gen::Roles> cast =
      check_recipe(recipe).and_then([&] { return gen::Roles::cast(roles, Role::leaves); });
  if (!cast) {
    return fail(cast.error());
  }
  gen::Plot plot(recipe);
  raise_heights(plot);
  lay_soil(plot);
  pour_water(plot);
  drop_snow(plot);
  plant_trees(plot);
  dig_caves(plot);
  seed_ores(plot);
  pool_lava(plot);
  clean_up(plot);

  Diorama diorama{.snow_line = recipe.size.y};
  for_each_cell(plot.cells.box(), [&](BlockPos p) {
    const Role role = plot.at(p);
    diorama.water_level = role == Role::water ? p.y : diorama.water_level;
    diorama.lava_level = role == Role::lava ? p.y : diorama.lava_level;
    diorama.snow_line = role == Role::snow ? std::min(p.y, diorama.snow_line) : diorama.snow_line;
    plot.cells[p] = (*cast)[role];
  });
  diorama.volume = std::move(plot.cells);
  return diorama;
}

}  // namespace terrapin
