// Commands for playing among others: who is here, talking, and claims.
#include <fmt/format.h>
#include "platform/text.hpp"
#include "server/commands/command.hpp"
#include "server/server.hpp"

namespace terrapin::game {
namespace {

Result<Reply> list_players(Caller& caller, Arguments& arguments) {
  const std::vector<ListedPlayer> all = caller.server.list_players();
  std::vector<std::string_view> names(all.size());
  std::ranges::transform(all, names.begin(), &ListedPlayer::name);
  const auto describe = [](const ListedPlayer& each) {
    return Value::Fields{{"name", each.name},
                         {"role", name_of(each.role)},
                         {"position", each.position},
                         {"dimension", each.dimension}};
  };
  return arguments.done().map([&] {
    return Reply{all.empty() ? "Nobody is playing" : "Playing: " + join(names),
                 {{"players", Value::list_of(all, describe)}}};
  });
}

Result<Reply> list_chat(Caller& caller, Arguments& arguments) {
  const std::deque<events::Said>& lines = caller.server.chat.lines();
  const auto describe = [](const events::Said& line) {
    return Value::Fields{{"by", line.by}, {"text", line.text}};
  };
  return arguments.done().map([&] {
    return Reply{lines.empty() ? "Nobody has said anything"
                               : fmt::format("{}: {}", lines.back().by, lines.back().text),
                 {{"lines", Value::list_of(lines, describe)}}};
  });
}

Result<Reply> claim(Caller& caller, Arguments& arguments) {
  const Player& player = caller.player;
  const Box box = arguments.box_or_selection();
  Claims& claims = caller.levels.claims;
  return arguments.done()
      .and_then([&] { return caller.levels.history.check_not_past(); })
      .and_then([&] {
        return claims.add({player.name, {caller.level().dimension().name, box}},
                          caller.server.hosting().claim_cells);
      })
      .map([&] {
        caller.level().respect(claims);
        return Reply{"Claimed " + size_text(size_of(box))};
      });
}

Result<Reply> unclaim(Caller& caller, Arguments& arguments) {
  const BlockPos cell = arguments.cell();
  return arguments.done()
      .and_then([&] { return caller.levels.history.check_not_past(); })
      .and_then([&] {
        return caller.levels.claims.remove(caller.player.name, caller.level().dimension().name,
                                           cell);
      })
      .map([] { return Reply{"That claim is given up"}; });
}

template <bool Trusts>
Result<Reply> set_trust(Caller& caller, Arguments& arguments) {
  const std::string_view word = arguments.word();
  return arguments.done()
      .and_then([&] { return caller.levels.history.find_name(word); })
      .and_then([&](const std::string& name) {
        return caller.levels.claims.set_trust(caller.player.name, name, Trusts);
      })
      .map([&] {
        return Reply{
            fmt::format("{} may {} build in your claims", word, Trusts ? "now" : "no longer")};
      });
}

Result<Reply> list_claims(Caller& caller, Arguments& arguments) {
  const Claims& claims = caller.levels.claims;
  const std::vector<Claim> all = claims.list();
  std::vector<std::string> own;
  for (const auto& [holder, region] : all) {
    if (holder == caller.player.name) {
      own.push_back(fmt::format("{} to {}", to_string(region.box.min), to_string(region.box.max)));
    }
  }
  const auto describe = [&](const Claim& each) {
    return Value::Fields{{"by", shown_name(each.holder)},
                         {"dimension", each.region.dimension},
                         {"box", Value::List{each.region.box.min, each.region.box.max}},
                         {"trusts", Value::list_of(claims.trusted_by(each.holder), shown_name)}};
  };
  return arguments.done().map([&] {
    return Reply{fmt::format("This world has {}{}{}", count_of(std::ssize(all), "claim"),
                             own.empty() ? "" : ". Yours: ", join(own)),
                 {{"claims", Value::list_of(all, describe)}}};
  });
}

}  // namespace

std::span<const ServerCommand> company_commands() {
  static constexpr std::array commands{
      ServerCommand{"players", "", Role::guest, list_players, "who is playing, and where"},
      ServerCommand{"chat", "", Role::guest, list_chat, "what has lately been said"},
      ServerCommand{"claim", "[X0 Y0 Z0 X1 Y1 Z1]", Role::builder, claim,
                    "keeps others from changing a box, or the selection"},
      ServerCommand{"unclaim", "X Y Z", Role::builder, unclaim, "gives up the claim at a cell"},
      ServerCommand{"trust", "PLAYER", Role::builder, set_trust<true>,
                    "lets a player build in your claims"},
      ServerCommand{"untrust", "PLAYER", Role::builder, set_trust<false>, "takes that back"},
      ServerCommand{"claims", "", Role::guest, list_claims, "lists the claims"},
  };
  return commands;
}

}  // namespace terrapin::game
