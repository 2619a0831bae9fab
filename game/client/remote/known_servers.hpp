// The player's key, and the servers that they have joined. Both are private files in the data
// folder.
#pragma once

#include "client/client.hpp"
#include "platform/user_files.hpp"
#include "protocol/wire/invitation.hpp"

namespace terrapin::game {

struct KnownServer {
  wire::Invitation invitation;
  std::string name;  ///< The player's, there.
};

class KnownServers {
 public:
  explicit KnownServers(UserFolders folders) : folders_(std::move(folders)) {}

  /// The latest first. Lines that cannot be read are left out.
  std::vector<KnownServer> list() const;
  /// The one that the player has there, or else the last that they used anywhere, or none.
  std::string name_for(const wire::Invitation& invitation) const;
  /// In place of any other entry for that server's key.
  [[nodiscard]] Result<> remember(const KnownServer& server) const;
  [[nodiscard]] Result<> forget(const KnownServer& server) const;

  /// With the player's key, which is made the first time. `gives_up` is asked while it waits.
  [[nodiscard]] Result<std::unique_ptr<Client>> join(
      const KnownServer& server, const Preferences& preferences,
      const std::function<bool()>& gives_up = {}) const;

 private:
  [[nodiscard]] Result<> rewrite(const KnownServer& server, bool keeps) const;

  UserFolders folders_;
};

/// As the console of the server that has a world open.
[[nodiscard]] Result<std::unique_ptr<Client>> join_as_console(const std::filesystem::path& world,
                                                              const Preferences& preferences);

}  // namespace terrapin::game
