// Shapes, mixes, masks, the selection and brushes, against plain versions of each.
#include <set>
#include "client/building/catalogue.hpp"
#include "client/building/favourites.hpp"
#include "client/building/tool.hpp"
#include "client/commands/completion.hpp"
#include "server/play.hpp"
#include "support/files.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::test {
namespace {

class Workshop : public testing::Test {
 protected:
  std::string at(BlockPos cell) const {
    must(play.world().load({cell, cell}, Readiness::blocks));
    return play.world().blocks().name(play.world().cell_at(cell).block);
  }
  Volume read(const Box& box) const {
    must(play.world().load(box, Readiness::blocks));
    return must(Volume::read(play.world(), box));
  }
  int height(int x, int z) const {
    int y = 60;
    while (!play.client.content().is_ground[play.world().cell_at({x, y, z}).block]) {
      --y;
    }
    return y;
  }
  // Runs it, compares a box of the sky with `holds`, and undoes it.
  template <class Holds>
  void expect_cells(const std::string& command, Holds holds) {
    const Box box{{-14, 6, -14}, {14, 34, 14}};
    const std::string reply = play(command);
    const Volume made = read(box);
    int wrong = 0;
    int count = 0;
    for_each_cell(box, [&](BlockPos p) {
      const bool is_held = holds(p - BlockPos{0, 20, 0});
      count += is_held ? 1 : 0;
      wrong += (made[p - box.min] != air) != is_held ? 1 : 0;
    });
    EXPECT_EQ(wrong, 0) << command;
    EXPECT_EQ(reply, fmt::format(R"({{"changed": {}}})", count)) << command;
    EXPECT_EQ(play("undo"), reply) << command;
  }

