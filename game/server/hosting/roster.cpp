#include "server/hosting/roster.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include "platform/private_files.hpp"
#include "platform/text.hpp"
#include "protocol/wire/keys.hpp"

namespace terrapin::game {
namespace {

constexpr int roster_version = 1;

Role role_named(const std::string& name) {
  return static_cast<Role>(must(parse_choice(name, "role", player_role_names)));
}

}  // namespace

Result<Roster> Roster::open(std::filesystem::path path) {
  Roster roster;
  roster.path_ = std::move(path);
  return read_file_if_any(roster.path_)
      .and_then([&](const std::optional<std::string>& text) {
        return text ? roster.parse(*text) : roster.standing_invite().map([](const Invite&) {});
      })
      .map([&] { return std::move(roster); });
}

Result<> Roster::parse(std::string_view text) try {
  const auto saved = nlohmann::json::parse(text);
  if (saved.at("version") != roster_version) {
    return fail(ErrorKind::newer_version,
                fmt::format("'{}' needs a later release", path_.string()));
  }
  for (const auto& [name, member] : saved.at("members").items()) {
    members_[name] = {member.at("key"), role_named(member.at("role")), member.at("banned"),
                      member.at("muted")};
    by_folded_name_[fold_name(name)] = name;
  }
  for (const nlohmann::json& invite : saved.at("invites")) {
    invites_.push_back({invite.at("secret"), role_named(invite.at("role")), invite.at("once"),
                        invite.at("standing"), invite.at("made")});
  }
  return {};
} catch (const std::exception&) {  // whose message may quote a secret
  return fail(ErrorKind::invalid,
              fmt::format("'{}' is not a list of members; put back a copy, or delete it and invite "
                          "everyone again",
                          path_.string()));
}

Result<> Roster::save() {
  if (!is_unsaved_) {
    return {};
  }
  nlohmann::json members = nlohmann::json::object();
  for (const auto& [name, member] : members_) {
    members[name] = {{"key", member.key},
                     {"role", name_of(member.role)},
                     {"banned", member.is_banned},
                     {"muted", member.is_muted}};
  }
  nlohmann::json invites = nlohmann::json::array();
  for (const Invite& invite : invites_) {
    invites.push_back({{"secret", invite.secret},
                       {"role", name_of(invite.role)},
                       {"once", invite.is_single_use},
                       {"standing", invite.is_standing},
                       {"made", invite.made}});
  }
  const nlohmann::json all{{"version", roster_version},
                           {"members", std::move(members)},
                           {"invites", std::move(invites)}};
  return write_private_file(path_, all.dump(1) + "\n").map([&] { is_unsaved_ = false; });
}

Result<> Roster::save_change() {
  is_unsaved_ = true;
  return save().map_error([](const Error& cause) {
    return Error{"that holds for now, and saving it will be tried again: " + cause.message,
                 cause.kind};
  });
}

std::vector<Invite>::iterator Roster::find_invite(std::string_view secret) {
  return std::ranges::find_if(
      invites_, [&](const Invite& each) { return wire::is_same_secret(each.secret, secret); });
}

std::string Roster::spell(std::string_view name) const {
  const auto found = by_folded_name_.find(fold_name(std::string(name)));
  return found != by_folded_name_.end() ? found->second : std::string(name);
}

// "Ada" must not pass for "ada".
Result<> Roster::check_new_name(const std::string& name) const {
  if (const auto taken = members_.find(spell(name));
      taken != members_.end() && (taken->first != name || !taken->second.key.empty())) {
    return fail(ErrorKind::in_use,
                fmt::format("the name '{0}' belongs to another key; choose another, or if it is "
                            "yours, ask an owner to `forget {0}`",
                            taken->first));
  }
  return members_.size() < most_members || members_.contains(name)
             ? Result<>()
             : fail(ErrorKind::too_large, "this server takes no more members");
}

Result<Member> Roster::admit(const std::string& key, const std::string& name,
                             std::string_view secret) {
  const auto known = std::ranges::find(
      members_, key, [](const auto& each) -> const std::string& { return each.second.key; });
  const auto named = members_.find(name);
  const auto invite = find_invite(secret);
  if (known == members_.end() && invite == invites_.end()) {
    return fail(ErrorKind::not_found,
                "that invitation has been revoked or used up; ask for another");
  }
  if (const auto own = known != members_.end() ? known : named;
      own != members_.end() && own->second.is_banned && (own == known || own->second.key.empty())) {
    return fail(ErrorKind::vetoed, "you are banned from this server");
  }
  if (known != members_.end() && known != named) {
    return fail(ErrorKind::in_use,
                fmt::format("your key plays here as '{}'; join with that name", known->first));
  }
  if (const Result<> is_free = known == members_.end() ? check_new_name(name) : Result<>();
      !is_free) {
    return fail(is_free.error());
  }
  // A lasting invitation must not give back a role that an owner has taken away; nor may any give a
  // new key more than it names.
  Member& member = members_[name];
  by_folded_name_[fold_name(name)] = name;
  const bool promotes = invite != invites_.end() && invite->role > member.role &&
                        (named == members_.end() || invite->is_single_use);
  if (known == members_.end() || promotes) {
    member.key = key;
    member.role = promotes ? invite->role : std::min(member.role, invite->role);
    if (invite->is_single_use) {
      invites_.erase(invite);
    }
    is_unsaved_ = true;
  }
  return member;
}

Result<> Roster::change(std::string_view name, const std::function<void(Member&)>& change) {
  const auto found = members_.find(name);
  if (found == members_.end()) {
    std::vector<std::string_view> names;
    names.reserve(members_.size());
    for (const auto& [each, member] : members_) {
      names.push_back(each);
    }
    return fail(ErrorKind::not_found,
                fmt::format("nobody has joined as '{}'{}", name, suggest(name, names)));
  }
  change(found->second);
  return save_change();
}

Result<Invite> Roster::add_invite(Role role, bool is_single_use, bool is_standing) {
  if (invites_.size() >= most_invites) {
    return fail(ErrorKind::too_large,
                fmt::format("{} invitations are in force; revoke some first", most_invites));
  }
  invites_.push_back({wire::make_secret(), role, is_single_use, is_standing, unix_now()});
  is_unsaved_ = true;
  if (const Result<> saved = save(); !saved) {
    invites_.pop_back();
    return fail(saved.error());
  }
  return invites_.back();
}

Result<Invite> Roster::standing_invite() {
  const auto found = std::ranges::find(invites_, true, &Invite::is_standing);
  return found != invites_.end() ? *found : add_invite(Role::builder, false, true);
}

Result<> Roster::revoke(std::string_view secret) {
  const auto found = find_invite(secret);
  if (found == invites_.end()) {
    return fail(ErrorKind::not_found,
                "that invitation is not in force; `invites` lists those that are");
  }
  invites_.erase(found);
  return save_change();
}

}  // namespace terrapin::game
