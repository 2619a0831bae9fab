#include "terrapin/gen/diorama.hpp"

#include <cmath>
#include <map>
#include <numeric>

#include "support/check.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::test {
namespace {

using Rule = DioramaRule;

const BlockRoles& roles() {
  static const BlockRoles all = [] {
    BlockRoles numbered;
    for (const std::string_view name : role_names()) {
      numbered.emplace(name, numbered.size() + 1);
    }
    return numbered;
  }();
  return all;
}

std::string broken_rules(const Diorama& diorama) {
  std::string text;
  for (const auto& [rule, cell] : must(validate_diorama(diorama, roles()))) {
    text.append(std::to_string(static_cast<int>(rule)))
        .append(" at ")
        .append(to_string(cell))
        .append("; ");
  }
  return text;
}

std::map<std::string, int> census(const Volume& volume, int low = 0, int high = 255) {
  std::vector<int> counts(roles().size() + 1);
  for_each_cell(volume.box() & Box{{0, low, 0}, {255, high, 255}},
                [&](BlockPos p) { ++counts[volume[p]]; });
  std::map<std::string, int> named;
  for (const auto& [name, block] : roles()) {
    if (counts[block] > 0) {
      named[name.substr(name.find('_') + 1)] += counts[block];
    }
  }
  return named;
}

TEST(Diorama, AThousandSeedsKeepEveryRule) {
  std::map<std::string, int> having;
  int deep_ore = 0;
  int shallow_ore = 0;
  Volume last(DioramaRecipe().size);
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    const Diorama diorama = must(make_diorama({seed}, roles()));
    ASSERT_EQ(broken_rules(diorama), "") << seed;
    for (const auto& [name, count] : census(diorama.volume)) {
      ++having[name];
    }
    deep_ore += census(diorama.volume, 0, 9)["ore"];
    shallow_ore += census(diorama.volume, 10, 19)["ore"];
    EXPECT_GT(std::inner_product(last.cells.begin(), last.cells.end(), diorama.volume.cells.begin(),
                                 0, std::plus(), std::not_equal_to()),
              10000);
    last = diorama.volume;
  }
  EXPECT_EQ(having["ore"], 1000);
  EXPECT_GT(having["leaves"], 980);
  EXPECT_NEAR(having["water"], 750, 50);
  EXPECT_NEAR(having["snow"], 500, 50);
  EXPECT_NEAR(having["lava"], 500, 50);
  EXPECT_GT(deep_ore, 1.3 * shallow_ore);
  EXPECT_EQ(having.size(), 10) << "only stone, soil, grass, sand and log besides";
}

TEST(Diorama, EveryLandscapeSizeAndParameterKeepsThemToo) {
  Dice dice(1);
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    DioramaRecipe recipe{seed};
    const int most = std::array{16, 24, 48, 80}[seed / 4 % 4];
    recipe.size = {dice.between(16, most), dice.between(16, most), dice.between(16, most)};
    recipe.landscape = static_cast<Landscape>(seed % 4);
    if (seed >= 200) {
      recipe.roughness = dice.unit();
      recipe.amplitude = dice.between(0, recipe.size.y / 2 - 5);
      recipe.water_level = dice.between(-1, recipe.size.y - 1);
      recipe.snow_line = dice.between(0, recipe.size.y);
      recipe.lava_depth = dice.between(5, 16);
      recipe.trees = 4 * dice.unit();
      recipe.ores = 0.1 + 3 * dice.unit();
      recipe.caves = seed / 16 % 2 == 0 ? DioramaRecipe::least_caves : DioramaRecipe::most_caves;
    }
    EXPECT_EQ(broken_rules(must(make_diorama(recipe, roles()))), "")
        << seed << " of " << recipe.size;
  }
  for (const BlockPos size : {BlockPos{256, 16, 256}, {16, 256, 16}, {256, 48, 16}}) {
    EXPECT_EQ(broken_rules(must(make_diorama({1, size}, roles()))), "") << size;
  }
}

