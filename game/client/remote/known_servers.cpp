#include "client/remote/known_servers.hpp"

#include "client/remote/remote_connection.hpp"
#include "common/text_file.hpp"
#include "platform/private_files.hpp"
#include "platform/text.hpp"

namespace terrapin::game {
namespace {

constexpr std::string_view servers_file_name = "servers.txt";

Result<std::unique_ptr<Client>> join_target(JoinTarget target, const Preferences& preferences,
                                            const std::function<bool()>& gives_up) {
  target.simd = preferences.simd;
  return RemoteConnection::join(std::move(target), gives_up)
      .map([&](std::unique_ptr<Connection> connection) {
        return std::make_unique<Client>(std::move(connection), preferences);
      });
}

}  // namespace

// Each line is an invitation, a space and a name.
std::vector<KnownServer> KnownServers::list() const {
  std::vector<KnownServer> servers;
  const std::string text = read_text(folders_.data / servers_file_name).value_or("");
  for (const std::string_view line : split(text, '\n')) {
    const std::size_t space = line.find(' ');
    if (const auto invitation = wire::Invitation::parse(line.substr(0, space));
        invitation && space != std::string_view::npos) {
      servers.push_back({*invitation, std::string(line.substr(space + 1))});
    }
  }
  return servers;
}

std::string KnownServers::name_for(const wire::Invitation& invitation) const {
  const std::vector<KnownServer> all = list();
  const auto found = std::ranges::find(all, invitation.fingerprint, [](const KnownServer& each) {
    return each.invitation.fingerprint;
  });
  return all.empty() ? "" : (found != all.end() ? *found : all.front()).name;
}

Result<> KnownServers::rewrite(const KnownServer& server, bool keeps) const {
  const auto line_of = [](const KnownServer& each) {
    return fmt::format("{} {}\n", each.invitation.text(), each.name);
  };
  std::string text = keeps ? line_of(server) : "";
  for (const KnownServer& other : list()) {
    text += other.invitation.fingerprint != server.invitation.fingerprint ? line_of(other) : "";
  }
  return make_folder(folders_.data).and_then([&] {
    return write_private_file(folders_.data / servers_file_name, text);
  });
}

Result<> KnownServers::remember(const KnownServer& server) const {
  return rewrite(server, true);
}

Result<> KnownServers::forget(const KnownServer& server) const {
  return rewrite(server, false);
}

Result<std::unique_ptr<Client>> KnownServers::join(const KnownServer& server,
                                                   const Preferences& preferences,
                                                   const std::function<bool()>& gives_up) const {
  return make_folder(folders_.data)
      .and_then([&] { return wire::Key::load(folders_.data / "key.pem"); })
      .and_then([&](const wire::Key& key) {
        return join_target({.invitation = server.invitation,
                            .name = server.name,
                            .key = key,
                            .pack_cache = folders_.cache.empty() ? "" : folders_.cache / "packs",
                            .threads = preferences.threads},
                           preferences, gives_up);
      });
}

Result<std::unique_ptr<Client>> join_as_console(const std::filesystem::path& world,
                                                const Preferences& preferences) {
  const std::filesystem::path folder = server_folder_of(world);
  return join_target({.console_socket = folder / wire::console_socket_name,
                      .pack_cache = folder / "packs",
                      .threads = 1},
                     preferences, {})
      .map_error([&](const Error& cause) {
        return cause.kind != ErrorKind::io
                   ? cause
                   : Error{fmt::format("no server of yours has '{}' open ({})", world.string(),
                                       cause.message),
                           cause.kind};
      });
}

}  // namespace terrapin::game
