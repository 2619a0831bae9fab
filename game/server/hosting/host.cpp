#include "server/hosting/host.hpp"

#include <fmt/format.h>
#include "platform/private_files.hpp"
#include "platform/text.hpp"
#include "platform/user_files.hpp"

namespace terrapin::game {
namespace {

// Each join loads a little land. The rest wait for the next call.
constexpr std::chrono::milliseconds most_joining_time(5);
// In one network tick. Further orders wait for the next, so a burst of them makes no tick long.
constexpr std::chrono::milliseconds most_hearing_time(20);
// With more players than this, the chat would be nothing but comings and goings.
constexpr std::size_t most_announced_players = 64;
constexpr std::size_t most_consoles = 32;

}  // namespace

Host::Host(Server& server, std::filesystem::path folder, std::string fingerprint, Roster roster,
           Reception reception)
    : server_(server),
      folder_(std::move(folder)),
      fingerprint_(std::move(fingerprint)),
      roster_(std::move(roster)),
      reception_(std::move(reception)) {
  for (const auto& [name, member] : roster_.members()) {
    server.levels.claims.set_owner(name, member.role == Role::owner);
  }
}

Result<std::unique_ptr<Host>> Host::open(Server& server) {
  if (server.path().empty()) {
    return fail("only a world that has a file can be opened to others");
  }
  const HostOptions& options = server.hosting();
  const std::filesystem::path folder = server_folder_of(server.path());
  const Result<wire::Address> wanted = wire::Address::parse(options.listen);
  const Result<wire::Key> key =
      wanted.and_then([&](const auto&) { return make_private_folder(folder); }).and_then([&] {
        return wire::Key::load(folder / "key.pem");
      });
  Result<Roster> roster =
      key.and_then([&](const auto&) { return Roster::open(folder / "members.json"); });
  Result<Reception> reception =
      roster.and_then([&](const auto&) { return Reception::open(server); });
  if (!reception) {
    return fail(reception.error());
  }
  auto host = std::make_unique<Host>(server, folder, key->fingerprint(), std::move(*roster),
                                     std::move(*reception));
  return host->network_.listen(*wanted, *key, wire::most_from_stranger)
      .and_then([&](const wire::Address& bound) {
        const bool is_everywhere = bound.host == "0.0.0.0" || bound.host == "::";
        host->listening_ = bound;
        host->address_ = {is_everywhere ? wire::find_own_host() : bound.host, bound.port};
        return host->set_address(options.address);
      })
      .and_then([&] {
        return host->network_.listen_locally(folder / wire::console_socket_name,
                                             wire::most_from_stranger);
      })
      .map([&] { return std::move(host); });
}

Result<> Host::set_address(std::string_view text) {
  return text.empty() ? Result<>()
                      : wire::Address::parse(text, listening_.port).map([&](wire::Address parsed) {
                          address_ = std::move(parsed);
                        });
}

std::string Host::link_for(const Invite& invite) const {
  return wire::Invitation{address_, fingerprint_, invite.secret}.text();
}

Result<std::string> Host::invite_friends(std::string_view address) {
  return set_address(address)
      .and_then([&] { return roster_.standing_invite(); })
      .map([&](const Invite& invite) { return link_for(invite); });
}

Result<std::filesystem::path> Host::place_for_backup(std::string_view name) const {
  if (name.empty() || name.starts_with('.') ||
      name.find_first_of("/\\") != std::string_view::npos || escape_to_one_line(name) != name) {
    return fail(ErrorKind::invalid,
                "on a server a backup goes into the server's own folder; give only a name");
  }
  return make_private_folder(folder_ / "backups").map([&] { return folder_ / "backups" / name; });
}

void Host::log(LogLevel level, std::string_view line) const {
  if (const auto& write = server_.hosting().log) {
    write(level, escape_to_one_line(line));
  }
}

Peer* Host::find_peer(std::string_view name) {
  const auto found = std::ranges::find_if(peers_, [&](const Peer& peer) {
    return peer.player().seat == Seat::remote && peer.player().name == name;
  });
  return found != peers_.end() ? &*found : nullptr;
}

// One who is here already takes their own place.
Result<> Host::check_room(const std::string& name) {
  if (find_peer(name) != nullptr) {
    return {};
  }
  if (server_.find_player(name)) {
    return fail(ErrorKind::in_use, "that name is the host's; choose another");
  }
  const auto is_playing = [](const auto& session) { return session->player.seat != Seat::console; };
  return std::ranges::count_if(server_.sessions(), is_playing) < server_.hosting().most_players
             ? Result<>()
             : fail(ErrorKind::io, "the server is full");
}

void Host::apply(const std::string& name, const Member& member) {
  server_.levels.claims.set_owner(name, member.role == Role::owner);
  if (const Peer* peer = find_peer(name)) {
    Player& player = peer->player();
    player.role = member.role;
    player.is_muted = member.is_muted;
    set_flying(player, player.flying && member.role != Role::guest);
    if (member.is_banned || member.key.empty()) {
      player.dismissal = member.is_banned ? "you are banned from this server"
                                          : "an owner has had the server forget your key";
    }
  }
}

Result<> Host::change_member(std::string_view name, const std::function<void(Member&)>& change) {
  Result<> saved = roster_.change(name, change);
  if (const auto found = roster_.members().find(name); found != roster_.members().end()) {
    apply(found->first, found->second);
  }
  return saved;
}

// They may have been banned or forgotten since their greeting.
void Host::let_in(Reception::Visitor visitor) {
  const std::string& name = *visitor.name;
  const bool is_console = name.empty();
  const Member member = is_console ? Member{"", Role::owner} : roster_.members().at(name);
  const auto consoles = std::ranges::count(peers_, Seat::console,
                                           [](const Peer& peer) { return peer.player().seat; });
  Result<Session*> session = fail("the server has no place for you now");
  if (member.key == visitor.link->peer_key() && !member.is_banned &&
      (is_console ? consoles < std::ptrdiff_t{most_consoles} : check_room(name).has_value())) {
    peers_.remove_if([&, earlier = find_peer(name)](Peer& peer) {
      return &peer == earlier &&
             (peer.say_farewell("you have joined again from elsewhere", false), true);
    });
    session = server_.join({name, member.role, false, is_console ? Seat::console : Seat::remote});
  }
  if (!session) {
    ++counts_.refusals;
    log(LogLevel::warning, fmt::format("'{}' cannot join: {}", name, session.error().message));
    visitor.link->send(wire::encode(wire::Farewell{session.error().message}));
    visitor.link->close();
    return;
  }
  const std::string address = visitor.link->peer_address();
  if (!is_console && peers_.size() < most_announced_players) {
    Chat::announce(name + " has joined", server_.sessions().first(server_.sessions().size() - 1));
  }
  Peer& peer = peers_.emplace_back(server_, **session, std::move(visitor.link), feeds_);
  if (!is_console) {
    apply(name, member);
    ++counts_.joins;
    log(LogLevel::info,
        fmt::format("'{}' joined from {}, as {}", name, address, name_of(member.role)));
  }
  std::ignore = peer.send_news(false);
}

void Host::part_with(Peer& peer, const Error& why) {
  const Player& player = peer.player();
  const bool is_at_fault = why.kind == ErrorKind::invalid || why.kind == ErrorKind::too_large;
  counts_.drops += is_at_fault ? 1 : 0;
  peer.say_farewell(why.message, why.kind == ErrorKind::io);
  if (player.seat == Seat::remote) {
    log(is_at_fault ? LogLevel::warning : LogLevel::info,
        fmt::format("'{}' left: {}", player.name, why.message));
    if (peers_.size() <= most_announced_players) {
      Chat::announce(player.name + " has left", server_.sessions());
    }
  }
}

void Host::listen() {
  for (std::shared_ptr<wire::Link>& link : network_.take_arrivals()) {
    reception_.add(std::move(link));
  }
  reception_.attend(
      roster_, [this](const std::string& name) { return check_room(name); },
      [this](const wire::Link& link, std::string_view reason) {
        ++counts_.refusals;
        log(LogLevel::debug, fmt::format("refused {}: {}", link.peer_address(), reason));
      });
  const wire::Time now = std::chrono::steady_clock::now();
  while (std::optional<Reception::Visitor> visitor = reception_.take_ready()) {
    let_in(std::move(*visitor));
    if (std::chrono::steady_clock::now() > now + most_joining_time) {
      break;
    }
  }
  hear_peers();
}

// Those who have had their turn go to the back.
void Host::hear_peers() {
  const wire::Time start = std::chrono::steady_clock::now();
  wire::Time now = start;
  for (std::size_t left = peers_.size();
       left > 0 && hearing_time_ + (now - start) < most_hearing_time; --left) {
    if (const Result<> heard = peers_.front().listen(now)) {
      peers_.splice(peers_.end(), peers_, peers_.begin());
    } else {
      part_with(peers_.front(), heard.error());
      peers_.pop_front();
    }
    now = std::chrono::steady_clock::now();
  }
  hearing_time_ += now - start;
}

void Host::send_news(bool is_tick) {
  for (auto& [level, feeds] : feeds_) {
    feeds.land.send();
  }
  peers_.remove_if([&](Peer& peer) {
    const Result<> sent = peer.send_news(is_tick).and_then([&] {
      const std::optional<std::string>& dismissal = peer.player().dismissal;
      return dismissal ? fail(ErrorKind::vetoed, *dismissal) : Result<>();
    });
    return !sent && (part_with(peer, sent.error()), true);
  });
  std::erase_if(feeds_, [](const auto& entry) { return entry.second.land.is_unused(); });
}

void Host::watch_the_disk() {
  const Result<> saved = roster_.save();
  const std::optional<Error> trouble = saved ? server_.file().trouble() : saved.error();
  if (std::exchange(has_disk_trouble_, trouble.has_value()) != trouble.has_value()) {
    log(trouble ? LogLevel::error : LogLevel::info,
        trouble ? trouble->message + "; everything is kept, and saving is being tried again"
                : "saving works again");
  }
}

void Host::publish() {
  hearing_time_ = {};
  for (auto& [level, feeds] : feeds_) {
    feeds.land.renew_tiles();
    feeds.sights.rebuild(*level);
  }
  send_news(true);
  if (server_.ticks() % ticks_per_second == 0) {
    watch_the_disk();
  }
}

void Host::dismiss_all(std::string_view reason) {
  reception_.dismiss_all(reason);
  answer();
  for (Peer& peer : peers_) {
    peer.say_farewell(std::string(reason), true);
  }
  peers_.clear();
  watch_the_disk();
  std::error_code ignored;
  std::filesystem::remove(folder_ / wire::console_socket_name, ignored);
}

// Nothing signals the end of a job, so while there is one the wait is short.
bool Host::wait_for_news(wire::Time until) {
  const bool has_jobs =
      std::ranges::any_of(feeds_, [](const auto& entry) { return entry.second.land.has_work(); }) ||
      std::ranges::any_of(server_.sessions(), &Session::has_jobs);
  const wire::Time soon = std::chrono::steady_clock::now() + std::chrono::milliseconds(1);
  return network_.wait_for_news(has_jobs ? std::min(until, soon) : until) ||
         (has_jobs && soon < until);
}

}  // namespace terrapin::game
