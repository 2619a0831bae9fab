#include "client/remote/handshake.hpp"

#include <fmt/format.h>

namespace terrapin::game {
namespace {

// It is renewed while a pack is coming in.
constexpr std::chrono::seconds handshake_time(20);
constexpr std::int64_t least_progress_bytes = 16 << 10;

}  // namespace

std::string JoinTarget::describe() const {
  return key ? invitation.address.text() : "the server";
}

Error error_of(const wire::Farewell& farewell) {
  return {farewell.reason, farewell.may_rejoin ? ErrorKind::io : ErrorKind::vetoed};
}

Handshake::Handshake(wire::Network& network, const JoinTarget& target)
    : link(target.key ? network.connect(target.invitation.address, *target.key,
                                        target.invitation.fingerprint, wire::most_from_server)
                      : network.connect_locally(target.console_socket, wire::most_from_server)),
      target_(target),
      deadline_(std::chrono::steady_clock::now() + handshake_time) {
  link->send(wire::encode(wire::Hello{.name = target.name, .secret = target.invitation.secret}));
  link->flush();
}

Handshake::~Handshake() {
  if (link) {
    link->close();
  }
}

// A folder of the cache is named by the hash of what is in it, so no server can pass off its pack
// as another's.
Result<> Handshake::fetch_next_pack() {
  for (const std::string& id : std::span(offer.pack_ids).subspan(packs_.size())) {
    if (!wire::is_hexadecimal(id, wire::sha256_letters)) {
      return fail(ErrorKind::invalid, "the server named a pack wrongly");
    }
    if (target_.pack_cache.empty()) {
      return fail(ErrorKind::invalid,
                  "neither HOME nor the XDG variables say where to keep its packs");
    }
    const std::filesystem::path folder = target_.pack_cache / id;
    if (wire::PackFiles::read(folder).map(&wire::PackFiles::id) != id) {
      std::error_code ignored;
      std::filesystem::remove_all(folder, ignored);
      link->send(wire::encode(wire::WantPack{id}));
      return {};
    }
    packs_.push_back(folder);
  }
  return Content::load(packs_)
      .and_then([&](Content loaded) {
        content = std::move(loaded);
        return offer.save_dimensions.empty() ? make_generator(offer.recipe, content->roles)
                                             : wire::make_open_land({}, offer.climate);
      })
      .map([&](std::shared_ptr<const Generator> overworld) {
        climate = std::move(overworld);
        link->send(wire::encode(wire::Ready{wire::Hashes::of(*content, offer.recipe)}));
      })
      .map_error([](const Error& cause) {
        return Error{cause.message, ErrorKind::invalid};
      });
}

Result<> Handshake::take(wire::ToClient& message) {
  if (const auto* farewell = std::get_if<wire::Farewell>(&message)) {
    return fail(error_of(*farewell));
  }
  if (auto* offered = std::get_if<wire::Offer>(&message); offered != nullptr && !has_offer_) {
    offer = std::move(*offered);
    has_offer_ = true;
    return fetch_next_pack();
  }
  if (const auto* pack = std::get_if<wire::PackFiles>(&message);
      pack != nullptr && packs_.size() < offer.pack_ids.size() &&
      pack->id() == offer.pack_ids[packs_.size()]) {
    return pack->write(packs_.emplace_back(target_.pack_cache / pack->id())).and_then([&] {
      return fetch_next_pack();
    });
  }
  auto* admitted = std::get_if<wire::Joined>(&message);
  if (admitted == nullptr || !content || wire::Hashes::of(*content, offer.recipe) != offer.hashes) {
    return fail(ErrorKind::invalid, "the server sent a message out of turn");
  }
  joined = std::move(*admitted);
  has_joined_ = true;
  return {};
}

Result<bool> Handshake::advance() {
  const wire::Time now = std::chrono::steady_clock::now();
  if (link->bytes_received() > bytes_seen_ + least_progress_bytes) {
    bytes_seen_ = link->bytes_received();
    deadline_ = now + handshake_time;
  }
  while (const std::optional<std::string> bytes = has_joined_ ? std::nullopt : link->receive()) {
    Result<wire::ToClient> message = wire::decode_to_client(*bytes, {});
    if (const Result<> taken = message ? take(*message) : fail(message.error()); !taken) {
      return fail(taken.error());
    }
    link->flush();
  }
  if (const std::optional<Error> ending = link->ending(); ending && !has_joined_) {
    return fail(*ending);
  }
  return has_joined_ || now < deadline_ ? Result<bool>(has_joined_)
                                        : fail(ErrorKind::io, "the server does not answer");
}

}  // namespace terrapin::game
