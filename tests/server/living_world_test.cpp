// Liquids, growth, signs and dimensions, as the game has them.
#include "client/map.hpp"
#include "server/play.hpp"
#include "support/files.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::test {
namespace {

TEST(Game, ACanalFillsFromAPondOnlyWhileTimePasses) {
  Play play;
  play("fill -9 -1 -3 -4 -1 3 water; wait 1; fill -3 -1 0 9 -1 0 air");
  EXPECT_THAT(play("get -3 -1 0"), HasSubstr("air"));
  EXPECT_THAT(play("tp 0 0 5; wait 3; get 3 -1 0"), HasSubstr("water[level=7]"));
  EXPECT_THAT(play("get 4 -1 0"), HasSubstr("air"));
  EXPECT_THAT(play("set 4 -1 0 lava; wait 1; get 4 -1 0"), HasSubstr("obsidian"));
  EXPECT_THAT(play.refusal("set 0 0 0 water[level=9]"), HasSubstr("0, 1, 2, 3, 4, 5, 6, 7, 8"));
}

TEST(Game, EverySaplingGrowsWithinAMinuteOrSo) {
  Play play;
  const std::array kinds{"oak", "birch", "pine", "cherry", "maple", "acacia", "jungle", "palm"};
  const auto place = [](int i) { return fmt::format("{} 0 {}", i % 4 * 20 - 30, i / 4 * 20 - 10); };
  for (int i = 0; i < 8; ++i) {
    play(fmt::format("set {} {}_sapling", place(i), kinds[i]));
  }
  play("wait 65");
  for (int i = 0; i < 8; ++i) {
    EXPECT_THAT(play("get " + place(i)), HasSubstr("_log")) << kinds[i];
  }
}

TEST(Game, WhatGrowsOrFallsMovesThePlayerAside) {
  Play play;
  for (const char* commands : {"set 0 0 0 oak_sapling; tp 0.5 0 0.5; wait 65",
                               "tp 30.5 0 0.5; fill 30 9 0 30 11 0 sand; wait 2"}) {
    play(commands);
    EXPECT_TRUE(has_room(play.world(), play.player.body)) << commands;
  }
}

TEST(Game, DoorsPairUpAndNothingStandsOnThinAir) {
  Play play;
  play("select oak_door; tp 0.4 0 3.5; look 0 -28; press place; tp 1.4 0 3.5; press place");
  EXPECT_EQ(play("get 0 0 0") + play("get 1 0 0"),
            R"({"block": "oak_door"}{"block": "oak_door[hinge=right]"})");
  EXPECT_EQ(play("set 9 0 0 stone_slab; tp 9.5 0 2.5; select torch; press place"),
            R"({"changed": 0})");
  EXPECT_THAT(play.refusal("set 0 0 0 oak_stairs[facing=east,facing=west]"), HasSubstr("twice"));
}

TEST(Signs, FaceWhoeverPlacesThemAndKeepTheirTextUntilTheyGo) {
  const TempFolder folder;
  GameOptions options = flat_options();
  options.world = folder / "world";
  {
    Play play(options);
    play(
        "tp 0.5 0 0.5; select oak_sign; look 0 -40; press place; set 3 1 0 stone; look 90 0; press "
        "place");
    EXPECT_THAT(play("get 0 0 -2"), HasSubstr("oak_sign[facing=south]"));
    EXPECT_THAT(play("get 2 1 0"), HasSubstr("oak_sign[facing=west,mount=wall]"));
    play("sign 2 1 0 \"it's 'Ωμέγα'\" שלום");
    EXPECT_THAT(play.refusal("sign 2 1 0 " + std::string(161, 'x')), HasSubstr("160 characters"));
    EXPECT_THAT(play.refusal("sign 2 1 0 \xC0\x80"), HasSubstr("UTF-8"));
    EXPECT_THAT(play.refusal("sign 3 1 0 no"), HasSubstr("holds stone, not a sign"));
  }
  Play play(options);
  EXPECT_EQ(play("sign 2 1 0"), R"({"text": "it's 'Ωμέγα'\nשלום"})");
  EXPECT_THAT(play("set 3 1 0 air; get 2 1 0"), HasSubstr("air"));
  EXPECT_EQ(play("set 2 1 0 oak_sign; sign 2 1 0"), R"({"text": ""})");
}

bool stands_safely(Play& play) {
  const glm::dvec3 before = play.player.body.position;
  play("wait 1");
  BlockCursor cursor(play.world());
  return play.player.body.position == before && is_safe_to_stand(cursor, cell_of(before));
}

TEST(Travel, TheCommandGoesAndComesBackAndTheSaveKnowsWhere) {
  const TempFolder folder;
  GameOptions options = flat_options();
  options.world = folder / "world";
  {
    Play play(options);
    play("set 5 40 5 bricks; tp 300.5 0 -200.5; dimension caverns");
    EXPECT_TRUE(stands_safely(play));
    EXPECT_THAT(play("get 5 40 5"), testing::Not(HasSubstr("bricks")));
    EXPECT_THAT(play.refusal("dimension moon"), HasSubstr("there are overworld, caverns"));
    const BlockPos feet = cell_of(play.player.body.position);
    EXPECT_THAT(play(fmt::format("surface {} {}", feet.x, feet.z)),
                HasSubstr(fmt::format(": {},", feet.y - 1)));
    play("set 5 40 5 glass; save");
  }
  Play play(options);
  EXPECT_EQ(play("dimension"), R"({"dimension": "caverns"})");
  EXPECT_THAT(play("get 5 40 5"), HasSubstr("glass"));
  EXPECT_THAT(play("dimension overworld; get 5 40 5"), HasSubstr("bricks"));
  EXPECT_EQ(play.player.body.position, glm::dvec3(300.5, 0, -200.5));
}

TEST(Travel, APortalMakesItsTwinAndTheTwoStayJoined) {
  Play play;
  play("fill 0 0 -3 1 1 -3 portal");
  std::optional<glm::dvec3> first_arrival;
  for (const char* x : {"0.5", "1.5"}) {
    play(fmt::format("tp {} 0 -2.5; wait 0.1", x));
    ASSERT_EQ(play.client.dimension(), "caverns");
    EXPECT_TRUE(stands_safely(play));
    const glm::dvec3 arrival = play.player.body.position;
    EXPECT_EQ(arrival, first_arrival.value_or(arrival));
    first_arrival = arrival;
    std::vector<BlockPos> twin;
    for_each_cell(play.player.body.cells().grown(8), [&](BlockPos p) {
      if (play.world().cell_at(p).block == play.client.content().block_named("portal")) {
        twin.push_back(p);
      }
    });
    ASSERT_EQ(twin.size(), 2U);
    play.tp(corner_of(twin[0]) + glm::dvec3(0.5, 0, 0.5));
    play("wait 1");
    ASSERT_EQ(play.client.dimension(), "overworld");
    EXPECT_LT(glm::distance(play.player.body.position, glm::dvec3(0.5, 0, -2.5)), 1.5);
  }
}

class Ocean final : public Generator {
 public:
  explicit Ocean(BlockId water) : water_(water) {}
  void generate(ChunkPos bottom, std::span<Chunk> stack) const override {
    for (int i = 0; i < std::ssize(stack) && bottom.y + i < 1; ++i) {
      stack[i] = Chunk(water_);
    }
  }
  GroundMap ground(ColumnPos /*column*/) const override { return {}; }

 private:
  BlockId water_;
};

TEST(Travel, AGamesOwnDimensionWithoutLandGetsARaft) {
  Play play;
  must(play.game.server->levels.dimensions.add({"ocean", "ocean", 1, [&](const WorldRecipe&) {
                                                  return std::make_shared<Ocean>(
                                                      play.client.content().roles.at("water"));
                                                }}));
  play("dimension ocean");
  EXPECT_EQ(play.player.body.position.y, 32);
  EXPECT_THAT(play("wait 1; player"), HasSubstr(R"("grounded": true)"));
}

TEST(Travel, OneWalksOutOfAPortalAndStaysOutFromAnySide) {
  for (int site = 0; site < 12; ++site) {
    Play play;
    const glm::dvec3 portal(10 + 37 * site + 0.5, 0, 10.5);
    const int yaw = 90 * (site % 4);
    const bool backs_in = site >= 8;
    const glm::dvec3 start = portal - look_direction(yaw, 0) * (backs_in ? -2.0 : 2.0);
    play(fmt::format("fill {0} 0 10 {0} 2 10 portal; tp {1} 0 {2}; look {3} 0; hold {4}",
                     10 + 37 * site, start.x, start.z, yaw, backs_in ? "back" : "forward"));
    play(fmt::format("wait 0.5; hold; wait 0.2; hold {}", backs_in ? "back" : "forward"));
    for (int look = 0; look < 10; ++look) {
      ASSERT_THAT(play("wait 0.1; dimension"), HasSubstr("caverns")) << site;
    }
  }
}

TEST(Ladders, LeadThroughAnOpenHatchAndNotAShutOne) {
  for (const bool is_open : {true, false}) {
    Play play;
    play(
        "fill 8 0 9 12 4 9 stone; fill 8 4 9 12 4 12 stone; fill 10 0 10 10 3 10 "
        "ladder[facing=south]");
    play(fmt::format("set 10 4 10 oak_trapdoor[facing=north,half=upper,open={}]", is_open));
    play("tp 10.5 0 10.6; look 0 0; hold forward; wait 2.2; hold; wait 0.05");
    EXPECT_EQ(play.player.body.position.y >= 5 && play.player.body.position.z < 10, is_open)
        << play("player");
  }
}

TEST(Signs, KeepABlankFirstLine) {
  EXPECT_EQ(Play()(R"(set 0 0 0 oak_sign; sign 0 0 0 "" second)"), R"({"text": "\nsecond"})");
}

TEST(Paths, AreTheSameWhateverIsLoadedAndEndAtTheirLimit) {
  Play play;
  play("fill 20 0 -70 20 2 70 stone");
  const std::string found = play("path 0 0 0 600 0 0");
  EXPECT_THAT(found, HasSubstr(R"("complete": true)"));
  EXPECT_EQ(play("load -90 -8 -90 700 8 90; path 0 0 0 600 0 0"), found);
  EXPECT_THAT(play("path 30 0 0 9000 0 0"), testing::EndsWith("[2078, 0, 0]]}"));
}

TEST(CavernMap, ShowsHallsAndLava) {
  Play play;
  play("dimension caverns");
  const Image map = must(draw_map(MapSource::of(play.client),
                                  {.radius_metres = 800, .size = {96, 96}}, [](double) {}));
  const auto share = [&](auto test) {
    return static_cast<double>(std::ranges::count_if(map.pixels, test)) / 96 / 96;
  };
  EXPECT_GT(share([](Rgba pixel) { return pixel.r > 180 && pixel.b < 90; }), 0.1);
  EXPECT_GT(share([](Rgba pixel) { return pixel.r > 45 && pixel.r < pixel.b + 20; }), 0.1);
}

}  // namespace
}  // namespace terrapin::test
