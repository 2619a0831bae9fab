#include "terrapin/nav/path.hpp"

#include <map>

#include "core/garden.hpp"

namespace terrapin::test {
namespace {

using Costs = std::map<std::array<int, 3>, std::int64_t>;
constexpr BlockPos up{0, 1, 0};

int cost_of(BlockId feet, BlockId /*floor*/) {
  if (feet == id("lava")) {
    return PathRules::forbidden;
  }
  return feet == id("water") ? 4 : 1;
}

// For cubes, fences and liquids, and a walker two cells tall; 0 if it is no move.
int plain_move(const Garden& garden, BlockPos from, BlockPos to) {
  const auto is_free = [&](BlockPos p) {
    const Cell cell = garden.world.cell_at(p);
    return cell.presence == Presence::loaded && !garden_blocks()->traits(cell.block).solid;
  };
  bool possible = std::abs(to.x - from.x) + std::abs(to.z - from.z) == 1 && to.y <= from.y + 1 &&
                  to.y >= from.y - 3;
  for (int y = to.y; y <= std::max(from.y, to.y) + 1; ++y) {
    possible = possible && is_free({to.x, y, to.z}) &&
               (y == to.y || y > from.y || garden.at({to.x, y, to.z}) == "air");
  }
  const bool is_held = !is_free(to - up) || garden.at(to) != "air";
  const bool can_rise = to.y <= from.y || (is_free(from + up + up) && !is_free(to - up));
  return possible && is_held && can_rise && garden.at(to - up) != "fence"
             ? cost_of(garden.world.cell_at(to).block, air)
             : 0;
}

Costs plain_search(const Garden& garden, BlockPos from) {
  Costs costs{{{from.x, from.y, from.z}, 0}};
  for (std::deque waiting{from}; !waiting.empty(); waiting.pop_front()) {
    const BlockPos p = waiting.front();
    for_each_cell({p - BlockPos{1, 3, 1}, p + BlockPos{1, 1, 1}}, [&](BlockPos q) {
      const int move =
          std::abs(q.x - p.x) + std::abs(q.z - p.z) == 1 ? plain_move(garden, p, q) : 0;
      const std::int64_t cost = costs[{p.x, p.y, p.z}] + move;
      if (move > 0 && cost < costs.try_emplace({q.x, q.y, q.z}, 1 << 30).first->second) {
        costs[{q.x, q.y, q.z}] = cost;
        waiting.push_back(q);
      }
    });
  }
  return costs;
}

void expect_as_plain(const Garden& garden, const Costs& costs, const Path& path, BlockPos to) {
  const auto distance = [&](BlockPos p) {
    return (p.x - to.x) * (p.x - to.x) + (p.y - to.y) * (p.y - to.y) + (p.z - to.z) * (p.z - to.z);
  };
  int nearest = 1 << 30;
  for (const auto& [p, cost] : costs) {
    nearest = std::min(nearest, distance({p[0], p[1], p[2]}));
  }
  const BlockPos end = path.cells.back();
  EXPECT_EQ(path.outcome, nearest == 0 ? Path::Outcome::complete : Path::Outcome::no_way);
  EXPECT_EQ(distance(end), nearest);
  std::int64_t walked = 0;
  for (std::size_t i = 1; i < path.cells.size(); ++i) {
    ASSERT_GT(plain_move(garden, path.cells[i - 1], path.cells[i]), 0) << path.cells[i];
    walked += plain_move(garden, path.cells[i - 1], path.cells[i]);
  }
  EXPECT_EQ(walked, path.cost);
  EXPECT_EQ(path.cost, costs.at({end.x, end.y, end.z}));
}

TEST(Paths, AreAsCheapAsAPlainSearchFindsAndEndAsNear) {
  Pathfinder pathfinder;
  int complete = 0;
  for (int seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    Garden garden;
    garden.area = box_of({0, -1, 0});  // all around is not loaded
    Dice dice(seed);
    for (int i = 0; i < 150; ++i) {
      garden.fill(any_box(dice, {{0, -4, 0}, {31, 3, 31}}, 5),
                  std::array{"stone", "air", "stone", "water", "lava", "fence"}[i % 6]);
    }
    const BlockPos from{15, 0, 15};
    garden.put(from - up, "stone");
    garden.fill({from - BlockPos{1, 0, 1}, from + BlockPos{1, 1, 1}}, "air");
    const Costs costs = plain_search(garden, from);
    for (int i = 0; i < 20; ++i) {
      const BlockPos to = any_cell(dice, {{-2, -1, -2}, {33, 1, 33}});
      const Path& path = pathfinder.find(garden.world, from, to, {.cost = cost_of});
      ASSERT_EQ(path.cells.front(), from);
      complete += path.complete();
      expect_as_plain(garden, costs, path, to);
    }
  }
  EXPECT_THAT(complete, AllOf(testing::Gt(20), testing::Lt(140)));
}

TEST(Paths, StopWhenTheirExpansionsRunOutAndSaySo) {
  Garden garden;
  garden.run(0);
  Pathfinder pathfinder;
  const Path& path = pathfinder.find(garden.world, {0, 0, 0}, {30, 0, 0}, {.most_expansions = 10});
  EXPECT_EQ(path.outcome, Path::Outcome::gave_up);
  EXPECT_EQ(path.cells.back(), (BlockPos{10, 0, 0}));
}

}  // namespace
}  // namespace terrapin::test