  Play play;
};

template <class Holds>
auto shell_of(Holds holds) {
  return [holds](BlockPos p) {
    return holds(p) &&
           std::ranges::any_of(all_faces, [&](Face face) { return !holds(p + normal_of(face)); });
  };
}

TEST_F(Workshop, RoundShapesHoldTheCellsWithinHalfACellMore) {
  for (const double radius : {0.0, 1.0, 2.5, 7.0, 12.0}) {
    const auto ball = [&](BlockPos p) { return std::hypot(p.x, p.y, p.z) <= radius + 0.5; };
    const auto shaft = [&](BlockPos p) { return std::hypot(p.x, p.z) <= radius + 0.5; };
    const auto cut = [](auto holds) {
      return [holds](BlockPos p) { return p.y >= 0 && p.y < 9 && holds(p); };
    };
    const auto cone = [&](BlockPos p) {
      return p.y < 9 && std::hypot(p.x, p.z) <= radius * (8 - std::max(p.y, 0)) / 8 + 0.5;
    };
    expect_cells(fmt::format("sphere 0 20 0 {} stone", radius), ball);
    expect_cells(fmt::format("sphere 0 20 0 {} stone hollow", radius), shell_of(ball));
    expect_cells(fmt::format("cylinder 0 20 0 {} 9 stone", radius), cut(shaft));
    expect_cells(fmt::format("cylinder 0 20 0 {} 9 stone HOLLOW", radius), cut(shell_of(shaft)));
    expect_cells(fmt::format("cone 0 20 0 {} 9 stone", radius), cut(cone));
    expect_cells(fmt::format("cone 0 20 0 {} 9 stone hollow", radius), cut(shell_of(cone)));
  }
}

TEST_F(Workshop, ALineHasNoGapsAndIsTheSameFromEitherEnd) {
  Dice dice(4);
  for (int round = 0; round < 12; ++round) {
    const auto choose = [&] {
      return BlockPos{dice.between(-30, 30), dice.between(1, 40), dice.between(-30, 30)};
    };
    const BlockPos from = choose();
    const BlockPos to = choose();
    const BlockPos size = size_of(Box::between(from, to));
    EXPECT_EQ(play(fmt::format("line {} {} glass", to_string(from), to_string(to))),
              fmt::format(R"({{"changed": {}}})", std::max({size.x, size.y, size.z})));
    EXPECT_EQ(at(from) + at(to), "glassglass");
    EXPECT_EQ(play(fmt::format("line {} {} glass", to_string(to), to_string(from))),
              R"({"changed": 0})");
    play("undo");
  }
}

TEST_F(Workshop, WallsAndARoofMakeAHouse) {
  expect_cells("walls -2 20 -3 4 22 3 bricks", [](BlockPos p) {
    return Box{{-2, 0, -3}, {4, 2, 3}}.contains(p) && !Box{{-1, 0, -2}, {3, 2, 2}}.contains(p);
  });
  play("roof 10 5 10 18 5 14 oak_stairs plaster");
  EXPECT_EQ(at({10, 5, 10}), "oak_stairs[facing=south]");
  EXPECT_EQ(at({18, 6, 13}), "oak_stairs");
  EXPECT_EQ(at({14, 7, 12}), "oak_slab");
  EXPECT_EQ(at({11, 6, 12}) + at({12, 6, 12}) + at({10, 6, 12}), "plasterairair");
  play("roof 30 5 10 33 9 20 brick_stairs");
  EXPECT_EQ(at({31, 6, 20}) + at({32, 6, 10}),
            "brick_stairs[facing=east]brick_stairs[facing=west]");
  EXPECT_THAT(play.refusal("roof 0 5 0 4 5 4 bricks"), HasSubstr("such as brick_stairs"));
}

TEST_F(Workshop, AMixKeepsItsSharesAndDependsOnThePlaceAlone) {
  const Box box{{0, 0, 0}, {39, 9, 39}};
  play("fill 0 0 0 39 9 39 70%stone,20%oak_stairs[facing=east,half=upper],glass");
  const Volume mixed = read(box);
  for (const auto& [name, share] :
       {std::pair("stone", 0.7), {"oak_stairs[facing=east,half=upper]", 0.2}, {"glass", 0.1}}) {
    const BlockId block = must(play.world().blocks().find(name));
    EXPECT_NEAR(static_cast<double>(std::ranges::count(mixed.cells, block)) / 16000, share, 0.015);
  }
  EXPECT_EQ(play("fill 5 0 5 20 5 20 70%stone,20%oak_stairs[facing=east,half=upper],10%glass"),
            R"({"changed": 0})");
  play("fill 0 0 0 1 1 1 33%stone,33%sand,33%glass");
}

TEST_F(Workshop, AMistakeIsNamedAndChangesNothing) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"fill 0 0 0 1 1 1 70%stone,20%bricks", "90%, not 100%"},
      {"fill 0 0 0 1 1 1 100%stone,bricks", "leaves none"},
      {"fill 0 0 0 1 1 1 70%stone, 30%bricks", "use no spaces"},
      {"fill 0 0 0 1 1 1 70,5%stone,29,5%bricks", "with a point"},
      {"fill 0 0 0 1 1 1 x%stone,bricks", "a share"},
      {"fill 0 0 0 1 1 1 stone,brikcs", "did you mean 'bricks'"},
      {"fill 0 0 0 1 1 1 stone,ball", "thrown"},
      {"fill stone", "nothing is selected"},
      {"nudge 1 0 0", "nothing is selected"},
      {"set ~x 0 0 stone", "what follows ~"},
      {"sphere 0 0 0 257 stone", "256"},
      {"sphere 0 760 0 20 stone", "outside"},
      {"sphere 0 0 0 2 stone holow", "hollow"},
      {"line 0 0 0 5000 0 0 stone", "4096"},
      {"stack 0 0 0 0 99 0 20 up", "outside"},
      {"brush raise 0 0 0 65", "64"},
      {"brush rase 0 0 0 5", "raise"},
      {"brush paint 0 -1 0 5 poppy", "scatter"},
      {"mask stonee", "stone"}};
  for (const auto& [command, cause] : cases) {
    EXPECT_THAT(play.refusal(command), HasSubstr(cause)) << command;
  }
  EXPECT_THAT(play.refusal("undo"), HasSubstr("nothing to undo"));
  EXPECT_FALSE(play.player.is_masked);
}

TEST_F(Workshop, TildesAndTheSelectionStandForNumbers) {
  play("tp -3.5 0 7.5; set ~ ~-1 ~2 glass");
  EXPECT_EQ(at({-4, -1, 9}), "glass");
  play("tp ~1 ~ ~; mark ~2 ~ ~ ~3 ~ ~1; nudge 0 1 0; grow 2 up; grow 1 west; fill bricks");
  EXPECT_EQ(play.player.selection, (Box{{-2, 1, 7}, {0, 3, 8}}));
  EXPECT_EQ(play("grow 1; count"), R"({"blocks": {"air": 82, "bricks": 18}})");
  EXPECT_THAT(play.refusal("grow -3"), HasSubstr("nothing selected"));
  EXPECT_EQ(complete_line(play.console, "fill 50%sand,50%oak_pla").line,
            "fill 50%sand,50%oak_planks ");
}