TEST(Diorama, ParametersDoWhatTheySay) {
  const auto count = [](const DioramaRecipe& recipe, const std::string& name) {
    return census(must(make_diorama(recipe, roles())).volume)[name];
  };
  EXPECT_EQ(must(make_diorama({7}, roles())).volume, must(make_diorama({7}, roles())).volume);
  EXPECT_EQ(must(make_diorama({.water_level = 33}, roles())).water_level, 33);
  EXPECT_EQ(count({.water_level = -1}, "water"), 0);
  EXPECT_GT(count({.snow_line = 28}, "snow"), count({.snow_line = 34}, "snow"));
  EXPECT_GT(must(make_diorama({.lava_depth = 12}, roles())).lava_level,
            must(make_diorama({.lava_depth = 22}, roles())).lava_level);
  EXPECT_EQ(count({.trees = 0}, "log"), 0);
  EXPECT_GT(count({.ores = 3}, "ore"), 2 * count({}, "ore"));
  EXPECT_LT(count({.caves = 0.18}, "stone"), count({}, "stone"));
  EXPECT_THAT(error_of(make_diorama({.size = {48, 300, 48}}, roles())), HasSubstr("16 to 256"));
  EXPECT_THAT(error_of(make_diorama({.roughness = std::nan("")}, roles())), HasSubstr("roughness"));
}

// Flat land with grass at y = 12, a pond, a tunnel, ore and lava.
struct Sample : Diorama {
  Sample() : Diorama{Volume({20, 20, 20}), 12, 12, 2} {
    fill({{0, 0, 0}, {19, 9, 19}}, "stone")
        .fill({{0, 10, 0}, {19, 11, 19}}, "soil")
        .fill({{0, 12, 0}, {19, 12, 19}}, "grass");
    fill({{2, 11, 2}, {4, 11, 4}}, "sand").fill({{2, 12, 2}, {4, 12, 4}}, "water").fill(tunnel, "");
    fill({{15, 2, 2}, {16, 2, 2}}, "iron_ore").fill({{15, 2, 16}, {16, 2, 17}}, "lava");
  }
  Sample& fill(const Box& box, const std::string& role) {
    for_each_cell(box, [&](BlockPos p) { volume[p] = role.empty() ? air : roles().at(role); });
    return *this;
  }
  Sample& put(BlockPos p, const std::string& role) { return fill({p, p}, role); }

  static constexpr Box tunnel{{0, 4, 8}, {19, 6, 10}};
};

TEST(Diorama, TheValidatorCatchesEachBrokenRule) {
  ASSERT_EQ(broken_rules(Sample()), "");
  const std::vector<std::pair<Rule, Sample>> cases{
      {Rule::known_blocks, Sample().put({1, 1, 1}, "lantern")},
      {Rule::gentle_slopes, Sample().put({9, 12, 9}, "soil").put({9, 13, 9}, "grass")},
      {Rule::soil_layers, Sample().put({9, 11, 9}, "stone")},
      {Rule::one_water_level, Sample().put({3, 13, 3}, "water")},
      {Rule::held_water, Sample().put({3, 12, 3}, "")},
      {Rule::no_puddles, Sample().put({9, 11, 9}, "sand").put({9, 12, 9}, "water")},
      {Rule::snow_above_line, Sample().put({3, 11, 3}, "snow")},
      {Rule::bare_snow, Sample().put({9, 12, 9}, "snow").put({9, 13, 9}, "grass")},
      {Rule::rooted_trees, Sample().put({9, 12, 9}, "snow").put({9, 13, 9}, "log")},
      {Rule::whole_crowns, Sample().put({1, 13, 9}, "log").put({0, 13, 9}, "leaves")},
      {Rule::cave_share, Sample().fill({{0, 4, 0}, {19, 8, 19}}, "").put({9, 4, 9}, "stone")},
      {Rule::open_caves, Sample().fill({{0, 4, 8}, {1, 6, 10}}, "stone")},
      {Rule::no_thin_rock, Sample().fill({{9, 4, 8}, {9, 6, 10}}, "stone")},
      {Rule::clustered_ores, Sample().put({5, 1, 5}, "gold_ore")},
      {Rule::deep_lava, Sample().fill({{15, 8, 16}, {16, 8, 17}}, "lava")},
      {Rule::held_lava, Sample().put({14, 2, 16}, "")},
      {Rule::connected, Sample().put({9, 16, 9}, "leaves")}};
  for (std::size_t i = 0; i < cases.size(); ++i) {
    EXPECT_EQ(static_cast<std::size_t>(cases[i].first), i);
    EXPECT_THAT(must(validate_diorama(cases[i].second, roles())),
                testing::Contains(testing::Field(&BrokenRule::rule, cases[i].first)))
        << i;
  }
}

}  // namespace
}  // namespace terrapin::test
