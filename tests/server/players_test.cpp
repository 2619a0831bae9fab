// Several players on one server.
#include <sqlite3.h>

#include <set>

#include "rules/items/item.hpp"
#include "server/local_connection.hpp"
#include "server/play.hpp"
#include "support/files.hpp"

namespace terrapin::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct Visitor {
  Visitor(const std::shared_ptr<Server>& server, const JoinOptions& options)
      : client(must(connect_locally(server, options)), flat_options().settings) {}

  std::string operator()(std::string_view commands) { return run_commands(console, commands); }
  std::string refusal(std::string_view command) { return error_of(console.run(command)); }
  /// As their own view of the land has it.
  std::string sees(BlockPos cell) const {
    return client.world().blocks().name(client.world().cell_at(cell).block);
  }

  Client client;
  Console console{client};
  const PlayerState& player = client.player();
};

// Nobody here waits for land, as on a real server.
class Players : public testing::Test {
 protected:
  std::unique_ptr<Visitor> join(const std::string& name, Role role = Role::builder) const {
    return std::make_unique<Visitor>(server, JoinOptions{name, role});
  }
  void reopen() {
    must(server->save());
    server.reset();
    server = must(Server::open({.world = folder / "world"}));
  }
  std::vector<std::string> open_levels() const {
    std::vector<std::string> names;
    server->levels.for_each_open(
        [&](const Level& level) { names.push_back(level.dimension().name); });
    return names;
  }
  // With all their land loaded first, so that the outcome is exact.
  void run_for(double seconds, std::initializer_list<Visitor*> visitors) const {
    for (Visitor* visitor : visitors) {
      must(load_surroundings(visitor->client));
    }
    for (int tick = 0; tick < ticks_in(seconds); ++tick) {
      server->tick();
    }
    for (Visitor* visitor : visitors) {
      visitor->client.receive();
    }
  }

  TempFolder folder;
  std::shared_ptr<Server> server =
      must(Server::open({.world = folder / "world", .generator = "flat"}));
};

TEST_F(Players, ThreePlayInTwoDimensionsEachWithTheirOwnPositionHotbarSelectionAndUndo) {
  const auto ada = join("ada");
  const auto bo = join("bo");
  const auto cy = join("cy");
  (*ada)("tp 0.5 0 0.5; select snow; mark 0 0 0 1 1 1; set 3 0 3 bricks");
  (*bo)("tp 8.5 0 0.5; select ball; mark 5 5 5 9 9 9; set 4 0 3 glass");
  (*cy)("dimension caverns; select lava; set 3 100 3 gold_block; fly on");
  EXPECT_THAT(open_levels(), ElementsAre("caverns", "overworld"));

  const double cy_height = cy->player.body.position.y;
  ada->client.hold({.forward = 1});
  bo->client.hold({.right = 1});
  cy->client.hold({.jump = true});
  run_for(0.5, {ada.get(), bo.get(), cy.get()});
  EXPECT_LT(ada->player.body.position.z, -1);
  EXPECT_EQ(ada->player.body.position.x, 0.5);
  EXPECT_GT(bo->player.body.position.x, 10);
  EXPECT_GT(cy->player.body.position.y, cy_height + 1);

  EXPECT_THAT((*ada)("player"), AllOf(HasSubstr("snow"), HasSubstr("overworld")));
  EXPECT_THAT((*bo)("player"), HasSubstr(R"("selected": "ball")"));
  EXPECT_THAT((*cy)("player"), AllOf(HasSubstr("lava"), HasSubstr("caverns")));
  EXPECT_EQ(ada->player.selection, (Box{{0, 0, 0}, {1, 1, 1}}));
  EXPECT_EQ(bo->player.selection, (Box{{5, 5, 5}, {9, 9, 9}}));
  EXPECT_FALSE(cy->player.selection);

  ASSERT_EQ(ada->client.state().others.size(), 1);
  EXPECT_EQ(ada->client.state().others[0].name, "bo");
  EXPECT_EQ(ada->client.state().others[0].body.position, bo->player.body.position);
  EXPECT_THAT(cy->client.state().others, IsEmpty());
  EXPECT_EQ(ada->sees({4, 0, 3}) + bo->sees({3, 0, 3}), "glassbricks");

  (*ada)("undo");
  EXPECT_EQ(bo->sees({3, 0, 3}) + bo->sees({4, 0, 3}), "airglass");
  EXPECT_THAT(ada->refusal("undo"), HasSubstr("nothing to undo"));
  EXPECT_THAT(bo->refusal("redo"), HasSubstr("nothing to redo"));
  EXPECT_THAT((*bo)("dimension caverns; get 3 100 3"), HasSubstr("gold_block"));
  EXPECT_THAT(bo->refusal("undo"), HasSubstr("nothing to undo"));
  EXPECT_THAT((*cy)("undo; get 3 100 3"), testing::Not(HasSubstr("gold_block")));
  EXPECT_EQ((*bo)("dimension overworld; undo; get 4 0 3"), R"({"block": "air"})");
}