TEST_F(Workshop, AMaskLimitsEveryCommandUntilItIsLifted) {
  play("fill 5 0 5 7 0 7 oak_stairs[facing=east]; set 6 0 6 glass; mask oak_stairs grass");
  EXPECT_EQ(play("fill 4 -2 4 8 1 8 bricks"), R"({"changed": 33})");
  EXPECT_EQ(play("sphere 6 0 6 1 sand") + play("set 6 0 6 sand"),
            R"({"changed": 0}{"changed": 0})");
  EXPECT_THAT(play.refusal("move 4 -1 2 8 -1 3 0 9 0"), HasSubstr("the mask"));
  EXPECT_EQ(play("mask; set 6 0 6 sand"), R"({"changed": 1})");
}

TEST_F(Workshop, MovingStackingAndMirroringCarryStatesAndSigns) {
  play(
      "set 10 0 10 oak_stairs[facing=east]; set 11 0 10 oak_door; "
      "set 11 1 10 oak_door[part=upper]; set 12 0 10 oak_sign[facing=west]; sign 12 0 10 Inn; "
      "mark 10 0 10 12 1 10");
  const Box all{{8, 0, 8}, {24, 3, 12}};
  const Volume before = read(all);
  play("mirror x");
  EXPECT_EQ(at({12, 0, 10}) + at({11, 1, 10}) + at({10, 0, 10}),
            "oak_stairs[facing=west]oak_door[part=upper,hinge=right]oak_sign[facing=east]");
  EXPECT_EQ(play.world().entity_at({10, 0, 10}), "Inn");
  play("move 1 0 0; stack 2 east");
  EXPECT_EQ(at({10, 0, 10}), "air");
  for (const int x : {11, 14, 17}) {
    EXPECT_EQ(play.world().entity_at({x, 0, 10}), "Inn");
  }
  play("undo 3");
  EXPECT_EQ(read(all), before);
  play("replace 0 0 0 20 3 20 oak_sign birch_sign");
  EXPECT_EQ(at({12, 0, 10}), "birch_sign[facing=west]");
  EXPECT_EQ(play.world().entity_at({12, 0, 10}), "Inn");
}

TEST_F(Workshop, AirIsPastedOnlyIfAskedAndTheClipboardOutlivesTheProgram) {
  const TempFolder folder;
  play.client.clipboard.keep_in(folder.path);
  play("walls 0 0 5 2 0 7 bricks; set 0 1 5 oak_sign; sign 0 1 5 Well; copy 0 0 5 2 1 7");
  Play later;
  later.client.clipboard.keep_in(folder.path);
  EXPECT_EQ(later("paste - 10 -3 10; get 11 -3 11"), R"({"block": "dirt"})");
  EXPECT_EQ(later("paste - 20 -3 10 90 air; get 21 -3 11"), R"({"block": "air"})");
  EXPECT_EQ(later.world().entity_at({22, -2, 10}), "Well");
}

TEST_F(Workshop, APlaneRepeatsWhatTheHandDoesInOneStep) {
  play("tp 0.5 0 0.5; plane x 5; select oak_stairs; look 90 -40; press place");
  EXPECT_EQ(at({2, 0, 0}) + at({8, 0, 0}), "oak_stairs[facing=east]oak_stairs[facing=west]");
  play("press dig");
  EXPECT_EQ(at({2, 0, 0}) + at({8, 0, 0}), "airair");
  EXPECT_EQ(play("undo"), R"({"changed": 2})");
  play("plane; press dig");
  EXPECT_EQ(at({8, 0, 0}), "oak_stairs[facing=west]");
  play("plane x 5; select oak_slab; look 0 -40; press place; look 0 -30; press place");
  EXPECT_EQ(at({10, 0, -2}), "oak_slab[half=double]");
}

TEST_F(Workshop, OnlyAHandOrAStatedStateWaterlogsAShapeAndDiggingLeavesTheWater) {
  play("fill 1 -1 -2 4 -1 2 water; set 4 -1 2 oak_fence; tp 0.5 0 0.5; wait 1");
  EXPECT_EQ(at({4, -1, 2}), "oak_fence");
  play("select oak_slab; look 90 -50; press place");
  EXPECT_EQ(at({2, -1, 0}), "oak_slab[waterlogged=true]");
  play("press dig");
  EXPECT_EQ(at({2, -1, 0}), "water");
  play("select lily_pad; press place");
  EXPECT_EQ(at({1, 0, 0}), "lily_pad");
  play("set 20 0 20 oak_fence[waterlogged=true]; wait 1");
  EXPECT_THAT(at({21, 0, 20}), HasSubstr("water"));
}

