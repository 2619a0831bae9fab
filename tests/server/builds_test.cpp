#include <glm/geometric.hpp>
#include <numeric>
#include <set>
#include <sstream>

#include "client/building/build_files.hpp"
#include "content/translation/translation_table.hpp"
#include "server/play.hpp"
#include "support/process.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::test {
namespace {

class Builds : public testing::Test {
 protected:
  std::string ours(const std::string& name) const {
    return blocks.name(translator.match(name).block);
  }
  Volume read(const Box& box) const {
    must(play.world().load(box, Readiness::blocks));
    return must(Volume::read(play.world(), box));
  }

  Play play;
  const BlockTable& blocks = *play.client.content().blocks;
  Translator translator = must(Translator::create(play.client.content()));
  TempFolder folder;
};

TEST_F(Builds, NamesAndStatesKeepTheirMeaning) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"minecraft:spruce_stairs[facing=west,half=top,shape=straight]",
       "pine_stairs[facing=west,half=upper]"},
      {"minecraft:stone_slab[type=top]", "stone_slab[half=upper]"},
      {"minecraft:oak_door[facing=east,half=upper,hinge=right,open=true]",
       "oak_door[facing=east,part=upper,hinge=right,open=true]"},
      {"minecraft:oak_trapdoor[facing=south,half=top]", "oak_trapdoor[half=upper]"},
      {"minecraft:birch_log[axis=z]", "birch_log[axis=z]"},
      {"minecraft:wall_torch[facing=south]", "torch[facing=south]"},
      {"minecraft:oak_sign[rotation=4]", "oak_sign[facing=west]"},
      {"minecraft:light_gray_terracotta", "light_grey_terracotta"},
      {"minecraft:polished_diorite", "polished_diorite"},
      {"minecraft:redstone_lamp[lit=true]", "lit_redstone_lamp"},
      {"minecraft:campfire[facing=east,lit=false]", "unlit_campfire[facing=east]"},
      {"luanti:farming:soil_wet[param2=0]", "farmland"},
      {"luanti:mcl_deepslate:deepslate_tiles[param2=0]", "slate_tiles"},
      {"luanti:mcl_trees:wood_cherry_blossom[param2=0]", "cherry_planks"},
      {"minecraft:grass", "grass_tuft"},
      {"grass", "grass"},
      {"some_mod:teak_stairs[facing=east]", "stone_stairs[facing=east]"},
      {"legacy:164[data=6]", "dark_oak_stairs[facing=south,half=upper]"},
      {"legacy:17[data=5]", "pine_log[axis=x]"},
      {"legacy:43[data=3]", "cobblestone_slab[half=double]"},
      {"legacy:35[data=14]", "red_wool"},
      {"legacy:65[data=4]", "ladder[facing=west]"},
      {"luanti:stairs:stair_wood[param2=1]", "oak_stairs[facing=east]"},
      {"luanti:stairs:slab_junglewood[param2=20]", "jungle_slab[half=upper]"},
      {"luanti:stairs:slab_wood[param2=12]", "oak_upright_slab[facing=east]"},
      {"luanti:stairs:slab_cobble[param2=9]", "cobblestone_upright_slab[facing=south]"},
      {"luanti:stairs:stair_wood[param2=4]", "oak_stairs[facing=south]"},
      {"luanti:stairs:stair_wood[param2=15]", "oak_stairs[facing=west,half=upper]"},
      {"minecraft:red_candle[candles=2,lit=false]", "unlit_red_candle[candles=2]"},
      {"minecraft:red_candle[candles=2,lit=true]", "red_candle[candles=2]"},
      {"luanti:default:tree[param2=12]", "oak_log[axis=x]"},
      {"luanti:mcl_core:sprucewood[param2=0]", "pine_planks"},
      {"luanti:mcl_core:birchtree[param2=4]", "birch_log[axis=z]"},
      {"luanti:default:dirt_with_dry_grass[param2=0]", "dry_grass"},
      {"minecraft:stripped_spruce_wood[axis=x]", "stripped_pine_wood[axis=x]"},
      {"#ff0000", "red_mushroom"},
      {"#100c1c", "obsidian"},
      {"#2040c0", "blue_concrete"}};
  for (const auto& [theirs, expected] : cases) {
    EXPECT_EQ(ours(theirs), expected) << theirs;
  }
}

TEST_F(Builds, WhatLosesItsShapeIsListed) {
  for (const char* name : {"luanti:stairs:stair_wood[param2=5]", "luanti:default:sand_with_kelp",
                           "luanti:mcl_ocean:kelp_gravel", "luanti:mcl_itemframes:item_frame"}) {
    EXPECT_NE(translator.match(name).lacking, "") << name;
  }
  EXPECT_EQ(ours("luanti:default:sand_with_kelp"), "sand");
}

