// An owner's commands for who may join, and as what.
#include <fmt/format.h>
#include "platform/text.hpp"
#include "server/commands/command.hpp"
#include "server/hosting/host.hpp"

namespace terrapin::game {
namespace {

Result<Host*> find_host(const Caller& caller, const Arguments& arguments) {
  return arguments.done().and_then([&]() -> Result<Host*> {
    if (Host* host = caller.server.host()) {
      return host;
    }
    return fail(
        "this world is not open to others; choose Invite friends in the menu, or start it "
        "with `terrapin serve`");
  });
}

Role read_role(Arguments& arguments) {
  return static_cast<Role>(
      arguments.take(parse_choice(arguments.word(), "role", player_role_names)));
}

Result<Reply> invite(Caller& caller, Arguments& arguments) {
  bool is_single_use = arguments.takes("once");
  const Role role = arguments.empty() ? Role::builder : read_role(arguments);
  is_single_use = is_single_use || arguments.takes("once");
  return find_host(caller, arguments).and_then([&](Host* host) {
    return host->roster().add_invite(role, is_single_use).map([&](const Invite& made) {
      return Reply{host->link_for(made), {{"invite", host->link_for(made)}}};
    });
  });
}

Result<Reply> revoke(Caller& caller, Arguments& arguments) {
  const std::string_view link = arguments.word();
  return find_host(caller, arguments)
      .and_then([&](Host* host) {
        return wire::Invitation::parse(link).and_then(
            [&](const wire::Invitation& own) { return host->roster().revoke(own.secret); });
      })
      .map([] { return Reply{"Nobody new can join by that invitation"}; });
}

Result<Reply> list_invites(Caller& caller, Arguments& arguments) {
  return find_host(caller, arguments).map([](Host* host) {
    const std::span<const Invite> all = host->roster().invites();
    const auto describe = [&](const Invite& each) {
      return Value::Fields{{"invite", host->link_for(each)},
                           {"role", name_of(each.role)},
                           {"once", each.is_single_use},
                           {"at", format_utc(each.made)}};
    };
    return Reply{fmt::format("{} in force; Invite friends, in the menu, lists them",
                             count_of(std::ssize(all), "invitation")),
                 {{"invites", Value::list_of(all, describe)}}};
  });
}

Result<Reply> list_bans(Caller& caller, Arguments& arguments) {
  return find_host(caller, arguments).map([](Host* host) {
    std::vector<std::string> names;
    for (const auto& [name, member] : host->roster().members()) {
      if (member.is_banned) {
        names.push_back(name);
      }
    }
    const auto describe = [](const std::string& name) { return Value::Fields{{"name", name}}; };
    return Reply{names.empty() ? "Nobody is banned" : "Banned: " + join(names),
                 {{"bans", Value::list_of(names, describe)}}};
  });
}

// `done` finishes the sentence "NAME is".
Result<Reply> change_member(Caller& caller, const Arguments& arguments, std::string_view name,
                            std::string_view done, const std::function<void(Member&)>& change) {
  return find_host(caller, arguments).and_then([&](Host* host) {
    const std::string own = host->roster().spell(name);
    return host->change_member(own, change).map([&] {
      return Reply{fmt::format("{} is {}", own, done)};
    });
  });
}

Result<Reply> set_role(Caller& caller, Arguments& arguments) {
  const std::string_view name = arguments.word();
  const Role role = read_role(arguments);
  return change_member(caller, arguments, name,
                       fmt::format("now {} {}", role == Role::owner ? "an" : "a", name_of(role)),
                       [&](Member& member) { member.role = role; });
}

template <bool IsOn>
Result<Reply> set_banned(Caller& caller, Arguments& arguments) {
  const std::string name(arguments.word());
  if (IsOn && !name.empty() && fold_name(name) == fold_name(caller.player.name)) {
    return fail("you cannot ban yourself");
  }
  return change_member(caller, arguments, name, IsOn ? "banned" : "no longer banned",
                       [](Member& member) { member.is_banned = IsOn; });
}

template <bool IsOn>
Result<Reply> set_muted(Caller& caller, Arguments& arguments) {
  return change_member(caller, arguments, arguments.word(), IsOn ? "muted" : "no longer muted",
                       [](Member& member) { member.is_muted = IsOn; });
}

Result<Reply> forget(Caller& caller, Arguments& arguments) {
  return change_member(caller, arguments, arguments.word(),
                       "free for the next key that joins with that name",
                       [](Member& member) { member.key.clear(); });
}

Result<Reply> kick(Caller& caller, Arguments& arguments) {
  const std::string_view name = arguments.word();
  return find_host(caller, arguments)
      .and_then([&](Host* host) { return caller.server.find_player(host->roster().spell(name)); })
      .and_then([&](Player* player) -> Result<Reply> {
        if (!player->is_remote()) {
          return fail("the host cannot be kicked");
        }
        player->dismissal = fmt::format("you were kicked by {}", shown_name(caller.player.name));
        return Reply{fmt::format("Kicked {}", name)};
      });
}

}  // namespace

std::span<const ServerCommand> members_commands() {
  static constexpr std::array commands{
      ServerCommand{"invite", "[guest|builder|owner] [once]", Role::owner, invite,
                    "makes an invitation"},
      ServerCommand{"invites", "", Role::owner, list_invites, "lists the invitations in force"},
      ServerCommand{"revoke", "INVITE", Role::owner, revoke, "ends an invitation"},
      ServerCommand{"role", "PLAYER guest|builder|owner", Role::owner, set_role,
                    "sets what a player may do"},
      ServerCommand{"kick", "PLAYER", Role::owner, kick, "disconnects a player, who may come back"},
      ServerCommand{"ban", "PLAYER", Role::owner, set_banned<true>, "keeps a player out"},
      ServerCommand{"unban", "PLAYER", Role::owner, set_banned<false>, "lets them in again"},
      ServerCommand{"bans", "", Role::owner, list_bans, "lists who is banned"},
      ServerCommand{"mute", "PLAYER", Role::owner, set_muted<true>, "keeps a player from talking"},
      ServerCommand{"unmute", "PLAYER", Role::owner, set_muted<false>, "lets them talk again"},
      ServerCommand{"forget", "PLAYER", Role::owner, forget,
                    "lets a player who has lost their key join with a new one"},
  };
  return commands;
}

}  // namespace terrapin::game
