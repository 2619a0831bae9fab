#include <cmath>
#include <cstring>

#include "mesh/far_mesher.hpp"
#include "support/worlds.hpp"

namespace terrapin::test {
namespace {

// From so high, looking down, that all of the view is in the frustum.
Viewer overhead(double x, double z, double view_metres) {
  return {.camera = {{x, 700, z}, 0, -90, 179},
          .view_metres = view_metres,
          .full_detail_metres = 96,
          .far_cell_pixels = 24};
}

using Levels = std::map<TilePos, int>;  // the level that draws each piece of ground

class Horizon : public testing::Test {
 protected:
  Horizon() { world.set_mesh_sink(sink); }
  ~Horizon() override {
    runner->stalled = false;
    runner->run_all();
  }

  void look(const Viewer& viewer) {
    eye = viewer.camera.position;
    world.set_viewer(viewer);
  }

  // A column, or the quarter of a tile in which an item's first quad lies.
  TilePos ground_of(const DrawItem& item) const {
    if (item.level == 0) {
      return TilePos::holding(item.origin, 0);
    }
    FarQuad quad;
    std::memcpy(&quad, &sink->meshes.at(item.mesh).at(item.groups.starts[0] * sizeof quad),
                sizeof quad);
    return TilePos::holding(item.origin, item.level).child(quad.x() / 16 + 2 * (quad.z() / 16));
  }

  // Fails if any ground is drawn twice. A flat column has one mesh; walls repeat a quarter's.
  Levels drawn() {
    Levels tiles;
    for (const DrawItem& item : world.draw_list().items) {
      EXPECT_TRUE(sink->meshes.contains(item.mesh));
      if (item.groups.total() > item.groups.starts[0]) {
        EXPECT_EQ(tiles.emplace(ground_of(item), item.level).first->second, item.level);
      }
    }
    for (const auto& [tile, level] : tiles) {
      for (TilePos above = tile.parent(); above.level <= max_level; above = above.parent()) {
        EXPECT_FALSE(tiles.contains(above));
      }
    }
    return tiles;
  }

  // The level that draws a place; -1 in a hole.
  static int level_at(const Levels& tiles, const glm::dvec3& place) {
    for (int size = 0; size <= max_level; ++size) {
      if (const auto found = tiles.find(TilePos::holding(cell_of(place), size));
          found != tiles.end()) {
        return found->second;
      }
    }
    return -1;
  }

  // Calls `check(level, distance)` at places all round the eye.
  template <class Check>
  void probe(double most_metres, Check check) {
    const Levels tiles = drawn();
    for (int i = 0; i < 600; ++i) {
      const double distance = std::pow(most_metres, i / 600.0);
      check(level_at(tiles, eye + distance * glm::dvec3(std::cos(i), 0, std::sin(i))), distance);
    }
  }

  glm::dvec3 eye{0};
  std::shared_ptr<ManualRunner> runner = std::make_shared<ManualRunner>();
  std::shared_ptr<MemorySink> sink = std::make_shared<MemorySink>();
  World world{config("flat", runner)};
};

TEST_F(Horizon, DetailIsAsAskedOutToTheLongestView) {
  look(overhead(-777, 999'900'000, 65000));
  must(world.settle());
  probe(65000, [](int level, double distance) {
    ASSERT_GE(level, 0) << distance;
    EXPECT_TRUE(level == 0 || (distance >= 95 && (1 << level) / distance * 771 < 24.5))
        << level << " at " << distance;
    EXPECT_TRUE(distance < 300 || (1 << level) / distance * 771 > 7) << "too fine at " << distance;
  });
}

TEST_F(Horizon, DoublingTheViewAddsOneRingOfTiles) {
  std::vector<std::size_t> counts;
  for (const double view : {4000, 8000, 16000, 32000}) {
    look(overhead(5, 5, view));
    must(world.settle());
    counts.push_back(sink->meshes.size());
    EXPECT_LT(counts.back(), counts.front() + 50 * counts.size());
  }
}

TEST_F(Horizon, CoarseLandComesFirstAndNoGroundIsLostOrDoubledOnTheMove) {
  runner->stalled = true;
  look(overhead(0, 0, 4000));
  Dice dice(1);
  const auto step = [&] {
    runner->run_some(dice);
    must(world.update());
  };
  for (bool covered = false; !covered;) {
    step();
    covered = true;
    probe(4000, [&](int level, double) { covered = covered && level >= 0; });
  }
  EXPECT_GT(world.stats().pending, 50);
  for (int frame = 0; frame < 150; ++frame) {
    look(overhead(frame * 13.0, frame * -7.0, 4000));
    step();
    probe(3700, [&](int level, double distance) {
      ASSERT_GE(level, 0) << "a hole at " << distance << " in frame " << frame;
    });
  }
}

TEST_F(Horizon, AFullSinkTakesFarDetailFirstAndLeavesNoHole) {
  Viewer viewer = overhead(0, 0, 8000);
  viewer.far_cell_pixels = 8;
  look(viewer);
  must(world.settle());
  sink->budget_bytes = sink->bytes / 3;
  world.set_mesh_sink(sink);
  must(world.settle());
  EXPECT_GT(world.stats().detail_cuts, 0);
  probe(8000, [](int level, double distance) {
    ASSERT_TRUE(distance < 95 ? level == 0 : level >= 0) << distance;
  });

  sink->budget_bytes = 100;
  world.set_mesh_sink(sink);
  EXPECT_THAT(error_of(world.settle()), HasSubstr("too little memory"));
}

TEST_F(Horizon, NothingFarIsDrawnFromASealedCave) {
  fill(world, {{2, -90, 2}, {9, -80, 9}}, "air");
  look({.camera = {{5, -85, 5}},
        .view_metres = 4000,
        .full_detail_metres = 64,
        .far_cell_pixels = 24});
  must(world.settle());
  EXPECT_EQ(world.draw_list().items.size(), 1);
}

}  // namespace
}  // namespace terrapin::test