TEST_F(Builds, StatesOfOneNameThatAreDifferentBlocksStayApart) {
  Build build{Volume({4, 1, 1}),
              {"air", "minecraft:candle[lit=true]", "minecraft:candle[lit=false]",
               "luanti:stairs:slab_wood[param2=0]", "luanti:stairs:slab_wood[param2=4]"}};
  std::iota(build.volume.cells.begin(), build.volume.cells.end(), 1);
  std::vector<std::string> names;
  for (const BlockId block : translator.to_blocks(build).volume.cells) {
    names.push_back(blocks.name(block));
  }
  EXPECT_THAT(names,
              testing::ElementsAre("candle", "unlit_candle", "oak_slab", "oak_upright_slab"));
}

TEST_F(Builds, OneOfMinecraftsNamesIsAnsweredWithOurs) {
  EXPECT_EQ(play.client.content().find_item("spruce_planks").error().message,
            "unknown block 'spruce_planks'; here that is 'pine_planks'");
}

TEST_F(Builds, TheTableNamesOnlyOurBlocksAndDropsNothing) {
  const auto table = must(content::TranslationTable::builtin());
  for (const auto* rules : {&table.minecraft.rules, &table.luanti.rules}) {
    for (const auto& [theirs, result] : *rules) {
      EXPECT_LE(std::ranges::count(theirs, '*'), 1) << theirs;
      if (result.starts_with('=') && result.find('*') == std::string::npos) {
        EXPECT_TRUE(blocks.find(result.substr(1, result.find('[') - 1)))
            << theirs << " gives " << result;
      }
    }
  }
  for (const auto& [phrases, choices] : table.like) {
    const std::string last = choices.substr(choices.rfind(' ') + 1);
    EXPECT_TRUE(last.starts_with('*') || blocks.find(last)) << last;
  }
  for (const auto& [phrases, material] : table.materials) {
    EXPECT_NE(ours("mod:" + phrases.substr(0, phrases.find('|'))), "air") << phrases;
  }
  for (const char* odd : {"", "[", "x[", "ball", "legacy:", "legacy:99999999999[data=-4]",
                          "luanti:[param2=999]", "minecraft:marbles"}) {
    EXPECT_NE(ours(odd), "air") << odd;
  }
}

TEST_F(Builds, EveryStateOfABlockThatMinecraftHasSurvivesItsNames) {
  Volume all({blocks.size(), 1, 1});
  std::iota(all.cells.begin(), all.cells.end(), air);
  std::set<std::string> lacking;
  for (const StandIn& each : translator.list_minecraft_stand_ins(all)) {
    lacking.insert(each.name);
  }
  for (const char* name : {"oak_stairs", "red_bed", "chest", "pine_door", "rail", "kelp"}) {
    EXPECT_FALSE(lacking.contains(name)) << name;
  }
  EXPECT_TRUE(lacking.contains("oak_chair"));
  // Minecraft has fewer values for these.
  const std::set<std::string> fewer_values{
      "beetroots.growth", "ember_wart.growth",   "dark_chest.side",      "cocoa.facing",
      "rail.facing",      "powered_rail.facing", "detector_rail.facing", "sea_pickle.facing",
      "spike.facing",     "tripwire.facing",     "tripwire_hook.facing"};
  for (BlockId block = 1; block < blocks.size(); ++block) {
    if (lacking.contains(blocks.type(block).name)) {
      continue;
    }
    const std::string theirs = translator.to_minecraft(Volume({1, 1, 1}, block)).palette.back();
    const BlockId back = translator.match(theirs).block;
    for (const BlockProperty& property : blocks.type(block).properties) {
      const std::string whole = blocks.type(block).name + "." + property.name;
      const bool has_place = property.name == "waterlogged"
                                 ? theirs.find("waterlogged") != std::string::npos
                                 : !fewer_values.contains(whole);
      if (has_place && (property.name != "axis" || whole.find("_log") != std::string::npos)) {
        EXPECT_EQ(blocks.value(back, property.name), blocks.value(block, property.name)) << theirs;
      }
    }
  }
  play(
      "set 0 0 0 oak_fence; set 1 0 0 stone; set 0 0 5 oak_stairs; set 0 0 4 "
      "oak_stairs[facing=west]");
  EXPECT_THAT(
      translator.to_minecraft(read({{0, 0, 0}, {1, 0, 5}})).palette,
      testing::IsSupersetOf({"minecraft:oak_fence[east=true,north=false,south=false,west=false]",
                             "minecraft:oak_stairs[facing=north,half=bottom,shape=outer_left]"}));
}