TEST_F(Players, WaterFlowsAmongThreeAtThePaceThatItDoesForOne) {
  Play alone;
  const auto ada = join("ada");
  const auto bo = join("bo");
  const auto cy = join("cy");
  alone("tp 0 0 20; set 0 0 0 water");
  (*ada)("tp 0 0 20; set 0 0 0 water");
  (*bo)("tp 40 0 0");
  (*cy)("tp -20 0 -40");
  std::set<int> fronts;
  for (int look = 0; look < 10; ++look) {
    alone("wait 0.25");
    run_for(0.25, {ada.get(), bo.get(), cy.get()});
    int wet = 0;
    for (int x = 0; x < 10; ++x) {
      ASSERT_EQ(cy->sees({x, 0, 0}),
                alone.world().blocks().name(alone.world().cell_at({x, 0, 0}).block))
          << look;
      wet += cy->sees({x, 0, 0}) != "air";
    }
    fronts.insert(wet);
  }
  EXPECT_GT(fronts.size(), 4);
}

TEST_F(Players, ALevelIsSavedAndClosedWhenItsLastPlayerLeaves) {
  auto ada = join("ada");
  auto bo = join("bo");
  (*ada)("spawn turtle 4 0 4; dimension caverns; spawn ball; set 0 100 0 bricks");
  (*bo)("dimension caverns");
  EXPECT_THAT(open_levels(), ElementsAre("caverns"));
  EXPECT_THAT(must(server->file().get("entities/overworld/0,0,0")),
              testing::Optional(HasSubstr("turtle")));
  ada.reset();
  EXPECT_THAT(open_levels(), ElementsAre("caverns"));
  bo.reset();
  EXPECT_THAT(open_levels(), IsEmpty());
  ada = join("ada");
  EXPECT_THAT((*ada)("entities") + (*ada)("get 0 100 0"),
              AllOf(HasSubstr("ball"), HasSubstr("bricks")));
  EXPECT_THAT((*ada)("dimension overworld; entities"), HasSubstr("turtle"));
}

TEST_F(Players, AreSavedByNameAndTheClockWithTheWorld) {
  (*join("ada/é", Role::owner))("tp 5 6 7; select marbles; time 18:30");
  (*join("bo"))("dimension caverns; select snow");
  join("bo")->client.set_places({{"Camp", "caverns", {1, 2, 3}}});
  reopen();
  const auto ada = join("ada/é");
  const auto bo = join("bo");
  const auto owner = join("");
  EXPECT_THAT((*ada)("player"), AllOf(HasSubstr("[5, 6, 7]"), HasSubstr("marbles")));
  EXPECT_THAT((*bo)("player"), AllOf(HasSubstr("caverns"), HasSubstr("snow")));
  EXPECT_THAT((*owner)("player") + (*owner)("time"),
              AllOf(HasSubstr("[0.5, 0, 0.5]"), HasSubstr("18:30")));
  EXPECT_EQ(must(bo->client.places()).size(), 1);
  EXPECT_THAT(must(ada->client.places()), IsEmpty());
  EXPECT_THAT(error_of(connect_locally(server, {"bo"})), HasSubstr("'bo' is playing here already"));
}

TEST_F(Players, ShareGameRulesButNotPreferencesOrFlyingSpeeds) {
  const auto ada = join("ada", Role::owner);
  const auto bo = join("bo");
  (*ada)("setting player.gravity 5; setting player.field_of_view 90");
  bo->client.act(actions::ChangeFlySpeed{true});
  EXPECT_EQ((*bo)("setting player.gravity") + (*bo)("setting player.field_of_view"),
            R"({"value": "5"}{"value": "70"})");
  EXPECT_EQ((*bo)("setting player.fly_speed") + (*ada)("setting player.fly_speed"),
            R"({"value": "18"}{"value": "12"})");
  EXPECT_THAT(bo->refusal("setting player.gravity 9"), HasSubstr("only an owner may do that"));
  EXPECT_EQ(server->rules.gravity, 5);
}

