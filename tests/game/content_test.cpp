// The content library, as another program uses it.
#include "server/play.hpp"
#include "support/process.hpp"
#include "terrapin/content/saved_game.hpp"

namespace terrapin::test {
namespace {

TEST(SavedGames, OpenWhereThePlayerLeftOffWithTheirBlocksAndRules) {
  const TempFolder folder;
  Play({.world = folder / "w", .generator = "flat"})(
      "set 3 5 3 water; dimension caverns; tp 1 50 2; look 90 -10; time 18:30; save");
  const Content content = must(Content::load());
  const SavedGame saved = must(SavedGame::open(content, folder / "w"));
  EXPECT_EQ(saved.dimension.name, "caverns");
  EXPECT_TRUE(saved.dimension.vault);
  EXPECT_EQ(saved.camera.value().position, glm::dvec3(1, 50 + PlayerState::eye_metres, 2));
  EXPECT_EQ(saved.camera.value().yaw_degrees, 90);
  EXPECT_DOUBLE_EQ(saved.hour, 18.5);

  const std::unique_ptr<World> world = must(saved.dimensions.open("overworld"));
  must(world->hold_area({whole_chunk.grown(1)}));
  must(world->settle());
  for (int step = 0; step < 2 * Content::steps_per_second; ++step) {
    world->step_areas();
  }
  EXPECT_EQ(content.blocks->type(world->cell_at({4, 0, 3}).block).name, "water");
}

TEST(SavedGames, AMissingOneIsNotMade) {
  const TempFolder folder;
  EXPECT_EQ(kind_of(SavedGame::open(must(Content::load()), folder / "w")), ErrorKind::not_found);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path));
}

TEST(StockBlocks, HaveColoursOfTheirOwnAndAGeneratorThatKnowsItsTable) {
  const Content content = must(Content::load());
  const auto colour = [&](const char* name) {
    return content.blocks->traits(must(content.blocks->find(name))).colour;
  };
  EXPECT_GT(colour("grass").g, colour("grass").r);
  EXPECT_GT(colour("bricks").r, colour("bricks").g);
  EXPECT_GT(colour("water[level=3]").b, colour("water[level=3]").r);

  std::vector<BlockType> types(content.blocks->types().rbegin(),
                               content.blocks->types().rend() - 1);
  const auto reversed = std::make_shared<const BlockTable>(must(BlockTable::create(types)));
  EXPECT_THAT(error_of(WorldConfig{reversed, must(content.world_config({})).generator}.check()),
              HasSubstr("another table"));
}

TEST(Postcard, ShowsASavedBuildUnderItsSky) {
  const TempFolder folder;
  Play({.world = folder / "w", .generator = "flat"})(
      "fill -2 0 -6 2 3 -6 bricks; tp 0.5 0 0.5; look 0 0; time 12:00; save");
  const Outcome drawn = run_program({POSTCARD, folder / "w", folder / "card.png"});
  ASSERT_EQ(drawn.status, 0) << drawn.errors;
  const Image card = must(read_png(folder / "card.png"));
  const auto patch = [&](int x, int y) {
    Image part(40, 40);
    for (int i = 0; i < std::ssize(part.pixels); ++i) {
      part.pixels[i] = card.at(x + i % 40, y + i / 40);
    }
    return mean_colour(part);
  };
  EXPECT_GT(patch(620, 340).r, 1.5 * patch(620, 340).g) << "bricks";
  EXPECT_GT(patch(100, 650).g, 1.2 * patch(100, 650).r) << "grass";
  EXPECT_GT(patch(100, 20).b, patch(100, 20).r) << "sky";
  EXPECT_LE(std::ranges::count(read_file(SOURCE_FOLDER "/examples/postcard/main.cpp"), '\n'), 60);
}

}  // namespace
}  // namespace terrapin::test