TEST_F(Builds, StandInsAreCountedAndOldDoorsMended) {
  Build build{Volume({2, 2, 1}),
              {"air", "legacy:64[data=3]", "legacy:64[data=9]", "minecraft:zombie_head[rotation=4]",
               "minecraft:zombie_head"}};
  build.volume.cells = {1, 3, 2, 4};
  const Translated made = translator.to_blocks(build);
  EXPECT_EQ(blocks.name(made.volume.cells[0]), "oak_door[hinge=right]");
  EXPECT_EQ(blocks.name(made.volume.cells[2]), "oak_door[part=upper,hinge=right]");
  EXPECT_EQ(list_stand_ins(made.stand_ins).json(),
            R"([{"name": "minecraft:zombie_head", "block": "skull", "count": 2}])");
}

TEST_F(Builds, ABoxGoesOutAndComesBackTurned) {
  play(
      "fill 1 0 1 3 0 1 limestone; set 1 1 1 oak_stairs[facing=east]; set 3 1 1 oak_log[axis=x]; "
      "set 1 0 2 torch[facing=south]");
  for (const char* name : {"a.json", "a.SCHEM"}) {
    play(fmt::format("export 0 0 0 5 5 5 {0}; set 21 1 20 sand; paste {0} 20 0 20", folder / name));
    EXPECT_EQ(play("get 21 1 20"), R"({"block": "sand"})") << "air is skipped";
    play("set 21 1 20 air");
    EXPECT_EQ(read({{20, 0, 20}, {22, 1, 21}}), read({{1, 0, 1}, {3, 1, 2}}));
    play("fill 20 0 20 22 1 21 air");
  }
  play(fmt::format("paste {} 40 0 40 90", folder / "a.json"));
  EXPECT_EQ(play("get 41 1 40"), R"({"block": "oak_stairs[facing=south]"})");
  EXPECT_EQ(play("get 41 1 42"), R"({"block": "oak_log[axis=z]"})");
  EXPECT_EQ(play("get 40 0 40"), R"({"block": "torch[facing=west]"})");
  play(fmt::format("export 0 -5 0 0 -1 0 {0}; paste {0} 9 9 9", folder / "a.vox"));
  EXPECT_EQ(play("get 9 9 9") + play("get 9 10 9"), R"({"block": "stone"}{"block": "dirt"})");
}

TEST_F(Builds, SignsKeepTheirTextInFilesWhereverTheAirAroundThemEnds) {
  play("set 2 1 3 oak_sign; sign 2 1 3 Café; set 4 1 3 stone");
  for (const char* name : {"s.json", "s.schem"}) {
    play(fmt::format("export 0 0 0 5 5 5 {0}; paste {0} 20 0 20 180", folder / name));
    EXPECT_EQ(play.world().entity_at({22, 0, 20}), "Café") << name;
    play("undo");
  }
}

TEST_F(Builds, AnExportListsWhatMinecraftLacksAndKeepsGlassAndGlowInAVox) {
  play("set 0 0 0 oak_chair; set 1 0 0 glass; set 2 0 0 lantern");
  EXPECT_THAT(play("export 0 0 0 2 0 0 " + folder / "a.schem"),
              HasSubstr(R"("name": "oak_chair")"));
  play("export 0 0 0 2 0 0 " + folder / "a.vox");
  const Build read = must(read_build(folder / "a.vox"));
  EXPECT_EQ(read.finish_of(read.volume.cells[0]), Finish::plain);
  EXPECT_EQ(read.finish_of(read.volume.cells[1]), Finish::clear);
  EXPECT_EQ(read.finish_of(read.volume.cells[2]), Finish::glowing);
  EXPECT_THAT(play.refusal("export 0 -256 0 1023 -1 1023 " + folder / "a.json"),
              HasSubstr("at most"));
}

TEST_F(Builds, LuantisWorldEditFilesAreRead) {
  write_file(folder / "a.we",
             R"(5:return {{["x"] = 0, ["y"] = 0, ["z"] = 0, ["name"] = "default:cobble"}, )"
             R"({x = 1, y = 0, z = 0, name = "stairs:stair_wood", param2 = 1}})");
  play("paste " + folder / "a.we" + " 0 0 0");
  EXPECT_EQ(play("get 0 0 0") + play("get 1 0 0"),
            R"({"block": "cobblestone"}{"block": "oak_stairs[facing=east]"})");
}

