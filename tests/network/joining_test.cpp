// Who may join, as what, and what they are sent.
#include "network/hosted.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin::test {
namespace {

using Joining = Hosted;

TEST_F(Joining, AnInvitationGivesItsRoleAndAKeyKeepsItsName) {
  start();
  const auto ada = join("ada");
  const auto guest = must(try_join("gil", invite("guest"), key_of("gil")));
  EXPECT_EQ(
      (*ada)("players"),
      R"({"players": [{"name": "ada", "role": "builder", "position": [0.5, 0, 0.5], "dimension": "overworld"}, )"
      R"({"name": "gil", "role": "guest", "position": [0.5, 0, 0.5], "dimension": "overworld"}]})");
  for (const char* command : {"set 0 5 0 stone", "fly on", "tp ada", "tp 1 1 1",
                              "claim 0 0 0 1 1 1", "save", "undo", "press dig", "spawn ball"}) {
    EXPECT_THAT(guest->refusal(command), HasSubstr("only a builder")) << command;
  }
  for (const char* command : {"invite", "invites", "ban gil", "role ada owner", "rollback ada 1h",
                              "restore 0", "backup b", "time 12:00", "setting player.gravity 1"}) {
    EXPECT_THAT(ada->refusal(command), HasSubstr("only an owner")) << command;
  }
  EXPECT_THAT(error_of(try_join("ada", invitation, key_of("other"))),
              HasSubstr("belongs to another key"));
  EXPECT_THAT(error_of(try_join("ADA", invitation, key_of("other"))),
              HasSubstr("belongs to another key"));
  EXPECT_THAT(error_of(try_join("Owner", invitation, key_of("other"))), HasSubstr("the host's"));
  EXPECT_THAT(error_of(try_join("a\nb", invitation, key_of("other"))),
              HasSubstr("control or invisible"));
  EXPECT_THAT(error_of(try_join("eve", invitation, key_of("ada"))),
              HasSubstr("plays here as 'ada'"));

  admin("role gil builder");
  EXPECT_EQ((*guest)("set 0 5 0 stone"), R"({"changed": 1})");
  const auto again = join("ada");
  EXPECT_TRUE(ada->is_told_that("joined again from elsewhere"));
}

TEST_F(Joining, InvitationsAreUsedUpAndRevokedAndABanHoldsAcrossARestart) {
  start();
  const wire::Invitation once = invite("owner once");
  EXPECT_EQ(must(try_join("ada", once, key_of("ada")))->player.role, Role::owner);
  EXPECT_THAT(error_of(try_join("eve", once, key_of("eve"))), HasSubstr("revoked or used up"));
  const auto bo = join("bo");
  admin("ban bo");
  EXPECT_TRUE(bo->is_told_that("banned"));
  const wire::Invitation standing = invitation;
  stop();
  start();
  EXPECT_EQ(invitation.text(), standing.text());
  admin("revoke " + standing.text());
  EXPECT_EQ(admin("invites"), R"({"invites": []})");
  EXPECT_EQ(admin("bans"), R"({"bans": [{"name": "bo"}]})");
  EXPECT_THAT(error_of(try_join("bo2", standing, key_of("bo"))), HasSubstr("banned"));
  EXPECT_THAT(error_of(try_join("bo2", standing, key_of("new"))), HasSubstr("revoked"));
  EXPECT_EQ(join("ada")->player.role, Role::owner);
  admin("unban bo");
  EXPECT_EQ(join("bo")->player.role, Role::builder);
}

TEST_F(Joining, OneWhoHasLostTheirKeyIsLetBackInWithAllThatWasTheirs) {
  start();
  (*join("ada"))("claim 0 0 0 5 5 5; set 1 1 1 stone; tp 30 0 30");
  admin("forget ada");
  const auto back = must(try_join("ada", invitation, key_of("new")));
  EXPECT_EQ(back->player.body.position, glm::dvec3(30, 0, 30));
  EXPECT_EQ((*back)("undo"), R"({"changed": 1})");
  EXPECT_THAT(error_of(try_join("ada", invitation, key_of("ada"))), HasSubstr("another key"));
}

TEST_F(Joining, AForgottenNameGivesNoMoreThanItsInvitation) {
  start();
  join("ada");
  admin("role ada owner; forget ada");
  EXPECT_EQ(must(try_join("ada", invite("guest"), key_of("new")))->player.role, Role::guest);
}

TEST_F(Joining, NoNamePassesForAnotherOrHidesALetter) {
  start();
  join("Élan");
  EXPECT_THAT(error_of(try_join("e\u0301lan", invitation, key_of("a"))), HasSubstr("another key"));
  EXPECT_THAT(error_of(try_join("ｏwner", invitation, key_of("a"))), HasSubstr("the host's"));
  for (const std::string name : {"own\u200ber",
                                 "\u200f"
                                 "ada",
                                 "a\u00a0b"}) {
    EXPECT_THAT(error_of(try_join(name, invitation, key_of("a"))), HasSubstr("invisible"));
  }
  EXPECT_THAT(admin("ban élan; bans"), HasSubstr("Élan"));
  stop();
  EXPECT_THAT(log, HasSubstr("'owner': ban élan"));
}

TEST_F(Joining, TheKickedDoNotComeBackByThemselvesAndAFullServerSaysSo) {
  options.hosting.most_players = 1;
  start();
  const auto ada = join("ada");
  EXPECT_THAT(error_of(try_join("bo", invitation, key_of("bo"))), HasSubstr("full"));
  admin("kick ada");
  EXPECT_TRUE(ada->is_told_that("kicked"));
  EXPECT_FALSE(ada->connection.is_rejoining());
  EXPECT_THAT(ada->refusal("player"), HasSubstr("kicked"));
  EXPECT_EQ(join("bo")->player.name, "bo");
}

TEST_F(Joining, AnotherKeyVersionOrLandIsRefusedByName) {
  start();
  wire::Invitation forged = invitation;
  forged.fingerprint = wire::Key::make().fingerprint();
  EXPECT_THAT(error_of(try_join("ada", forged, key_of("ada"))),
              HasSubstr("its key is not the invitation's"));
  EXPECT_THAT(admin("players"), Not(HasSubstr("ada")));

  RawClient newer = connect_raw("bo");
  newer.send(wire::Hello{.version = 77});
  EXPECT_THAT(newer.next<wire::Farewell>()->reason,
              AllOf(HasSubstr("version 1 "), HasSubstr("version 77")));
  RawClient other = connect_raw("cy");
  other.send(wire::Hello{.name = "cy", .secret = invitation.secret});
  other.send(wire::Ready{{other.next<wire::Offer>()->hashes.content, 5}});
  EXPECT_THAT(other.next<wire::Farewell>()->reason, HasSubstr("generated land"));
}

TEST_F(Joining, SecretsStayInPrivateFilesAndOutOfLogsAndExports) {
  start();
  const wire::Invitation other = invite("guest");
  (*join("ada"))("set 0 0 0 stone");
  EXPECT_FALSE(try_join("a\x1b[2J", other, key_of("bo")));
  stop();
  must(export_world(options.world, folder / "text"));
  for (const std::string& text : {log, read_file(folder / "text"), read_file(options.world)}) {
    EXPECT_THAT(text, AllOf(HasSubstr("ada"), Not(HasSubstr(invitation.secret)),
                            Not(HasSubstr(other.secret)), Not(HasSubstr("PRIVATE"))));
  }
  EXPECT_THAT(log, AllOf(HasSubstr("a\\u001b[2J"), Not(HasSubstr("\x1b"))));
  using std::filesystem::perms;
  for (const char* name : {"", "key.pem", "members.json"}) {
    EXPECT_EQ(std::filesystem::status(server_folder_of(options.world) / name).permissions() &
                  ~perms::owner_all,
              perms::none);
  }
}

TEST_F(Joining, PacksAreSentOnceAndTheWorldRemembersThem) {
  std::filesystem::copy(SOURCE_FOLDER "/tests/api/pack_0_1", folder / "pack",
                        std::filesystem::copy_options::recursive);
  write_file(folder / "pack/more.toml", std::string(50'000, '#') + "\n");
  options.packs = {folder / "pack"};
  start();
  const std::string added = [&] {
    const Content stock = must(Content::load());
    const auto types = server->content().blocks->types();
    return std::ranges::find_if(
               types, [&](const BlockType& type) { return !stock.blocks->find(type.name); })
        ->name;
  }();
  const auto ada = join("ada");
  (*ada)("set 0 0 0 " + added);
  EXPECT_THAT(ada->sees({0, 0, 0}), HasSubstr(added));
  EXPECT_GT(ada->connection.bytes_received(), 50'000);
  stop();
  options.packs.clear();
  start();
  const auto bo = join("bo");
  EXPECT_THAT(bo->sees({0, 0, 0}), HasSubstr(added));
  EXPECT_LT(bo->connection.bytes_received(), 50'000);
  stop();
  std::filesystem::rename(folder / "pack", folder / "moved");
  EXPECT_THAT(error_of(Server::open(options)), HasSubstr("It was last at '" + folder / "pack"));
}

TEST_F(Joining, ServersAreRememberedByTheirKeys) {
  start();
  const KnownServers servers({folder / "config", folder / "data", folder / "cache"});
  EXPECT_EQ(must(servers.join({invitation, "Ada Lee"}, {}))->player().name, "Ada Lee");
  EXPECT_EQ(must(servers.join({invitation, "Ada Lee"}, {}))->player().name, "Ada Lee");
  must(servers.remember({invitation, "old"}));
  must(servers.remember({invite("guest"), "Ada Lee"}));
  ASSERT_EQ(servers.list().size(), 1);
  EXPECT_EQ(servers.name_for(invitation), "Ada Lee");
  must(servers.forget({invitation}));
  EXPECT_THAT(servers.list(), IsEmpty());
}

}  // namespace
}  // namespace terrapin::test
