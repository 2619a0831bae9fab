// The whole game, with more than one player.
#include <glm/geometric.hpp>
#include "network/hosted.hpp"
#include "server/small_saves.hpp"
#include "terrapin/world/far_land.hpp"

namespace terrapin::test {
namespace {

using Together = Hosted;

TEST_F(Together, EachSeesTheOthersEditsSignsWaterAndUndo) {
  start();
  const auto ada = join("ada");
  const auto bo = join("bo");
  EXPECT_EQ(bo->sees({5, 0, 5}), "air");
  (*ada)("fill 5 0 5 6 1 6 bricks; set 5 2 5 oak_sign; sign 5 2 5 Ours; set 12 0 12 water");
  (*bo)("sync");
  EXPECT_EQ(bo->sees({5, 0, 5}), "bricks");
  EXPECT_EQ(bo->client.world().entity_at({5, 2, 5}), "Ours");
  EXPECT_TRUE(bo->waits_until([&] { return bo->sees({14, 0, 12}) != "air"; }));
  (*ada)("undo");
  (*bo)("sync");
  EXPECT_EQ(bo->sees({14, 0, 12}), "air");
  EXPECT_THAT((*bo)("who 5 0 5"), HasSubstr(R"("by": "ada")"));
  EXPECT_EQ(join("cy")->sees({6, 1, 6}), "bricks");
}

TEST_F(Together, TheBuildToolsWorkWithinTheServersLimitsAndEachPlayersOwnMask) {
  start();
  const auto ada = join("ada");
  const auto bo = join("bo");
  (*ada)("mask air; plane x 30; sphere 20 0 20 3 bricks,glass; brush raise 60 -1 0 8");
  (*bo)("set 20 -1 20 sand; sync");
  EXPECT_NE(bo->sees({20, 3, 20}), "air");
  EXPECT_EQ(bo->sees({20, -1, 20}), "sand");
  EXPECT_NE(bo->sees({60, 0, 0}), "air");
  EXPECT_TRUE(ada->waits_until([&] { return ada->client.player().plane.has_value(); }));
  EXPECT_THAT(error_of(ada->console.run("sphere 0 200 0 100 stone")), HasSubstr("at most"));
  EXPECT_THAT(error_of(ada->console.run("stack 0 0 0 40 40 40 100 east")), HasSubstr("at most"));
}

TEST_F(Together, AnUndoReachesAClientThatHasLandWhichTheServerHasNot) {
  start();
  const auto ada = join("ada");
  (*ada)("set 5000 0 5000 stone");
  EXPECT_EQ(ada->sees({5000, 0, 5000}), "stone");
  on_server([&] { server->levels.for_each_open([](Level& level) { level.world().trim(); }); });
  (*ada)("undo");
  EXPECT_EQ(ada->sees({5000, 0, 5000}), "air");
}

TEST_F(Together, ATowerShowsFromTenKilometresAndGoesWhenItIsRemoved) {
  start();
  const auto ada = join("ada");
  const auto bo = join("bo");
  const auto quads = [&] {
    (*bo)("settle");
    return bo->client.world().stats().quads;
  };
  (*bo)("setting view 11000; setting detail.distance 32");
  const std::int64_t bare = quads();
  (*ada)("fill 0 0 -10000 63 200 -9937 bricks");
  EXPECT_TRUE(eventually([&] {  // by itself, with no sync
    bo->client.receive();
    must(bo->client.update_land());
    return bo->client.world().stats().quads > bare;
  }));
  (*ada)("undo");
  EXPECT_EQ(quads(), bare);
}

TEST_F(Together, ClientsGetTheLandOfAnotherGamesSaveFromTheServer) {
  write_home_save(folder / "Home");
  options.generator.reset();
  options.base = folder / "Home";
  start();
  const auto ada = join("ada");
  const auto bo = join("bo");
  EXPECT_EQ(bo->sees({20, 95, 20}) + bo->sees({-200, 62, 0}), "brickswater");
  EXPECT_EQ(bo->sees({3, 67, 4}), "oak_sign[facing=west]");
  EXPECT_EQ(bo->client.world().entity_at({3, 67, 4}), "Home\né <b>");
  (*bo)("wait 0.3");
  EXPECT_EQ(bo->player.body.position.y, 67);
  (*ada)("set 20 95 20 air");
  EXPECT_TRUE(bo->waits_until([&] { return bo->sees({20, 95, 20}) == "air"; }));
  (*ada)("undo");
  EXPECT_TRUE(bo->waits_until([&] { return bo->sees({20, 95, 20}) == "bricks"; }));
  EXPECT_TRUE(bo->waits_until([&] {
    const World& world = bo->client.world();
    const FarLand far =
        must(survey_tile(world.blocks(), world.generator(), world.store(), {2, 0, 0}));
    return far.at(FarLand::index(5, 5)).back().top == 95 &&
           far.at(FarLand::index(31, 31)).back().top == 62;
  }));
  Climate climate;
  bo->client.climate()->sample_climate({0, 0, 32, 1}, {&climate, 1});
  EXPECT_GT(climate.warmth, 0.3F);
  (*ada)("dimension nether");
  EXPECT_TRUE(ada->client.vault());
  EXPECT_EQ(ada->sees({165, 33, 165}), "ember_rock");
}

TEST_F(Together, OthersAreSeenWithWhatTheyHoldAndRideAndBallsRoll) {
  start();
  const auto ada = join("ada");
  const auto bo = join("bo");
  const std::vector<PlayerState>& others = bo->client.state().others;
  (*ada)("select glass; tp 3.5 4 0.5; fly on");
  ASSERT_TRUE(
      bo->waits_until([&] { return others.size() == 1 && others[0].animation.flying == 1; }));
  EXPECT_EQ(others[0].name, "ada");
  EXPECT_EQ(bo->client.content().name_of(others[0].in_hand()), "glass");

  (*ada)(
      "fly off; tp 3.5 0 0.5; spawn turtle 3.5 0 -1.5; spawn ball 9 3 9; look 0 -35; press focus");
  ASSERT_NE(ada->player.focus.mount(), 0);
  (*ada)("hold forward; wait 1");
  EXPECT_TRUE(bo->waits_until([&] {
    const CreatureState* mount = bo->client.state().find_creature(others[0].focus.mount());
    return mount != nullptr && mount->body.position.z < -1.6 &&
           bo->client.state().toys.size() == 1 && bo->client.state().toys[0].sphere.position.y < 1;
  }));
  (*ada)("hold; press leave; remove 2; dimension caverns");
  EXPECT_TRUE(bo->waits_until([&] { return others.empty() && bo->client.state().toys.empty(); }));
  (*bo)("tp ada");
  EXPECT_EQ(bo->client.dimension(), "caverns");
  EXPECT_TRUE(bo->waits_until([&] { return others.size() == 1; }));
}

TEST_F(Together, APortalLeadsToTheCaverns) {
  start();
  const auto ada = join("ada");
  (*ada)("fill 0 0 -2 0 1 -2 portal; hold forward");
  EXPECT_TRUE(ada->waits_until([&] { return ada->client.dimension() == "caverns"; }));
  EXPECT_THAT((*ada)("hold; player"), HasSubstr("caverns"));
}

TEST_F(Together, FilesAreTheClientsAndBackupsStayInTheServersFolder) {
  start();
  const auto ada = must(try_join("ada", invite("owner"), key_of("ada")));
  (*ada)(fmt::format("fill 0 0 9 1 1 9 bricks; export 0 0 9 1 1 9 {0}; paste {0} 20 0 20",
                     folder / "b.schem"));
  EXPECT_EQ(ada->sees({21, 1, 20}), "bricks");
  for (const std::string& name : {std::string("../up"), folder / "out", std::string(".hidden")}) {
    EXPECT_THAT(ada->refusal("backup " + name), HasSubstr("only a name"));
  }
  (*ada)("backup mine");
  EXPECT_TRUE(std::filesystem::exists(server_folder_of(options.world) / "backups/mine"));
}

TEST_F(Together, ChatStaysTextAndCanBeMuted) {
  start();
  const auto ada = join("ada");
  const auto bo = join("bo");
  must(ada->console.run("say it's #1: {0} %s \"שלום\" ; Привет"));
  EXPECT_EQ((*bo)("chat"),
            R"({"lines": [{"by": "ada", "text": "it's #1: {0} %s \"שלום\" ; Привет"}]})");
  EXPECT_EQ(bo->client.chat().back().first.by, "ada");
  EXPECT_THAT(ada->refusal("say \x1b[2J"), HasSubstr("control characters"));
  EXPECT_THAT(ada->refusal("say " + std::string(401, 'x')), HasSubstr("400"));
  admin("mute ada");
  EXPECT_THAT(ada->refusal("say hello"), HasSubstr("muted"));
  EXPECT_TRUE(
      eventually([&] { return bo->refusal("say again").find("too fast") != std::string::npos; }));
}

TEST_F(Together, ClaimsHoldAgainstHandsCommandsUndoWaterAndSand) {
  options.hosting.claim_cells = 2000;
  start();
  const auto ada = join("ada");
  const auto bo = join("bo");
  (*bo)("set 12 0 2 glass");
  (*ada)("claim 10 -1 0 19 8 9");
  EXPECT_THAT(ada->refusal("claim 30 0 0 40 10 10"), HasSubstr("quota is 2000"));
  EXPECT_THAT(bo->refusal("claim 19 8 9 22 9 9"), HasSubstr("overlaps the claim of ada"));
  (*bo)("tp 15.5 0 5.5; look 0 -80");
  for (const char* command :
       {"set 15 0 5 stone", "fill 0 0 0 10 0 0 stone", "undo", "press dig", "unclaim 15 0 5"}) {
    EXPECT_THAT(bo->refusal(command), HasSubstr("in the claim of ada")) << command;
  }
  EXPECT_EQ(bo->sees({15, -1, 5}), "grass");
  (*bo)("set 15 12 8 sand; set 8 0 5 water");
  EXPECT_TRUE(bo->waits_until([&] { return bo->sees({3, 0, 5}) != "air"; }));
  EXPECT_EQ(bo->sees({10, 0, 5}), "air");
  EXPECT_EQ(bo->sees({15, 0, 8}), "air");

  stop();
  EXPECT_TRUE(ada->is_told_that("Lost") && bo->is_told_that("Lost"));
  start();
  EXPECT_THAT(bo->refusal("set 15 3 5 stone"), HasSubstr("in the claim of ada"));
  (*ada)("trust bo");
  EXPECT_EQ((*bo)("set 15 3 5 stone"), R"({"changed": 1})");
  EXPECT_EQ(admin("set 15 4 5 stone"), R"({"changed": 1})");
  (*ada)("untrust bo; unclaim 15 0 5");
  EXPECT_EQ((*bo)("claims"), R"({"claims": []})");
}

TEST_F(Together, AClaimKeepsItsCreaturesAndOneCanMountRightAfterALeap) {
  start();
  const auto ada = join("ada");
  const auto bo = join("bo");
  EXPECT_EQ((*ada)("claim 390 -5 40 410 9 60; tp 400.5 0 50.5; spawn turtle 400 0 48; look 0 -30; "
                   "press focus"),
            R"({"focused": true})");
  EXPECT_THAT(bo->refusal("remove 1"), HasSubstr("ada"));
  EXPECT_THAT(bo->refusal("spawn sheep 400 0 55"), HasSubstr("ada"));
  EXPECT_EQ((*ada)("remove 1"), "{}");
}

TEST_F(Together, WithADelayWalkingNeedsNoCorrectionAndEditsShowAtOnce) {
  options.generator = "overworld";
  start();
  DelayingProxy proxy(invitation.address.port, 150, 30);
  const auto ada = join("ada", &proxy);
  (*ada)(
      "fill 0 230 0 40 230 40 stone; fill 10 231 10 30 231 30 bricks; tp 5 231 5; look 135 0; wait "
      "0.2");
  const int corrections = ada->connection.corrections();
  (*ada)(
      "hold forward; wait 1.5; hold forward jump sprint; wait 1; hold left sneak; wait 0.5; hold; "
      "wait 0.8");
  ada->client.act(actions::SetFlying{true});
  ada->client.look(20.123, -85.4);
  (*ada)("hold jump; wait 0.1; hold; wait 0.4; sync");
  EXPECT_GT(ada->player.body.position.x, 12);
  EXPECT_EQ(ada->connection.corrections(), corrections);

  const BlockPos aimed = ada->client.aim().block.cell;
  const auto click = [&] {
    proxy.holds_back = true;
    ada->client.act(actions::Press{actions::Press::Button::dig});
    EXPECT_EQ(ada->client.world().cell_at(aimed).block, air);
    proxy.holds_back = false;
    ada->client.wait_for_server();
  };
  admin("claim 0 225 0 40 240 40");
  click();
  EXPECT_THAT(error_of(ada->client.take_failure()), HasSubstr("in the claim of owner"));
  EXPECT_EQ(ada->sees(aimed), "bricks");
  admin("trust ada");
  click();
  EXPECT_EQ(ada->sees(aimed), "air");
}

TEST_F(Together, AClientSaysThatItsConnectionIsLostAndJoinsAgain) {
  start();
  const auto ada = join("ada");
  (*ada)("set 0 3 0 stone");
  stop();
  EXPECT_TRUE(ada->is_told_that("Lost the connection"));
  Play({.world = options.world})("set 0 3 0 glass");
  start();
  (*ada)("sync");
  EXPECT_EQ(ada->client.state().connection_trouble, "");
  EXPECT_EQ(ada->sees({0, 3, 0}), "glass");
}

TEST_F(Together, AfterDelaysDropsAndRejoinsEveryClientHasTheServersBlocks) {
  start();
  const Box box{{-20, -3, -20}, {20, 8, 20}};
  std::deque<DelayingProxy> proxies;
  std::vector<std::unique_ptr<Remote>> players;
  for (const char* name : {"ada", "bo", "cy"}) {
    players.push_back(join(name, &proxies.emplace_back(invitation.address.port, 60, 25)));
    must(players.back()->client.land().load(box, Readiness::blocks));
  }
  (*players[0])("claim -9 -3 -9 -3 8 -3");
  Dice dice(20);
  const auto cell = [&] {
    return BlockPos{dice.between(-10, 10), dice.between(-1, 3), dice.between(-10, 10)};
  };
  for (int round = 0; round < 400; ++round) {
    const int who = dice.between(0, 2);
    Client& client = players[who]->client;
    const Item item = must(client.content().find_item(
        std::array{"stone", "glass", "sand", "water", "oak_door", "air"}[dice.between(0, 5)]));
    const int choice = dice.between(0, 59);
    const BlockPos corner = cell();
    client.look(dice.between(0, 359), dice.between(-80, -20));
    client.hold({.forward = dice.between(-1, 1) * 1.0});
    if (choice == 0) {
      proxies[who].cut();
    } else if (choice < 20) {
      client.act(actions::Fill{{corner, corner + BlockPos{choice % 3, 0, choice % 2}}, item});
    } else if (choice < 50) {
      client.act(actions::Press{choice % 2 == 0 ? actions::Press::Button::dig
                                                : actions::Press::Button::place});
    } else {
      client.act(choice < 57 ? Action(actions::Undo{}) : Action(actions::Redo{}));
    }
    for (const auto& each : players) {
      std::ignore = each->client.tick();
      std::ignore = each->client.update_land();
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(9));
  }
  for (const auto& each : players) {
    ASSERT_TRUE(eventually([&] { return each->console.run("sync").has_value(); }));
  }
  Volume truth;
  ASSERT_TRUE(eventually([&] {
    on_server([&] {
      server->levels.for_each_open([&](Level& level) {
        for (int step = 0; step < 200; ++step) {
          level.world().step_areas();  // so that the water and the turf need not be waited for
        }
        must(level.world().load(box, Readiness::blocks));
        truth =
            level.world().stats().waking == 0 ? must(Volume::read(level.world(), box)) : Volume();
      });
    });
    return !truth.cells.empty();
  }));
  EXPECT_GT(std::ranges::count(truth.cells, server->content().block_named("glass")), 5);
  for (const auto& each : players) {
    (*each)("sync");
    must(each->client.land().load(box, Readiness::blocks));
    EXPECT_TRUE(must(Volume::read(each->client.world(), box)) == truth);
  }
}

}  // namespace
}  // namespace terrapin::test