TEST_F(Builds, AFailureChangesNothing) {
  play("set 0 0 0 snow; copy 0 -1 0 0 0 0");
  write_file(folder / "cut.vox", "VOX ");
  EXPECT_THAT(play.refusal("paste - 0 767 0"), HasSubstr("does not fit"));
  EXPECT_THAT(play.refusal("paste " + folder / "cut.vox" + " 0 0 0"), HasSubstr("truncated"));
  EXPECT_THAT(play.refusal("export 0 0 0 1 1 1 " + folder / "a.obj"), HasSubstr(".schem"));
  EXPECT_THAT(play.refusal("export 0 0 0 9999 99 9999 " + folder / "a.vox"),
              HasSubstr("too large"));
  EXPECT_THAT(play.refusal("export 0 5 0 1 6 1 " + folder / "a.glb"), HasSubstr("faces"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path), {}), 1);
  EXPECT_EQ(play("undo"), R"({"changed": 1})");
  EXPECT_THAT(play.refusal("undo"), HasSubstr("nothing to undo"));
}

TEST_F(Builds, UndoAndRedoRetraceRandomEdits) {
  const Box area{{-8, -8, 24}, {24, 24, 56}};
  const std::array names{"air", "glass", "stone", "torch", "oak_stairs[facing=west]", "poppy"};
  Dice dice(1);
  std::vector<Volume> states{read(area)};
  while (states.size() < 40) {
    const BlockPos low{dice.between(-4, 4), dice.between(-4, 4), dice.between(28, 36)};
    const std::string box =
        to_string(low) + " " +
        to_string(low + BlockPos{dice.between(0, 6), dice.between(0, 3), dice.between(0, 6)});
    const char* name = names[dice.between(0, 5)];
    const std::array commands{fmt::format("fill {} {}", box, name),
                              fmt::format("replace {} stone {}", box, name),
                              fmt::format("copy -4 -4 28 4 2 36; paste - {} 90", to_string(low))};
    play(commands[dice.between(0, 2)]);
    if (const Volume now = read(area); now != states.back()) {
      states.push_back(now);
    }
  }
  play("tp 5000 0 0; wait 0.1");
  for (std::size_t step = states.size() - 1; step > 0; --step) {
    play("undo");
    ASSERT_TRUE(read(area) == states[step - 1]) << step;
  }
  for (std::size_t step = 1; step < states.size(); ++step) {
    play("redo");
    ASSERT_TRUE(read(area) == states[step]) << step;
  }
  play("undo; set 0 20 0 sand");
  EXPECT_THAT(play.refusal("redo"), HasSubstr("nothing to redo"));
}

TEST_F(Builds, SignsKeepTheirTextAndFlowIsNoStep) {
  play(
      "set 0 0 0 oak_sign; sign 0 0 0 Hello; copy 0 0 0 0 0 0; paste - 3 0 3; set 0 -1 0 air; "
      "undo");
  EXPECT_EQ(play("sign 0 0 0") + play("sign 3 0 3"), R"({"text": "Hello"}{"text": "Hello"})");
  play("set 20 0 20 water; wait 2; undo; wait 5");
  EXPECT_EQ(play("get 21 0 20"), R"({"block": "air"})");
  play("set 9 0 9 oak_stairs[facing=east]; replace 9 0 9 9 0 9 oak_stairs brick_stairs");
  EXPECT_EQ(play("get 9 0 9"), R"({"block": "brick_stairs[facing=east]"})");
}

TEST_F(Builds, AnotherReaderOpensTheGlb) {
  play("fill 0 0 0 3 1 1 bricks; set 0 2 0 glass; set 3 2 1 stone_slab; export 0 0 0 3 2 1 " +
       folder / "a.glb");
  const std::string report = run_program({"assimp", "info", folder / "a.glb"}).output;
  EXPECT_THAT(report, AllOf(testing::ContainsRegex("Textures .embed..: +3"),
                            HasSubstr("(-2.000000 0.000000 -1.000000)"),
                            HasSubstr("(2.000000 3.000000 1.000000)")));

  must(write_build(translator, {Volume({1, 1, 1}, 1), {"air", "#12ab34"}}, folder / "b.glb"));
  Image strip(1, 1);
  strip.pixels[0] = {0x12, 0xAB, 0x34, 255};
  EXPECT_THAT(read_file(folder / "b.glb"), HasSubstr(must(encode_png(strip))));
  // Only faces that are wound outward enclose a positive volume.
  ASSERT_EQ(run_program({"assimp", "export", folder / "b.glb", folder / "b.stl"}).status, 0);
  std::istringstream facets(read_file(folder / "b.stl"));
  std::vector<glm::vec3> corners;
  for (std::string word; facets >> word;) {
    if (glm::vec3 p; word == "vertex" && facets >> p.x >> p.y >> p.z) {
      corners.push_back(p);
    }
  }
  float volume = 0;
  for (std::size_t i = 0; i + 2 < corners.size(); i += 3) {
    volume += glm::dot(corners[i], glm::cross(corners[i + 1], corners[i + 2])) / 6;
  }
  EXPECT_NEAR(volume, 1, 1e-4);
}

}  // namespace
}  // namespace terrapin::test
