// Who may join, and the invitations in force. It is a private file beside the world and not in it,
// so a copy of a world gives away no secret, and lets nobody into the server that opens it.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <vector>
#include "protocol/role.hpp"

namespace terrapin::game {

struct Member {
  std::string key;  ///< Its fingerprint. Empty once it is forgotten.
  Role role = Role::guest;
  bool is_banned = false;
  bool is_muted = false;
};

struct Invite {
  std::string secret;
  Role role = Role::builder;
  bool is_single_use = false;
  bool is_standing = false;  ///< The one that a server shows as it starts.
  std::int64_t made = 0;
};

class Roster {
 public:
  static constexpr std::size_t most_members = 20'000;
  static constexpr std::size_t most_invites = 2000;

  /// A new one has a standing invitation.
  [[nodiscard]] static Result<Roster> open(std::filesystem::path path);

  /// A key that is known needs no invitation. A new one is bound to the name; `save` that soon.
  [[nodiscard]] Result<Member> admit(const std::string& key, const std::string& name,
                                     std::string_view secret);
  const std::map<std::string, Member, std::less<>>& members() const { return members_; }
  /// As the member spells it, if it is a name of theirs in any letter case.
  std::string spell(std::string_view name) const;
  std::span<const Invite> invites() const { return invites_; }

  // These save at once. If that fails, what was taken away stays so, and `save` can be tried again.
  [[nodiscard]] Result<> change(std::string_view name, const std::function<void(Member&)>& change);
  [[nodiscard]] Result<Invite> add_invite(Role role, bool is_single_use, bool is_standing = false);
  /// A new one, if the last has been revoked.
  [[nodiscard]] Result<Invite> standing_invite();
  [[nodiscard]] Result<> revoke(std::string_view secret);

  /// It does nothing if nothing has changed.
  [[nodiscard]] Result<> save();

 private:
  [[nodiscard]] Result<> parse(std::string_view text);
  std::vector<Invite>::iterator find_invite(std::string_view secret);
  [[nodiscard]] Result<> check_new_name(const std::string& name) const;
  [[nodiscard]] Result<> save_change();

  std::filesystem::path path_;
  std::map<std::string, Member, std::less<>> members_;
  std::map<std::string, std::string> by_folded_name_;
  std::vector<Invite> invites_;
  bool is_unsaved_ = false;
};

}  // namespace terrapin::game
