// Each side, against another that breaks the rules.
#include "network/hosted.hpp"
#include "terrapin/store/edit_codec.hpp"

namespace terrapin::test {
namespace {

using BadClient = Hosted;

TEST_F(BadClient, IsDroppedForAMessageThatIsTooLongMalformedOrOutOfTurn) {
  start();
  const auto ada = join("ada");
  RawClient stranger = connect_raw("eve");
  stranger.link->send(std::string(wire::most_from_stranger + 1, 'x'));
  stranger.link->flush();
  EXPECT_FALSE(stranger.next<wire::Offer>());
  RawClient hasty = connect_raw("eve");
  hasty.send(wire::Orders{.action = actions::Undo{}});
  EXPECT_THAT(hasty.next<wire::Farewell>()->reason, HasSubstr("out of turn"));

  RawClient garbled = join_raw("eve");
  garbled.link->send("\xff\xff\xff");
  garbled.link->flush();
  EXPECT_THAT(garbled.next<wire::Farewell>()->reason, HasSubstr("malformed"));
  RawClient greedy = join_raw("eve");
  wire::Watch watch{1};
  for (int x = 0; x <= static_cast<int>(wire::most_regions); ++x) {
    watch.added.push_back({wire::region_level, x, 0});
  }
  greedy.send(watch);
  EXPECT_THAT(greedy.next<wire::Farewell>()->reason, HasSubstr("may watch 1024 regions"));
  EXPECT_EQ((*ada)("set 0 3 0 stone"), R"({"changed": 1})");
}

TEST_F(BadClient, MovesNoFasterThanTimePasses) {
  const auto start_time = std::chrono::steady_clock::now();
  start();
  RawClient eve = join_raw("eve");
  for (int message = 0; message < 900; ++message) {  // 45 s of walking
    eve.send(wire::Orders{
        std::vector<wire::Orders::Step>(wire::ticks_a_message, {{.forward = 1}, true})});
  }
  double metres = 0;
  while (metres < 3) {
    const std::optional<PlayerState> self = eve.next<wire::Progress>().value().self;
    metres = self ? 0.5 - self->body.position.z : metres;
  }
  const std::chrono::duration<double> passed = std::chrono::steady_clock::now() - start_time;
  EXPECT_LT(metres, GameRules().walk_speed * (1.02 * passed.count() + 0.3));
}

TEST_F(BadClient, GetsAQuickRefusalForTooLargeACommand) {
  options.hosting.command_cells = 1 << 16;
  start();
  const auto ada = join("ada");
  for (const char* command :
       {"fill 0 0 0 99 9 99 stone", "fill 0 0 0 9999 0 0 stone", "copy 0 0 0 99 99 99",
        "fill -1000000000 0 -1000000000 999999999 0 999999999 air",
        "replace 0 0 0 99 9 99 air stone"}) {
    EXPECT_THAT(ada->refusal(command), HasSubstr("at most 65536 cells")) << command;
  }
  EXPECT_THAT(error_of(ada->client.ask(Request{actions::Paste{{Volume({50, 50, 50})}}})),
              HasSubstr("at most 65536 cells"));
  EXPECT_THAT(ada->refusal("sign 0 0 0 " + std::string(70'000, 'x')),
              HasSubstr("too much to send"));
  EXPECT_EQ((*ada)("fill 0 0 0 63 15 63 stone"), R"({"changed": 65536})");
}

TEST_F(BadClient, ThatStallsOrNeverFinishesItsHandshakeKeepsNobodyOut) {
  start();
  std::deque<Socket> half_open(wire::Network::most_handshakes + 20);
  for (const Socket& socket : half_open) {
    ASSERT_TRUE(socket.connect_to(invitation.address.port));
  }
  EXPECT_EQ(half_open.front().read_all(), "");  // it has been dropped for a later one
  const Socket browser;
  browser.connect_to(invitation.address.port);
  browser.write("GET / HTTP/1.0\r\n\r\n");
  EXPECT_THAT(browser.read_all(), Not(HasSubstr("HTTP")));

  DelayingProxy proxy(invitation.address.port, 0, 0);
  const auto stalled = join("bo", &proxy);
  EXPECT_EQ(stalled->sees({0, 0, 9}), "air");
  proxy.holds_back = true;
  const auto ada = join("ada");
  for (int round = 0; round < 20; ++round) {
    (*ada)("fill 0 0 9 31 9 40 stone; undo");
  }
  EXPECT_EQ((*ada)("set 0 0 9 glass; save"), R"({"saved": true})");
}

// It has the right key, and then says whatever the test likes.
class BadServer : public testing::Test {
 protected:
  // `offer` runs on another thread, once the client has said hello.
  Result<std::unique_ptr<Remote>> join(const std::function<void()>& offer) {
    const wire::Address address =
        must(network.listen({"127.0.0.1", 0}, key, wire::most_from_builder));
    const std::jthread greeter([&] {
      eventually([&] {
        for (const std::shared_ptr<wire::Link>& link : network.take_arrivals()) {
          server.link = link;
        }
        return server.link != nullptr;
      });
      server.next<wire::Hello>();
      offer();
    });
    return RemoteConnection::join({{address, key.fingerprint(), ""},
                                   "ada",
                                   wire::Key::make(),
                                   {},
                                   folder / "cache/packs",
                                   1})
        .map([](std::unique_ptr<RemoteConnection> own) {
          return std::make_unique<Remote>(std::move(own));
        });
  }
  std::unique_ptr<Remote> join_plainly() {
    return must(join([&] {
      server.send(wire::Offer{recipe, {}, wire::Hashes::of(content, recipe)});
      server.next<wire::Ready>();
      server.send(wire::Joined{});
      server.send(wire::Entered{"overworld", recipe, {0, PlayerState()}});
    }));
  }

  TempFolder folder;
  Content content = must(Content::load());
  WorldRecipe recipe{1, "flat"};
  wire::Key key = wire::Key::make();
  wire::Network network;
  RawEnd<wire::ToServer> server;
};

TEST_F(BadServer, CannotWriteOutsideThePackCache) {
  const wire::PackFiles pack{{{"../../escaped.toml", "x"}}};
  const auto refused = join([&] {
    server.send(wire::Offer{recipe, {pack.id()}});
    server.next<wire::WantPack>();
    server.send(pack);
  });
  EXPECT_THAT(error_of(refused), HasSubstr("no .toml or .png"));
  server = {};
  EXPECT_THAT(error_of(join([&] {
                server.send(wire::Offer{recipe, {"../.."}});
              })),
              HasSubstr("named a pack wrongly"));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path));
}

TEST_F(BadServer, CannotSendThePlayersKeysToAShell) {
  const auto ada = join_plainly();
  server.send(wire::Progress{0, PlayerState{.slot = 3, .focus = {Focus::Kind::held_screen}}});
  ASSERT_TRUE(eventually([&] {
    ada->client.receive();
    return ada->player.slot == 3;
  }));
  EXPECT_FALSE(ada->player.focus);
  EXPECT_EQ(ada->client.focused_terminal(), nullptr);
}

TEST_F(BadServer, CannotFillAClientWithEditsOfOtherPlaces) {
  const auto ada = join_plainly();
  const TilePos region = server.next<wire::Watch>()->added.at(0);
  const ChunkEdits elsewhere{{900, 0, 900}, std::make_shared<const PaletteCube>(air)};
  server.send(wire::RegionEdits{region, wire::RegionEdits::Kind::changes,
                                encode_edits(*content.blocks, {&elsewhere, 1})});
  EXPECT_TRUE(ada->is_told_that("reach outside"));
  EXPECT_FALSE(ada->connection.is_rejoining());
}

}  // namespace
}  // namespace terrapin::test