TEST_F(Workshop, AHeldBrushMakesAGentleHillOfTurfOnSoilInOneStep) {
  play("set 40 0 3 poppy; set 43 0 0 bricks; brush raise 40 -1 0 16");
  for (int stroke = 0; stroke < 6; ++stroke) {
    play(fmt::format("brush raise 40 {} 0 16 more", height(40, 0)));
  }
  EXPECT_GT(height(40, 0), 8);
  EXPECT_EQ(at({40, height(40, 3) + 1, 3}) + at({43, 0, 0}), "poppybricks");
  std::set<int> rim_heights;
  for_each_cell({{22, 0, -18}, {39, 0, 18}}, [&](BlockPos p) {
    const int top = height(p.x, p.z);
    EXPECT_EQ(at({p.x, top, p.z}) + at({p.x, top - 1, p.z}), "grassdirt");
    EXPECT_LE(std::abs(top - height(p.x + 1, p.z)), 3);
    const double metres = std::hypot(p.x - 40, p.z);
    EXPECT_TRUE(metres <= 16.5 || top == -1);
    if (std::abs(metres - 8) < 0.3) {
      rim_heights.insert(top);
    }
  });
  EXPECT_GT(rim_heights.size(), 1) << "it is not a perfect cone";
  play("undo");
  EXPECT_EQ(height(40, 0), -1);
  EXPECT_EQ(at({40, 0, 3}), "poppy");
}

TEST_F(Workshop, TheOtherBrushesKeepTurfOnTop) {
  play("brush lower 40 -1 0 12");
  EXPECT_LT(height(40, 0), -2);
  EXPECT_EQ(at({40, height(40, 0), 0}) + at({40, height(40, 0) - 1, 0}), "grassdirt");
  play("brush flatten 40 2 0 12");
  EXPECT_EQ(play("count 35 2 -5 45 2 5"), R"({"blocks": {"grass": 121}})");
  play("fill 40 3 0 40 9 0 dirt; brush smooth 40 2 0 6");
  EXPECT_LE(height(40, 0), 3);
  play("brush paint 80 -1 0 4 cobblestone; brush paint 80 -1 0 4 sand");
  EXPECT_EQ(at({80, -1, 0}) + at({80, -2, 0}) + at({85, -1, 0}), "sanddirtgrass");
  play("brush scatter 120 -1 0 10 rose_bush");
  const Volume bed = read({{110, 0, -10}, {130, 1, 10}});
  const auto count = [&](const char* name) {
    return std::ranges::count(bed.cells, must(play.world().blocks().find(name)));
  };
  EXPECT_GT(count("rose_bush"), 30);
  EXPECT_EQ(count("rose_bush"), count("rose_bush[part=upper]"));
}

TEST_F(Workshop, BrushesLeaveBuildingsOfPlainStoneAndTheirRooms) {
  play("walls 20 0 0 26 3 6 sandstone; fill 20 4 0 26 4 6 oak_planks");
  const Box house{{20, -1, 0}, {26, 4, 6}};
  const Volume before = read(house);
  play("brush flatten 23 -1 3 10; brush smooth 23 -1 3 10; brush raise 23 -1 3 10");
  EXPECT_EQ(read(house), before);
}

TEST_F(Workshop, AHollowBesideALakeFillsAndItsBedGetsTurfWhenItRises) {
  play("fill 10 -5 -20 30 -5 0 sand; fill 10 -4 -20 30 -1 0 water; brush lower 20 -1 4 8");
  EXPECT_EQ(at({20, -1, 4}) + at({20, -2, 4}) + at({20, 0, 4}), "waterwaterair");
  for (int stroke = 0; stroke < 3; ++stroke) {
    play("brush raise 20 -1 -10 14");
  }
  EXPECT_EQ(at({20, height(20, -10), -10}), "grass");
}

TEST_F(Workshop, RailsAndChestsJoinTheirNeighbours) {
  const auto place_at = [&](int x, int z) {
    play(fmt::format("tp {} 0 {}; look 0 -39; press place", x + 0.5, z + 2.5));
  };
  play("select rail");
  place_at(0, -1);
  place_at(0, 0);
  place_at(1, 0);
  EXPECT_EQ(at({0, 0, -1}) + at({0, 0, 0}) + at({1, 0, 0}),
            "railrail[track=curve]rail[facing=east]");
  play("select chest");
  place_at(10, 0);
  place_at(11, 0);
  EXPECT_EQ(at({10, 0, 0}) + at({11, 0, 0}),
            "chest[facing=south,side=right]chest[facing=south,side=left]");
}