TEST_F(Players, AGuestLooksAndChangesNothing) {
  const auto ada = join("ada");
  const auto guest = join("gus", Role::guest);
  (*ada)("set 3 0 3 oak_sign; tp 9 0 9");
  for (const char* command :
       {"set 0 0 0 snow", "sign 3 0 3 mine", "press dig", "press place", "tp 1 1 1", "fly on",
        "dimension caverns", "spawn cat", "undo", "time 12:00", "save"}) {
    EXPECT_THAT(guest->refusal(command), HasSubstr("and you are a guest")) << command;
  }
  EXPECT_THAT(error_of(guest->client.ask(Request{actions::Paste{{Volume({1, 1, 1}, 1)}, {}}})),
              HasSubstr("a guest"));
  (*guest)("look 0 -90; time; dimension; sign 3 0 3");
  guest->client.hold({.dig = true});
  run_for(1, {guest.get()});
  EXPECT_EQ((*guest)("get 0 -1 0"), R"({"block": "grass"})");
}

TEST_F(Players, StandInEachOthersWayAndRideOneAtATime) {
  const auto ada = join("ada");
  const auto bo = join("bo");
  (*bo)("tp 0.5 0 -1.5");
  EXPECT_EQ((*ada)("look 0 -38; select snow; press place"), R"({"changed": 0})");
  (*bo)("tp 0.5 0 -4.5; look 180 -30");
  (*ada)("spawn turtle 0.5 0 -2; look 0 -30; press focus");
  EXPECT_THAT(bo->refusal("press focus"), HasSubstr("someone else is riding it"));
  (*bo)("remove 1");
  EXPECT_THAT((*ada)("player"), HasSubstr(R"("riding": null)"));
}

TEST_F(Players, ValuesOutOfRangeAreRefusedOrIgnored) {
  const auto ada = join("ada", Role::owner);
  const double nan = std::numeric_limits<double>::quiet_NaN();
  ada->client.hold({.forward = nan, .right = 1e9});
  ada->client.look(nan, 0);
  ada->client.choose_slot(99);
  run_for(1, {ada.get()});
  EXPECT_NEAR(ada->player.body.position.x, 4.8, 0.4);
  EXPECT_EQ(ada->player.slot, hotbar_size - 1);
  const std::vector<Action> wrong{actions::PutInSlot{{999}},
                                  actions::PutInSlot{item_named("phone").value()},
                                  actions::Fill{{{}, {}}, {0, 60000}},
                                  actions::Fill{{{}, {}}, {}, 60000},
                                  actions::SetRule{"player.gravity", nan},
                                  actions::SetRule{"view", 1},
                                  actions::SetClock{{-1}},
                                  actions::Mark{BlockPos{0, 9999, 0}},
                                  actions::RunCommand{},
                                  actions::RunCommand{{"shot", "a.png"}}};
  for (const Action& action : wrong) {
    EXPECT_FALSE(ada->client.ask(Request{action})) << &action - wrong.data();
  }
}

using Jobs = Players;

TEST_F(Jobs, OfKeysKeepTheirPlaceBehindTypedLines) {
  const auto ada = join("ada");
  (*ada)("set 0 9 0 glass");
  for (const char* line : {"fill 9000 0 0 9001 0 0 snow", "set 0 5 0 stone"}) {
    ada->console.submit(line, [](const Result<Reply>& reply) { must(reply); });
  }
  ada->client.act(actions::Undo{});
  ada->client.act(actions::Press{actions::Press::Button::dig});
  EXPECT_THAT(error_of(ada->client.take_failure()), HasSubstr("an undo is still waiting"));
  ada->client.finish_queued();
  EXPECT_EQ((*ada)("get 0 5 0"), R"({"block": "air"})");
  EXPECT_EQ((*ada)("get 9000 0 0"), R"({"block": "snow"})");
}

TEST_F(Jobs, WaitForTheirLandInOrderWhileTicksGoOn) {
  const auto ada = join("ada");
  const auto bo = join("bo");
  std::vector<std::string> replies;
  for (const char* line : {"fill 9000 0 0 9099 0 99 snow", "copy 9000 0 0 9001 0 0",
                           "paste - 0 5 0", "undo", "undo", "redo", "get 9050 0 50"}) {
    ada->console.submit(line,
                        [&](const Result<Reply>& reply) { replies.push_back(must(reply).json()); });
  }
  bo->client.hold({.forward = 1});
  run_for(0.5, {bo.get()});
  EXPECT_LT(bo->player.body.position.z, -1);
  EXPECT_EQ((*bo)("set 0 0 5 glass"), R"({"changed": 1})");
  EXPECT_THAT(replies, IsEmpty());
  ada->console.client.finish_queued();
  EXPECT_THAT(replies, ElementsAre(R"({"changed": 10000})", R"({"size": [2, 1, 1]})",
                                   HasSubstr(R"("changed": 2,)"), R"({"changed": 2})",
                                   R"({"changed": 10000})", R"({"changed": 10000})",
                                   R"({"block": "snow"})"));

  must(server->update_land());
  EXPECT_EQ(ada->client.world().cell_at({9050, 0, 50}).presence, Presence::unloaded);
  EXPECT_EQ((*ada)("undo"), R"({"changed": 10000})");
}

