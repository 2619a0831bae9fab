#include "server/hosting/reception.hpp"

#include <fmt/format.h>

namespace terrapin::game {
namespace {

void turn_away(wire::Link& link, std::string reason, bool may_rejoin) {
  link.send(wire::encode(wire::Farewell{std::move(reason), may_rejoin}));
  link.close();
}

}  // namespace

Result<Reception> Reception::open(const Server& server) {
  if (server.packs().size() > wire::PackFiles::most_packs) {
    return fail(ErrorKind::too_large,
                fmt::format("a server can send at most {} packs", wire::PackFiles::most_packs));
  }
  Reception reception;
  reception.offer_ = {
      server.file().recipe(), {}, wire::Hashes::of(server.content(), server.file().recipe())};
  if (const std::optional<ForeignSave>& base = server.base()) {
    const SaveStart start = base->start(WorldFile::first_dimension).value_or(SaveStart());
    reception.offer_.save_dimensions = base->dimension_names();
    reception.offer_.climate = wire::ClimateMap::sample(*server.overworld(), cell_of(start.feet));
  }
  for (const std::filesystem::path& folder : server.packs()) {
    const Result<wire::PackFiles> pack = wire::PackFiles::read(folder);
    if (!pack) {
      return fail(pack.error());
    }
    reception.offer_.pack_ids.push_back(pack->id());
    reception.packs_.push_back(wire::encode(*pack));
  }
  return reception;
}

void Reception::add(std::shared_ptr<wire::Link> link) {
  const auto is_stranger = [](const Visitor& visitor) { return !visitor.name; };
  if (std::ranges::count_if(visitors_, is_stranger) >= std::ptrdiff_t{most_strangers}) {
    const auto oldest = std::ranges::find_if(visitors_, is_stranger);
    turn_away(*oldest->link, "too many are joining at once", true);
    visitors_.erase(oldest);
  }
  visitors_.push_back({std::move(link), std::chrono::steady_clock::now() + greeting_time});
}

Result<> Reception::greet(Visitor& visitor, const wire::Hello& hello, Roster& roster,
                          const CheckRoom& check_room) {
  if (hello.version != wire::protocol_version) {
    return fail(
        ErrorKind::newer_version,
        fmt::format("the server speaks version {} of the protocol, and you version {}; both "
                    "need the same release",
                    wire::protocol_version, hello.version));
  }
  const std::string& key = visitor.link->peer_key();
  const auto admit = [&](const std::string& name) -> Result<std::string> {
    if (name.empty()) {
      return fail(ErrorKind::invalid, "that name is the host's; choose another");
    }
    return check_room(name)
        .and_then([&] { return roster.admit(key, name, hello.secret); })
        .map([&](const Member&) { return name; });
  };
  // Only this user can open the local socket.
  return (key.empty() ? Result<std::string>() : parse_player_name(hello.name).and_then(admit))
      .map([&](const std::string& name) {
        for (Visitor& other : visitors_) {
          other.deadline = !name.empty() && other.name == name ? wire::Time() : other.deadline;
        }
        visitor.name = name;
        visitor.deadline = std::chrono::steady_clock::now() + download_time;
        visitor.link->send(wire::encode(offer_));
      });
}

Result<> Reception::answer(Visitor& visitor, const wire::ToServer& message) {
  const auto* want = std::get_if<wire::WantPack>(&message);
  const auto pack = std::ranges::find(offer_.pack_ids, want != nullptr ? want->id : "");
  if (visitor.name && pack != offer_.pack_ids.end() && visitor.packs_sent++ < packs_.size()) {
    visitor.link->send(packs_[pack - offer_.pack_ids.begin()]);
    return {};
  }
  const auto* ready = std::get_if<wire::Ready>(&message);
  if (!visitor.name || ready == nullptr) {
    return fail(ErrorKind::invalid, "a message came out of turn");
  }
  visitor.is_ready = ready->hashes == offer_.hashes;
  return visitor.is_ready ? Result<>()
                          : fail(ErrorKind::invalid,
                                 fmt::format("your {} not the server's; both need the same release",
                                             ready->hashes.content != offer_.hashes.content
                                                 ? "blocks are"
                                                 : "generated land is"));
}

// A pack is sent only once the last has gone, so that a visitor takes little memory.
void Reception::attend(Roster& roster, const CheckRoom& check_room, const Refusal& on_refusal) {
  const wire::Time now = std::chrono::steady_clock::now();
  visitors_.remove_if([&](Visitor& visitor) {
    wire::Link& link = *visitor.link;
    Result<> outcome =
        now < visitor.deadline ? Result<>() : fail(ErrorKind::io, "joining took too long");
    const std::optional<std::string> bytes =
        outcome && !visitor.is_ready && link.unsent_bytes() == 0 ? link.receive() : std::nullopt;
    if (bytes) {
      outcome = wire::decode_to_server(*bytes, {}).and_then([&](const wire::ToServer& message) {
        const auto* hello = std::get_if<wire::Hello>(&message);
        return hello != nullptr && !visitor.name ? greet(visitor, *hello, roster, check_room)
                                                 : answer(visitor, message);
      });
      link.flush();
    } else if (const std::optional<Error> ending = link.ending()) {
      outcome = fail(*ending);
    }
    if (!outcome) {
      on_refusal(link, outcome.error().message);
      turn_away(link, outcome.error().message, outcome.error().kind == ErrorKind::io);
    }
    return !outcome;
  });
}

std::optional<Reception::Visitor> Reception::take_ready() {
  const auto found = std::ranges::find(visitors_, true, &Visitor::is_ready);
  if (found == visitors_.end()) {
    return std::nullopt;
  }
  Visitor visitor = std::move(*found);
  visitors_.erase(found);
  return visitor;
}

void Reception::dismiss_all(std::string_view reason) {
  for (const Visitor& visitor : std::exchange(visitors_, {})) {
    turn_away(*visitor.link, std::string(reason), true);
  }
}

}  // namespace terrapin::game
