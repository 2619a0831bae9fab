#include "game/seat.hpp"
#include "network/hosted.hpp"

namespace terrapin::test {
namespace {

class Company : public Seat {
 protected:
  /// The game goes on while another thread does something, since it may be the server.
  template <class Work>
  auto meanwhile(Work work) {
    auto outcome = std::async(std::launch::async, work);
    while (outcome.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
      must(app->frame(0.02));
    }
    return outcome.get();
  }
};

TEST_F(Company, FriendsAreInvitedTalkedToAndManagedWhileAMenuIsOpen) {
  EXPECT_THAT(ask("invites"), HasSubstr("not open to others"));
  key(SDL_SCANCODE_ESCAPE);
  click({"Invite friends"});
  const std::unique_ptr<char, decltype(&SDL_free)> copied(SDL_GetClipboardText(), SDL_free);
  const wire::Invitation invitation = must(wire::Invitation::parse(copied.get()));
  EXPECT_EQ(invitation.address.host, "127.0.0.1");

  // Sand falls for the guest, though the host is in a menu.
  std::optional<Remote> bo;
  EXPECT_TRUE(meanwhile([&] {
    bo.emplace(must(RemoteConnection::join({invitation, "bo", wire::Key::make()})));
    (*bo)("set 3 2 3 sand; say hello");
    return bo->waits_until([&] { return bo->sees({3, 0, 3}) == "sand"; });
  }));
  ASSERT_NE(interface().screen(), nullptr);
  EXPECT_EQ(client().chat().back().first.text, "hello");

  key(SDL_SCANCODE_ESCAPE);
  key(SDL_SCANCODE_ESCAPE);
  key(SDL_SCANCODE_T);
  type("Привет");
  key(SDL_SCANCODE_RETURN);
  key(SDL_SCANCODE_L);
  click({"bo", "Make guest", "Chat"});
  type("sorry");
  key(SDL_SCANCODE_RETURN);
  EXPECT_THAT(meanwhile([&] { return (*bo)("chat"); }),
              HasSubstr(R"("text": "Привет"}, {"by": "owner", "text": "sorry"})"));
  EXPECT_THAT(meanwhile([&] { return bo->refusal("set 0 5 0 stone"); }), HasSubstr("builder"));
}

TEST_F(Company, JoinTakesAPastedInvitationAndRemembersIt) {
  const TempFolder elsewhere;
  const std::shared_ptr<Server> server = must(Server::open(
      {.world = elsewhere / "w", .generator = "flat", .hosting = {.listen = "127.0.0.1:0"}}));
  must(server->open_to_network());
  const std::string link = must(server->host()->invite_friends(""));
  const std::jthread serving([&](const std::stop_token& stop) {
    serve_until(*server, [&](std::chrono::nanoseconds) { return !stop.stop_requested(); });
  });

  SDL_SetClipboardText(link.c_str());
  key(SDL_SCANCODE_ESCAPE);
  click({"Join"});
  type("ada");
  key(SDL_SCANCODE_RETURN);
  ASSERT_TRUE(client().is_remote());
  EXPECT_THAT(ask("players"), HasSubstr(R"("name": "ada", "role": "builder")"));
  EXPECT_EQ(KnownServers(folders).list().at(0).invitation.text(), link);

  key(SDL_SCANCODE_ESCAPE);
  click({"Worlds", "world", "Open"});
  EXPECT_FALSE(client().is_remote());
}

}  // namespace
}  // namespace terrapin::test
