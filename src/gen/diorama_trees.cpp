// A diorama's trees: small, and joined by faces throughout, so that they can be printed.
#include "gen/diorama_plot.hpp"

#include <cmath>

namespace terrapin::gen {
namespace {

enum class CrownShape : std::uint8_t { round, cone, palm, cactus };

struct Kind {
  CrownShape crown;
  Role trunk;
  Role leaves;
};

constexpr Kind oak{CrownShape::round, Role::log, Role::leaves};
constexpr Kind birch{CrownShape::round, Role::birch_log, Role::birch_leaves};
constexpr Kind cherry{CrownShape::round, Role::cherry_log, Role::cherry_leaves};
constexpr Kind maple{CrownShape::round, Role::log, Role::maple_leaves};
constexpr Kind aspen{CrownShape::round, Role::birch_log, Role::aspen_leaves};
constexpr Kind jungle{CrownShape::round, Role::jungle_log, Role::jungle_leaves};
constexpr Kind pine{CrownShape::cone, Role::pine_log, Role::pine_leaves};
constexpr Kind palm{CrownShape::palm, Role::palm_log, Role::palm_leaves};
constexpr Kind cactus{CrownShape::cactus, Role::cactus, Role::cactus};

// The common kind, and one for contrast.
constexpr std::array<std::array<Kind, 2>, 7> woods{{{oak, birch},
                                                    {oak, cherry},
                                                    {maple, aspen},
                                                    {pine, aspen},
                                                    {birch, maple},
                                                    {oak, pine},
                                                    {cherry, birch}}};

using Cells = std::vector<std::pair<BlockPos, Role>>;

// From the cell above the ground, and `height` cells tall.
Cells grow(const Kind& kind, int height, Dice& dice) {
  Cells cells;
  const int top = height - 1;
  const auto disc = [&](int y, int radius_squared) {
    for_each_cell({{-3, y, -3}, {3, y, 3}}, [&](BlockPos p) {
      if (p.x * p.x + p.z * p.z <= radius_squared) {
        cells.emplace_back(p, kind.leaves);
      }
    });
  };
  const auto limb = [&](BlockPos way, std::initializer_list<std::pair<int, int>> steps) {
    for (const auto& [out, y] : steps) {
      cells.emplace_back(BlockPos{way.x * out, y, way.z * out}, kind.leaves);
    }
  };
  constexpr std::array<std::array<int, 5>, 3> rounds{
      {{1, 2, -1, -1, -1}, {2, 5, 5, 2, -1}, {2, 5, 10, 10, 5}}};
  constexpr std::array cone{0, 0, 1, 2, 1, 5, 2, 5, 10, 5};
  for (int down = 0; down < top - (height > 4 ? 1 : 0); ++down) {
    if (kind.crown == CrownShape::cone) {
      disc(top - down, cone[down]);
    } else if (kind.crown == CrownShape::round && down < 5) {
      disc(top - down, rounds[(height > 5 ? 1 : 0) + (height > 7 ? 1 : 0)][down]);
    }
  }
  if (kind.crown == CrownShape::palm) {
    disc(top, 0);
    disc(top - 1, 2);
    for (const BlockPos way : four_ways) {
      limb(way, {{2, top - 1}, {3, top - 1}, {3, top - 2}});
    }
  } else if (kind.crown == CrownShape::cactus && height > 4) {
    const int way = dice.between(0, 1);
    limb(four_ways[way], {{1, 1}, {2, 1}, {2, 2}});
    limb(four_ways[way + 2], {{1, 2}, {2, 2}, {2, 3}});
  }
  for (int y = 0; y < top - (kind.crown == CrownShape::cone ? 1 : 0) +
                          (kind.crown == CrownShape::cactus ? 1 : 0);
       ++y) {
    cells.emplace_back(BlockPos{0, y, 0}, kind.trunk);
  }
  return cells;
}

const Kind* choose_kind(const Plot& plot, Role ground, const std::array<Kind, 2>& wood,
                        Dice& dice) {
  const bool is_rare = dice.unit() < 0.3F;
  if (ground == Role::sand && plot.is(Landscape::desert)) {
    return dice.unit() < 0.1F ? &cactus : nullptr;
  }
  if (ground != Role::grass) {
    return nullptr;
  }
  const std::array<const Kind*, 4> kinds{&wood[is_rare ? 1 : 0], &pine, &palm,
                                         is_rare ? &jungle : &palm};
  return kinds[static_cast<int>(plot.recipe.landscape)];
}

}  // namespace

void plant_trees(Plot& plot) {
  Dice choice = plot.dice("trees");
  const std::array<Kind, 2>& wood = woods[choice.between(0, woods.size() - 1)];
  const double usual =
      plot.recipe.size.x * plot.recipe.size.z /
      std::array{230.0, 170.0, 260.0, 330.0}[static_cast<int>(plot.recipe.landscape)];
  int wanted = static_cast<int>(
      std::lround(plot.recipe.trees * (0.5 + usual * (0.7 + 0.6 * choice.unit()))));
  const int tallest = plot.recipe.size.y - 2 - plot.most_height();
  const Columns<float> groves = plot.noise("groves", 22, 1);
  const Box room = plot.box.grown(-1);
  for (int tries = 60 * wanted; tries > 0 && wanted > 0; --tries) {
    BlockPos foot{choice.between(2, plot.recipe.size.x - 3), 0,
                  choice.between(2, plot.recipe.size.z - 3)};
    foot.y = plot.heights[foot];
    const Kind* kind = choose_kind(plot, plot.at(foot), wood, choice);
    if (kind == nullptr || choice.unit() > 0.1F + groves[foot] * groves[foot]) {
      continue;
    }
    const int extra = std::array{0, 2, 1, -3}[static_cast<int>(kind->crown)];
    const Cells tree = grow(*kind, std::min(choice.between(6, 8) + extra, tallest), choice);
    ++foot.y;
    // Leaves keep a cell clear of the ground and of other trees.
    const bool fits = std::ranges::all_of(tree, [&](const auto& cell) {
      const BlockPos p = foot + cell.first;
      return room.contains(p) && plot.at(p) == Role::none &&
             plot.at({p.x, plot.heights[p], p.z}) != Role::snow &&
             (cell.second == kind->trunk || std::ranges::all_of(six_ways, [&](BlockPos way) {
                return plot.at(p + way) == Role::none;
              }));
    });
    if (fits) {
      std::ranges::for_each(tree,
                            [&](const auto& cell) { plot.put(foot + cell.first, cell.second); });
      --wanted;
    }
  }
}

}  // namespace terrapin::gen
