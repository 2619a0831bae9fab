// Messages and invitations as bytes and text.
#include "network/hosted.hpp"
#include "network/sample_messages.hpp"

namespace terrapin::test {
namespace {

TEST(Codec, EveryKindOfMessageAndActionComesBackTheSame) {
  std::set<std::size_t> kinds;
  for (const wire::ToServer& message : sample_messages_to_server()) {
    const std::string bytes = wire::encode(message);
    EXPECT_EQ(wire::encode(must(wire::decode_to_server(bytes, sample_bounds))), bytes);
    const auto* orders = std::get_if<wire::Orders>(&message);
    kinds.insert(orders != nullptr && orders->action ? 100 + orders->action->index()
                                                     : message.index());
  }
  EXPECT_EQ(kinds.size(), std::variant_size_v<wire::ToServer> + std::variant_size_v<Action>);
  kinds.clear();
  for (const wire::ToClient& message : sample_messages_to_client()) {
    const std::string bytes = wire::encode(message);
    EXPECT_EQ(wire::encode(must(wire::decode_to_client(bytes, sample_bounds))), bytes);
    kinds.insert(message.index());
  }
  EXPECT_EQ(kinds.size(), std::variant_size_v<wire::ToClient>);
}

TEST(Codec, AReplyAndAPieceKeepTheirValues) {
  const Answer sent = sample_answer();
  const auto got = std::get<events::Answered>(
      must(wire::decode_to_client(wire::encode(events::Answered{7, sent}), sample_bounds)));
  EXPECT_EQ(got.id, 7);
  EXPECT_EQ(got.answer->reply.json(), sent.reply.json());
  EXPECT_TRUE(got.answer->piece.volume == sent.piece.volume &&
              got.answer->piece.signs == sent.piece.signs);
}

TEST(Codec, WhatIsOutOfRangeIsRefused) {
  const auto is_taken = [](Action action) {
    return wire::decode_to_server(wire::encode(wire::Orders{.action = std::move(action)}),
                                  sample_bounds)
        .has_value();
  };
  EXPECT_TRUE(is_taken(actions::Fill{whole_chunk, {0, 9}}));
  EXPECT_FALSE(is_taken(actions::Fill{whole_chunk, {0, 60'000}}));
  EXPECT_FALSE(is_taken(actions::Fill{whole_chunk, {99, 0}}));
  EXPECT_FALSE(is_taken(actions::Fill{{{1, 1, 1}, {0, 0, 0}}}));
  EXPECT_FALSE(is_taken(actions::Mark{BlockPos{INT_MAX, 0, 0}}));
  EXPECT_FALSE(is_taken(actions::SetClock{{std::nan("")}}));
  EXPECT_FALSE(is_taken(actions::Paste{{Volume({200, 200, 200})}}));
  EXPECT_FALSE(is_taken(actions::Paste{{Volume({2, 2, 2}), {{{5, 0, 0}, "outside"}}}}));
  EXPECT_FALSE(wire::decode_to_server(
      wire::encode(wire::Orders{.steps = std::vector<wire::Orders::Step>(8)}), sample_bounds));

  Value deep;
  for (int level = 0; level < 20; ++level) {
    deep = Value::List(1, deep);
  }
  EXPECT_FALSE(wire::decode_to_client(
      wire::encode(events::Answered{1, Answer{{"", {{"deep", deep}}}}}), sample_bounds));
  EXPECT_FALSE(wire::decode_to_client(wire::encode(wire::TileSummary{{}, {{5, 0, 3}, {5, 2, 4}}}),
                                      sample_bounds));
}

TEST(Codec, AChangedMessageIsRefusedOrElseIsASoundOne) {
  Dice dice(1);
  int taken = 0;
  const auto spoil = [&](const auto& messages, const auto& decode) {
    for (int round = 0; round < 5000; ++round) {
      std::string bytes = wire::encode(messages[round % messages.size()]);
      bytes.resize(bytes.size() + dice.between(0, 7) / 7 + (bytes.empty() ? 1 : 0));
      bytes[dice.between(0, static_cast<int>(bytes.size()) - 1)] =
          static_cast<char>(dice.between(0, 255));
      if (const auto message = decode(bytes, sample_bounds)) {
        ++taken;
        EXPECT_TRUE(decode(wire::encode(*message), sample_bounds));
      }
    }
  };
  spoil(sample_messages_to_server(), wire::decode_to_server);
  spoil(sample_messages_to_client(), wire::decode_to_client);
  EXPECT_GT(taken, 500);
}

TEST(Codec, AClientPredictsWithTheInputThatTheServerGets) {
  Dice dice(2);
  for (int round = 0; round < 1000; ++round) {
    const Input sent =
        wire::as_sent({.forward = 3 * dice.unit() - 1.5,
                       .right = dice.unit() - 0.5,
                       .look = LookAngles{2000 * dice.unit() - 1000, 200 * dice.unit() - 100}});
    const Input got = std::get<wire::Orders>(
                          must(wire::decode_to_server(wire::encode(wire::Orders{{{sent}}}), {})))
                          .steps[0]
                          .input;
    ASSERT_TRUE(got.forward == sent.forward && got.right == sent.right &&
                got.look->yaw_degrees == sent.look->yaw_degrees &&
                got.look->pitch_degrees == sent.look->pitch_degrees);
  }
}

TEST(Invitation, IsReadAsPeoplePasteIt) {
  const std::string key = wire::sha256("key");
  const std::string secret = wire::make_secret();
  const std::string link = fmt::format("terrapin://example.org:99/{}/{}", key, secret);
  for (const std::string& pasted :
       {link, fmt::format("  \"{}\"\r\n", link), fmt::format("<{}>.", link),
        fmt::format("Join me: {}/", link),
        fmt::format("\uFEFF{}\n {}", link.substr(0, 50), link.substr(50)),
        fmt::format("TERRAPIN://Example.ORG{}", link.substr(22))}) {
    EXPECT_EQ(must(wire::Invitation::parse(pasted)).text(), link) << pasted;
  }
  EXPECT_THAT(error_of(wire::Invitation::parse(link.substr(0, link.size() - 1))),
              AllOf(HasSubstr("cut short"), Not(HasSubstr(secret.substr(0, 8)))));
  EXPECT_THAT(error_of(wire::Invitation::parse("example.org")),
              HasSubstr("starts with terrapin://"));
  EXPECT_EQ(must(wire::Address::parse("[::1]:5")).text(), "[::1]:5");
  EXPECT_EQ(must(wire::Address::parse("::1")).text(), "[::1]:28460");
  EXPECT_THAT(error_of(wire::Address::parse("host:70000")), HasSubstr("port"));
}

}  // namespace
}  // namespace terrapin::test
