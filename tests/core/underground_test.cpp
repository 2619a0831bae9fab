#include <set>

#include "core/overworld.hpp"

namespace terrapin::test {
namespace {

bool is_liquid(std::string_view role) {
  return role == "water" || role == "lava";
}

// Calls `visit(BlockPos, role)` for the cells of a column that hold one of some roles.
template <class Test, class Visit>
void for_each_of(Land& land, ColumnPos column, Test test, Visit visit) {
  ChunkPos pos{column.x, -8, column.z};
  for (const Chunk& chunk : land.column(column)) {
    if (std::ranges::any_of(chunk.palette(),
                            [&](BlockId block) { return test(land.role(block)); })) {
      for_each_cell(box_of(pos), [&](BlockPos p) {
        if (const std::string_view role = land.role(chunk.get(local_of(p))); test(role)) {
          visit(p, role);
        }
      });
    }
    ++pos.y;
  }
}

TEST(Underground, NoLiquidHasAirBelowOrBesideIt) {
  Land land(3);
  const auto shore = [&](std::string_view water) {
    return land.find([&](const GroundMap& map) {
      const auto wet = std::ranges::count_if(map.biome, [&](std::uint8_t biome) {
        return land.generator->biome_name(biome) == water;
      });
      return wet > 100 && wet < 900 &&
             std::ranges::max(map.height) > std::ranges::min(map.height) + 4;
    });
  };
  std::map<std::string_view, int> counts;
  for (const BlockPos place :
       {shore("ocean"), shore("river"), shore("lake"), BlockPos{1970, 0, 720}}) {
    for (int i = 0; i < 4; ++i) {
      for_each_of(
          land, {column_of(place).x + i % 2, column_of(place).z + i / 2}, is_liquid,
          [&](BlockPos p, std::string_view role) {
            ++counts[role];
            ASSERT_LE(p.y, role == "lava" ? -200 : 400);
            for (const Face face : {Face::down, Face::east, Face::south, Face::west, Face::north}) {
              ASSERT_NE(land.at(p + normal_of(face)), "air") << p;
            }
          });
    }
  }
  EXPECT_GT(counts["water"], 5000);
  EXPECT_GT(counts["lava"], 1000);
}

TEST(Underground, HasStrataCavesCrystalsAndMoreOreWithDepth) {
  Land land(1);
  const BlockPos place = land.find([](const GroundMap& map) { return map.height[0] > 40; });
  std::array<std::map<std::string_view, int>, 4> bands;  // of 64 m, from the floor
  for (int i = 0; i < 12; ++i) {
    for_each_of(
        land, {column_of(place).x + 3 * (i % 4), column_of(place).z + 3 * (i / 4)},
        [](std::string_view) { return true; },
        [&](BlockPos p, std::string_view role) {
          if (p.y < 0) {
            ++bands[(p.y + 256) / 64][role.ends_with("_ore") ? "ore" : role];
          }
        });
  }
  std::map<std::string_view, int> all;
  for (std::size_t band = 0; band < bands.size(); ++band) {
    EXPECT_TRUE(band == 0 || bands[band]["ore"] < bands[band - 1]["ore"]) << band;
    for (const auto& [role, count] : bands[band]) {
      all[role] += count;
    }
  }
  EXPECT_GT(bands[0]["ore"], 2 * bands[3]["ore"]);
  for (const char* rock : {"stone", "slate", "basalt", "granite"}) {
    EXPECT_GT(all[rock], 20'000) << rock;
  }
  EXPECT_THAT(all["air"] / (12.0 * chunk_area * 256), AllOf(testing::Gt(0.01), testing::Lt(0.15)));
  EXPECT_GT(all["crystal"] + all["rose_crystal"] + all["jade_crystal"], 10);
}

TEST(Underground, SoilVariesInDepthAndSomeCavesOpenToTheSky) {
  Land land(1);
  const ColumnPos first = column_of(land.find_biome("plains"));
  std::set<int> depths;
  int mouths = 0;
  for (int i = 0; i < 100; ++i) {
    const ColumnPos pos{first.x + i % 10, first.z + i / 10};
    const GroundMap map = land.generator->ground(pos);
    for (int cell = 0; cell < chunk_area; cell += 3) {
      const BlockPos top{pos.x * chunk_size + cell % chunk_size, map.height[cell],
                         pos.z * chunk_size + cell / chunk_size};
      mouths += land.at(top) == "air";
      int depth = 1;
      while (land.at(top - BlockPos{0, depth, 0}) == "soil") {
        ++depth;
      }
      depths.insert(depth);
    }
  }
  EXPECT_GE(depths.size(), 4);
  EXPECT_GT(mouths, 0);
}

}  // namespace
}  // namespace terrapin::test