TEST_F(Workshop, ARoofOfSlabsIsDarkBeneathUnlessTheyAreGlass) {
  EXPECT_THAT(play("walls 10 0 0 16 3 6 stone; fill 10 4 0 16 4 6 oak_slab; light 13 1 3"),
              HasSubstr(R"("sky": 0)"));
  EXPECT_THAT(play("fill 10 4 0 16 4 6 glass_slab; light 13 1 3"), HasSubstr(R"("sky": 15)"));
}

TEST_F(Workshop, EachToolBuildsWhatItsPreviewShowed) {
  play("fly on; tp 0.5 12 0.5; select bricks");
  for (const ToolKind kind : {ToolKind::box, ToolKind::walls, ToolKind::roof, ToolKind::line,
                              ToolKind::sphere, ToolKind::cylinder, ToolKind::cone}) {
    Tool tool(kind);
    play("look 10 -50");
    must(play.world().load({{-40, -8, -40}, {40, 40, 40}}));
    tool.anchor =
        tool.takes_two_clicks() ? std::optional(tool.aim(play.client).cell) : std::nullopt;
    play("look 40 -30");
    const Target target = tool.aim(play.client);
    const Volume shown = tool.foresee(play.client, target, "bricks,glass").value();
    Volume expected = read(target.box);
    for (std::size_t i = 0; i < shown.cells.size(); ++i) {
      expected.cells[i] = shown.cells[i] != air ? shown.cells[i] : expected.cells[i];
    }
    must(play.client.ask(
        Request{actions::RunCommand{must(tool.command(play.client, target, "bricks,glass"))}}));
    const Volume made = read(target.box);
    for (std::size_t i = 0; i < made.cells.size(); ++i) {
      // A gable leaves the ground that it meets.
      EXPECT_TRUE(made.cells[i] == expected.cells[i] || kind == ToolKind::roof);
      EXPECT_EQ(made.cells[i] == air, expected.cells[i] == air) << traits_of(kind).name;
    }
    play("undo");
  }
}

TEST_F(Workshop, ASearchFindsWhatAPersonMeansAndEveryItemHasACategory) {
  const GameContent& content = play.client.content();
  const Catalogue catalogue(content);
  const auto found = [&](const char* text) {
    std::vector<std::string> names;
    for (const Item item : catalogue.search(text)) {
      names.emplace_back(content.name_of(item));
    }
    return names;
  };
  using testing::Contains;
  EXPECT_THAT(found("wood").front(), HasSubstr("planks"));
  EXPECT_THAT(found("wood"), testing::IsSupersetOf({"oak_log", "birch_door", "pine_stairs"}));
  EXPECT_THAT(found("light"), testing::IsSupersetOf({"torch", "lantern", "campfire"}));
  EXPECT_THAT(found("light"), testing::Not(Contains("light_blue_wool")));
  EXPECT_THAT(found("light blue"), Contains("light_blue_wool"));
  EXPECT_THAT(found("Windows"), testing::IsSupersetOf({"glass", "glass_pane", "oak_shutter"}));
  EXPECT_THAT(found("spruce stairs"), testing::ElementsAre("pine_stairs"));
  EXPECT_EQ(found("stone").front(), "stone");
  std::set<std::string_view> listed;
  for (std::size_t category = 0; category < category_names.size(); ++category) {
    for (const Item item : catalogue.list(static_cast<Category>(category))) {
      listed.insert(content.name_of(item));
    }
  }
  EXPECT_EQ(listed.size(), content.listed_items().size());
  EXPECT_GE(listed.size(), 700);
}

TEST(Favourites, ComeBackAsTheyWereWritten) {
  const TempFolder folder;
  game::Favourites kept;
  for (const char* name : {"stone", "a_packs_block", "stone"}) {
    kept.note_choice(name);
  }
  kept.hotbars[2] = {"oak_log[axis=x]", "ball"};
  must(kept.write(folder.path));
  const game::Favourites read = must(game::Favourites::read(folder.path));
  EXPECT_THAT(read.recent, testing::ElementsAre("stone", "a_packs_block"));
  EXPECT_EQ(read.hotbars, kept.hotbars);
}

}  // namespace
}  // namespace terrapin::test
