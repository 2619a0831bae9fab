#include "client/remote/remote_connection.hpp"

#include <fmt/format.h>
#include "client/remote/guessed_hands.hpp"
#include "client/remote/remote_land_view.hpp"
#include "rules/signs.hpp"
#include "rules/wire_bounds.hpp"
#include "terrapin/content/foreign_save.hpp"

namespace terrapin::game {
namespace {

using Stopwatch = std::chrono::steady_clock;

// No Client gives out this id.
constexpr ActionId own_sync_id = ~ActionId{0};
constexpr std::chrono::milliseconds first_retry_wait(250);
constexpr int most_retry_doublings = 4;
constexpr std::chrono::seconds most_entering_time(20);
// A server that never stops talking must not stop the frames.
constexpr std::chrono::milliseconds most_hearing_time(20);
constexpr std::size_t most_waiting_events = 4096;

}  // namespace

RemoteConnection::RemoteConnection(JoinTarget target)
    : target_(std::move(target)), jobs_(make_thread_pool(target_.threads)) {
  state_.is_shared = true;
}

// NOLINTNEXTLINE(bugprone-exception-escape): only for lack of memory
RemoteConnection::~RemoteConnection() {
  if (is_playing_) {
    send_orders(prediction_.act(actions::Autosave{}));  // which carries the last few steps
  }
  if (link_) {
    link_->close();
  }
}

Result<std::unique_ptr<RemoteConnection>> RemoteConnection::join(
    JoinTarget target, const std::function<bool()>& gives_up) {
  auto connection = std::make_unique<RemoteConnection>(std::move(target));
  for (connection->hear_the_server(); connection->is_rejoining(); connection->hear_the_server()) {
    if (gives_up && gives_up()) {
      return fail(ErrorKind::abandoned, "joining was given up");
    }
    connection->wait_a_moment();
  }
  if (const std::optional<Error>& cause = connection->final_failure_) {
    return fail(cause->kind,
                fmt::format("cannot join {}: {}", connection->target_.describe(), cause->message));
  }
  return connection;
}

Result<> RemoteConnection::adopt(Handshake& handshake) {
  if (content_ &&
      (handshake.offer.hashes != offer_.hashes || handshake.offer.pack_ids != offer_.pack_ids ||
       handshake.offer.recipe != offer_.recipe)) {
    return fail(ErrorKind::invalid,
                "the server now has another world, or other packs; join it afresh");
  }
  if (!content_) {
    offer_ = handshake.offer;
    const Content& content = content_.emplace(*handshake.content);
    const Dimensions stock =
        must(content.dimensions(must(WorldFile::open({}, content.blocks, offer_.recipe))));
    dimensions_.assign(stock.all().begin(), stock.all().end());
    for (const std::string& name : offer_.save_dimensions) {
      if (!stock.find(name)) {
        dimensions_.insert(dimensions_.end() - 1,
                           {.name = name, .vault = ForeignSave::vault_of(name)});
      }
    }
    welcome_ = {content,
                offer_.recipe,
                handshake.climate,
                {},
                handshake.joined.commands,
                handshake.joined.places,
                target_.describe(),
                offer_.pack_ids};
    std::ranges::transform(dimensions_, std::back_inserter(welcome_.dimensions), &Dimension::name);
  }
  command_cells_ = handshake.joined.command_cells;
  link_ = std::move(handshake.link);
  arrivals_ = 0;
  next_try_ = Stopwatch::now() + most_entering_time;
  return {};
}

void RemoteConnection::try_joining() {
  if (!handshake_ && !final_failure_ && Stopwatch::now() >= next_try_) {
    handshake_.emplace(network_, target_);
  }
  const Result<bool> has_joined = handshake_ ? handshake_->advance() : false;
  const Result<> outcome =
      has_joined.and_then([&](bool is_in) { return is_in ? adopt(*handshake_) : Result<>(); });
  if (has_joined != false) {
    handshake_.reset();
  }
  if (!outcome) {
    lose_link(outcome.error());
  }
}

// Only one who has been in the world tries again.
void RemoteConnection::lose_link(const Error& why) {
  if (link_) {
    std::exchange(link_, nullptr)->close();
  }
  if (why.kind != ErrorKind::io || !land_) {
    final_failure_ = why;
    state_.connection_trouble =
        fmt::format("Disconnected from {}: {}", target_.describe(), why.message);
  } else if (is_playing_) {
    state_.connection_trouble = fmt::format("Lost the connection to {}: {}. Joining again…",
                                            target_.describe(), why.message);
  }
  next_try_ = Stopwatch::now() + first_retry_wait * (1 << std::min(tries_++, most_retry_doublings));
  is_playing_ = false;
  if (land_) {
    guesses_.lift(*land_);
    guesses_ = {};
  }
  prediction_.forget_orders();
  for (const ActionId id : std::exchange(unanswered_, {})) {
    if (id != own_sync_id) {
      events_.emplace_back(events::Answered{
          id, fail(ErrorKind::io, fmt::format("the connection ended before the server answered: {}",
                                              why.message))});
    }
  }
}

Result<> RemoteConnection::take(const wire::Entered& entered) {
  const auto dimension = std::ranges::find(dimensions_, entered.dimension, &Dimension::name);
  if (dimension == dimensions_.end()) {
    return fail(ErrorKind::invalid, "the server has a dimension that this release lacks");
  }
  if (land_) {
    guesses_.lift(*land_);
  }
  guesses_ = {};
  sighted_.emplace(target_.simd);
  if (land_ && dimension_ == entered.dimension) {
    land_->start_over();
  } else {
    Result<WorldConfig> config =
        entered.open_land ? WorldConfig{.blocks = content_->blocks,
                                        .generator = wire::make_open_land(*entered.open_land),
                                        .simd = target_.simd}
                          : content_->world_config(entered.recipe, target_.simd);
    if (const Result<> sound = config.and_then(&WorldConfig::check); !sound) {
      return fail(ErrorKind::invalid, sound.error().message);
    }
    config->jobs = jobs_;
    land_ = std::make_shared<RemoteLand>(std::move(*config));
    land_->world().listen_to_edits([this](Cause, std::span<const ChunkChange> changes) {
      for (const ChunkChange& change : changes) {
        sighted_->notice(change.cells);
      }
    });
    dimension_ = entered.dimension;
    events_.emplace_back(events::Arrived{dimension_, dimension->vault});
  }
  ++arrivals_;
  tries_ = 0;
  is_playing_ = true;
  state_.connection_trouble.clear();
  return take(entered.progress);
}

Result<> RemoteConnection::take(const wire::Progress& progress) {
  if (guesses_.has_any_up_to(progress.orders)) {
    guesses_.lift(*land_);
  }
  if (progress.self) {
    guesses_.lay_again(land_->world(), progress.orders);  // to play the later orders on
  }
  return prediction_.take(progress, land_->world(), state_.rules);
}

Result<> RemoteConnection::take(const wire::Conditions& conditions) {
  state_.clock = conditions.clock;
  state_.rules = conditions.rules;
  state_.save_trouble = conditions.save_trouble;
  return {};
}

Result<> RemoteConnection::take(const wire::RegionEdits& edits) {
  guesses_.lift(*land_);
  return land_->take(edits).map_error([](const Error& cause) {
    return Error{cause.message, ErrorKind::invalid};
  });
}

Result<> RemoteConnection::take(wire::TileSummary& tile) {
  land_->take(std::move(tile));
  return {};
}

Result<> RemoteConnection::take(const wire::Sightings& sightings) {
  return sighted_->take(sightings);
}

Result<> RemoteConnection::take(events::Answered& answered) {
  const bool was_asked = std::erase(unanswered_, answered.id) > 0;
  if (answered.id != own_sync_id &&
      (was_asked || (!answered.answer && events_.size() < most_waiting_events))) {
    events_.emplace_back(std::move(answered));
  }
  return {};
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): one of a set of overloads
Result<> RemoteConnection::take(const wire::Farewell& farewell) {
  return fail(error_of(farewell));
}

template <class Message>
Result<> RemoteConnection::take(Message& message) {
  if constexpr (std::is_same_v<Message, SoundEvent>) {
    sighted_->hear(message);
  }
  if constexpr (std::is_constructible_v<Event, Message>) {
    if (events_.size() < most_waiting_events) {
      events_.emplace_back(std::move(message));
    }
    return {};
  } else if constexpr (std::is_same_v<Message, wire::Offer> ||
                       std::is_same_v<Message, wire::PackFiles> ||
                       std::is_same_v<Message, wire::Joined>) {
    return fail(ErrorKind::invalid, "the server sent a message out of turn");
  } else {
    return take(std::as_const(message));
  }
}

void RemoteConnection::hear_the_server() {
  if (!link_) {
    try_joining();
  }
  const wire::Time start = Stopwatch::now();
  Result<> heard;
  while (const auto bytes = link_ && heard && Stopwatch::now() < start + most_hearing_time
                                ? link_->receive()
                                : std::nullopt) {
    heard = wire::decode_to_client(*bytes, bounds_for(*content_, command_cells_))
                .and_then([&](wire::ToClient message) -> Result<> {
                  if (!is_playing_ && !std::holds_alternative<wire::Entered>(message) &&
                      !std::holds_alternative<wire::Conditions>(message) &&
                      !std::holds_alternative<wire::Farewell>(message)) {
                    return fail(ErrorKind::invalid, "the server sent a message out of turn");
                  }
                  return std::visit([this](auto& own) { return take(own); }, message);
                });
  }
  if (const std::optional<Error> ending = link_ && heard ? link_->ending() : std::nullopt) {
    heard = fail(*ending);
  } else if (link_ && heard && !is_playing_ && start > next_try_) {
    heard = fail(ErrorKind::io, "the server does not answer");
  }
  if (!heard) {
    lose_link(heard.error());
  } else if (is_playing_) {
    guesses_.lay_again(land_->world(), prediction_.orders_done());
    if (target_.key) {
      land_->follow_player(prediction_.player().body.cells());
    }
    land_->send_watches(*link_, arrivals_);
    link_->flush();
  }
}

void RemoteConnection::receive(Snapshot& snapshot, std::vector<Event>& events) {
  hear_the_server();
  state_.self = prediction_.shown();
  sighted_->write(state_);
  snapshot = state_;
  std::ranges::move(events_, std::back_inserter(events));
  events_.clear();
}

void RemoteConnection::send_orders(wire::Orders orders) {
  orders.arrivals = arrivals_;
  link_->send(wire::encode(std::move(orders)));
  link_->flush();
}

// What the server would take for an attack, and answer by hanging up.
Result<> RemoteConnection::check_sendable(const Action& action) const {
  if (!is_playing_) {
    return fail(ErrorKind::io, state_.connection_trouble);
  }
  const auto* paste = std::get_if<actions::Paste>(&action);
  if (paste != nullptr && std::ssize(paste->piece.volume.cells) > command_cells_) {
    return fail(
        ErrorKind::too_large,
        fmt::format("that build is {}; on this server one command may touch at most {} cells",
                    size_text(paste->piece.volume.size), command_cells_));
  }
  const Role needed = std::visit([]<class Kind>(const Kind&) { return Kind::role; }, action);
  if (Result<> allowed = check_role(state_.self.role, needed); paste != nullptr && !allowed) {
    return allowed;
  }
  constexpr std::size_t room_for_steps = 1024;
  const std::string bytes = wire::encode(wire::Orders{.action = action});
  const std::size_t most_bytes = paste != nullptr ? wire::most_from_builder : wire::most_from_guest;
  return bytes.size() + room_for_steps <= most_bytes &&
                 wire::decode_to_server(bytes, bounds_for(*content_, command_cells_))
             ? Result<>()
             : fail(ErrorKind::too_large,
                    fmt::format("that is too much to send to a server at once; the limit is {} KiB",
                                most_bytes >> 10));
}

void RemoteConnection::guess(const Action& action) {
  World& world = land_->world();
  const std::int64_t orders = prediction_.orders_sent() + 1;
  if (const auto* press = std::get_if<actions::Press>(&action)) {
    const std::size_t events_before = events_.size();
    repeat_.note_click();
    GuessedHands(prediction_.player(), state_, world, *content_, guesses_, orders, events_)
        .press(press->button, repeat_);
    for (const Event& event : std::span(events_).subspan(events_before)) {
      sighted_->hear(std::get<SoundEvent>(event));
    }
  } else if (const auto* sign = std::get_if<actions::WriteSign>(&action);
             sign != nullptr && check_sign_text(sign->text) && check_sign(world, sign->cell)) {
    guesses_.add(world, orders, {sign->cell, world.cell_at(sign->cell).block}, sign->text);
  }
}

// The server saves by itself.
void RemoteConnection::send(ActionId id, Action action) {
  if (std::holds_alternative<actions::Autosave>(action)) {
    events_.emplace_back(events::Answered{id, Answer()});
  } else if (const Result<> sendable = check_sendable(action); !sendable) {
    events_.emplace_back(events::Answered{id, fail(sendable.error())});
  } else {
    guess(action);
    wire::Orders orders = prediction_.act(std::move(action));
    orders.id = id;
    if (id != 0) {
      unanswered_.push_back(id);
    }
    send_orders(std::move(orders));
  }
}

void RemoteConnection::turn_with_mount() {
  const PlayerState& player = prediction_.player();
  const CreatureState* mount = sighted_->find_creature(player.focus.mount());
  const std::optional<double> before = std::exchange(
      mount_yaw_degrees_, mount != nullptr ? std::optional(mount->yaw_degrees) : std::nullopt);
  if (before && mount != nullptr && *before != mount->yaw_degrees) {
    Input input = prediction_.held();
    input.look = {player.yaw_degrees + mount->yaw_degrees - *before, player.pitch_degrees};
    prediction_.hold(input);
  }
}

// The player waits for the land under them, and for its edits.
void RemoteConnection::tick() {
  ++state_.ticks;
  state_.seconds += tick_seconds;
  if (!is_playing_) {
    return;
  }
  World& world = land_->world();
  PlayerState& player = prediction_.player();
  state_.clock.advance(tick_seconds, state_.rules.day_minutes);
  sighted_->tick(world, *content_, cell_of(player.body.position));
  const Box around = player.body.cells().grown(2);
  if (!target_.key || !prediction_.may_tick() || !land_->has_edits_of(around) ||
      !world.is_ready(around, Readiness::blocks)) {
    player.previous_eye = player.eye();
    return;
  }
  turn_with_mount();
  if (std::optional<wire::Orders> orders = prediction_.tick(world, state_.rules)) {
    send_orders(std::move(*orders));
  }
  if (const std::optional<SoundEvent> sound = footsteps_.follow(world, *content_, player)) {
    events_.emplace_back(*sound);
  }
  if (const auto button = player.role == Role::guest || player.focus || player.is_in_portal
                              ? std::nullopt
                              : repeat_.advance(prediction_.held())) {
    send(0, actions::Press{*button});
    repeat_.note_repeat();
  }
}

void RemoteConnection::wait_a_moment() {
  network_.wait_for_news(Stopwatch::now() + std::chrono::milliseconds(5));
}

Result<> RemoteConnection::update_land(std::chrono::microseconds patience) {
  return land_->world().update(patience);
}

Result<> RemoteConnection::wait_for_edits(const RemoteLand& land) {
  hear_the_server();
  if (is_playing_ && &land == land_.get()) {
    send(own_sync_id, actions::Sync{});
  }
  while (std::ranges::count(unanswered_, own_sync_id) > 0) {
    wait_a_moment();
    hear_the_server();
  }
  if (!is_playing_) {
    return fail(ErrorKind::io, state_.connection_trouble);
  }
  return &land == land_.get() ? Result<>() : fail("you have left that dimension");
}

std::unique_ptr<LandView> RemoteConnection::view_land() {
  return std::make_unique<RemoteLandView>(*this, land_);
}

}  // namespace terrapin::game