TEST_F(Jobs, AreBoundedAndASaveFollowsThoseBeforeIt) {
  {
    const auto ada = join("ada");
    EXPECT_THAT(ada->refusal("fill 0 0 0 1000000 0 1000000 snow"), HasSubstr("at most 65536"));
    for (std::size_t job = 0; job <= Session::most_jobs; ++job) {
      ada->client.act(actions::RunCommand{{"set", std::to_string(9000 + job), "0", "0", "snow"}});
    }
    EXPECT_THAT(error_of(ada->client.take_failure()), HasSubstr("64 of your commands are waiting"));
    must(ada->client.save());
  }
  reopen();
  EXPECT_EQ((*join("bo"))("get 9063 0 0"), R"({"block": "snow"})");
}

TEST_F(Jobs, APortalHoldsThePlayerUntilItsFarSideHasLoadedAndLeadsWhereAScriptsDoes) {
  constexpr const char* enter = "fill 0 0 -3 0 1 -3 portal; tp 0.5 0 -2.5";
  Play script;
  script(fmt::format("{}; wait 0.01", enter));
  const auto ada = join("ada");
  (*ada)(enter);
  ada->client.hold({.forward = 1});
  run_for(1, {ada.get()});
  EXPECT_TRUE(ada->player.is_in_portal);
  EXPECT_NEAR(ada->player.body.position.z, -2.5, 0.01);
  ada->client.wait_for_server();
  EXPECT_EQ((*ada)("player"), script("player"));
  EXPECT_THAT(open_levels(), ElementsAre("caverns"));
  int portal_cells = 0;
  for_each_cell(ada->player.body.cells().grown(8),
                [&](BlockPos p) { portal_cells += ada->sees(p) == "portal"; });
  EXPECT_EQ(portal_cells, 2);
}

TEST_F(Jobs, OneThatNeedsDamagedLandIsToldSo) {
  (*join("ada"))("set 9000 0 0 snow");
  server.reset();
  sqlite3* database = nullptr;
  sqlite3_open((folder / "world").c_str(), &database);
  ASSERT_EQ(sqlite3_exec(database, "UPDATE edits SET sum = 1", nullptr, nullptr, nullptr),
            SQLITE_OK);
  sqlite3_close(database);
  server = must(Server::open({.world = folder / "world"}));
  const auto ada = join("ada");
  EXPECT_THAT(ada->refusal("get 9000 0 0"), HasSubstr("damaged"));
  EXPECT_EQ((*ada)("get 5000 -1 0"), R"({"block": "grass"})");
}

TEST_F(Jobs, OneForADimensionThatThePlayerHasLeftIsRefused) {
  const auto ada = join("ada");
  ada->client.act(actions::RunCommand{{"dimension", "caverns"}});
  EXPECT_THAT(error_of(ada->client.ask(
                  Request{actions::Fill{{{0, 100, 0}, {0, 100, 0}}, ada->player.selected()}})),
              HasSubstr("meant for the overworld"));
  EXPECT_THAT(ada->refusal("undo"), HasSubstr("nothing to undo"));
}

TEST_F(Jobs, AWaitingUndoTakesBackWhatItWasAskedTo) {
  const auto ada = join("ada");
  (*ada)("look 0 -40");
  ada->client.act(actions::RunCommand{{"set", "9000", "0", "0", "snow"}});
  ada->client.act(actions::Undo{});
  EXPECT_THAT(ada->refusal("press place"), HasSubstr("an undo is still waiting"));
  ada->client.hold({.dig = true});
  run_for(0.5, {ada.get()});
  ada->client.wait_for_server();
  EXPECT_EQ((*ada)("get 9000 0 0") + (*ada)("press place"), R"({"block": "air"}{"changed": 1})");
}

TEST_F(Jobs, EndWithTheirPlayer) {
  const auto ada = join("ada");
  join("bo")->client.act(actions::RunCommand{{"dimension", "caverns"}});
  EXPECT_THAT(open_levels(), ElementsAre("overworld"));
}

}  // namespace
}  // namespace terrapin::test
