#include "server/hosting/peer.hpp"

#include <fmt/format.h>
#include "rules/wire_bounds.hpp"
#include "server/actions.hpp"
#include "server/commands/command.hpp"

namespace terrapin::game {
namespace {

using std::chrono::nanoseconds;

// A little short, since the client's clock may be the faster.
constexpr nanoseconds tick_time(990'000'000 / ticks_per_second);
constexpr nanoseconds most_catching_up(static_cast<std::int64_t>(Peer::most_catching_up_seconds *
                                                                 1e9));
// Their moves wait this long for the land around them, and are then made as best they can be.
constexpr std::chrono::seconds most_land_wait(1);
constexpr int reach_margin_cells = 10;
constexpr std::size_t most_unread_answer_bytes = 1 << 20;
// Without other news, orders are acknowledged so many at a time.
constexpr int orders_an_acknowledgement = 5;
// The orders that were on their way when a correction was sent are wrong too, and need none.
constexpr int ticks_between_corrections = ticks_in(0.2);
constexpr int ticks_between_conditions = ticks_in(10);

}  // namespace

Peer::Peer(Server& server, Session& session, std::shared_ptr<wire::Link> link, FeedsByLevel& feeds)
    : server_(server),
      session_(session),
      link_(std::move(link)),
      all_feeds_(feeds),
      moved_until_(std::chrono::steady_clock::now() - std::chrono::milliseconds(200)) {
  link_->allow_messages_of(wire::most_from_guest);
  send(wire::Joined{describe_server_commands(),
                    read_places(server.file(), player().name).value_or(std::vector<Place>()),
                    server.hosting().command_cells});
}

// NOLINTNEXTLINE(bugprone-exception-escape): fmt throws for a bad precision; none is given
Peer::~Peer() {
  if (feeds_ != nullptr) {
    feeds_->land.remove(*watcher_);
  }
  link_->close();
  server_.leave(session_);
}

void Peer::say_farewell(std::string reason, bool may_rejoin) {
  send(wire::Farewell{std::move(reason), may_rejoin});
}

bool Peer::may_obey(const wire::Orders& orders, wire::Time now) const {
  const Player& own = player();
  const auto ticks = std::ranges::count(orders.steps, true, &wire::Orders::Step::is_tick);
  if (own.seat == Seat::remote && ticks > 0) {
    const int margin_cells =
        2 + static_cast<int>(glm::length(own.body.velocity) * wire::ticks_a_message * tick_seconds);
    if (moved_until_ + ticks * tick_time > now ||
        (now < moved_until_ + most_land_wait &&
         !own.level->world().is_ready(own.body.cells().grown(margin_cells), Readiness::blocks))) {
      return false;
    }
  }
  // Right after a leap, what is within reach may not be there yet.
  if (own.seat == Seat::remote && orders.action && !is_job(*orders.action) &&
      now < next_orders_since_ + most_land_wait &&
      !own.level->world().is_ready(own.body.cells().grown(reach_margin_cells), Readiness::blocks)) {
    return false;
  }
  return !orders.action || (link_->unsent_bytes() < most_unread_answer_bytes &&
                            (own.seat == Seat::console || busy_until_ <= now));
}

void Peer::take_action(wire::Orders& orders) {
  const bool has_left =
      orders.arrivals != arrivals_ || &feeds_->land.level() != player().level.get();
  if (has_left && is_about_a_place(*orders.action)) {
    player().events.emplace_back(
        events::Answered{orders.id, fail("that was meant for a dimension that you have left")});
    return;
  }
  if (std::holds_alternative<actions::Sync>(*orders.action)) {
    syncs_.push_back(orders.id);
  }
  session_.take(orders.id, std::move(*orders.action));
}

void Peer::obey(wire::Orders& orders, wire::Time now) {
  moved_until_ = std::max(moved_until_, now - most_catching_up);
  for (const auto& [input, is_tick] : orders.steps) {
    session_.take(input);
    if (is_tick && player().seat == Seat::remote) {
      player().level->tick_remote(player(), server_.rules);
      moved_until_ += tick_time;
    }
  }
  if (orders.action) {
    take_action(orders);
    busy_until_ += (least_action_time + session_.take_busy_time()) * busy_share_divisor;
  }
  client_hash_ = orders.outcome;
  ++obeyed_;
}

// What is not yet due stays in the link, which then slows the client down.
Result<> Peer::listen(wire::Time now) {
  busy_until_ = std::max(busy_until_, now - busy_burst * busy_share_divisor) +
                session_.take_busy_time() * busy_share_divisor;
  constexpr int most_messages_at_once = 256;
  for (int count = 0; count < most_messages_at_once && !player().dismissal; ++count) {
    if (next_orders_ && !may_obey(*next_orders_, now)) {
      return {};
    }
    if (next_orders_) {
      obey(*next_orders_, now);
      next_orders_.reset();
    }
    const std::optional<std::string> bytes = link_->receive();
    if (!bytes) {
      const std::optional<Error> ending = link_->ending();
      return ending ? fail(*ending) : Result<>();
    }
    Result<wire::ToServer> message = wire::decode_to_server(
        *bytes, bounds_for(server_.content(), server_.hosting().command_cells));
    if (auto* orders = message ? std::get_if<wire::Orders>(&*message) : nullptr) {
      next_orders_ = std::move(*orders);
      next_orders_since_ = now;
    } else if (const auto* watch = message ? std::get_if<wire::Watch>(&*message) : nullptr) {
      if (Result<> allowed =
              watch->arrivals == arrivals_ ? feeds_->land.watch(*watcher_, *watch) : Result<>();
          !allowed) {
        return allowed;
      }
    } else {
      return message ? fail(ErrorKind::invalid, "a message came out of turn")
                     : fail(message.error());
    }
  }
  return {};
}

wire::Progress Peer::make_progress(bool has_self) {
  acknowledged_ = obeyed_;
  return {obeyed_, has_self ? std::optional<PlayerState>(player()) : std::nullopt};
}

void Peer::follow_level() {
  if (std::erase_if(player().events, [](const Event& event) {
        return std::holds_alternative<events::Arrived>(event);
      }) == 0) {
    return;
  }
  if (feeds_ != nullptr) {
    feeds_->land.remove(*watcher_);
  }
  const std::shared_ptr<Level>& level = player().level;
  feeds_ = &all_feeds_.try_emplace(level.get(), level).first->second;
  feeds_->land.add(watcher_.emplace(*link_));
  sights_ = {};
  ++arrivals_;
  client_hash_ = wire::hash_state(player());
  wire::Entered entered{level->dimension().name, level->recipe(), make_progress(true)};
  if (level->base() != nullptr) {
    entered.open_land = wire::OpenLand::of(level->world().generator());
  }
  send(std::move(entered));
}

// The client runs the clock on by itself.
void Peer::send_conditions() {
  const wire::Conditions now{
      server_.clock, rules_for(player(), server_.rules),
      player().role == Role::owner ? server_.file().trouble() : std::nullopt};
  const std::int64_t ticks = server_.ticks() - conditions_tick_;
  if (conditions_ && ticks < ticks_between_conditions) {
    Clock expected = conditions_->clock;
    expected.advance(static_cast<double>(ticks) * tick_seconds, conditions_->rules.day_minutes);
    if (std::abs(expected.minutes - now.clock.minutes) < 0.01 &&
        expected.frozen == now.clock.frozen && conditions_->rules == now.rules &&
        conditions_->save_trouble.has_value() == now.save_trouble.has_value()) {
      return;
    }
  }
  conditions_ = now;
  conditions_tick_ = server_.ticks();
  send(now);
}

void Peer::send_events() {
  for (Event& event : player().events) {
    auto* answered = std::get_if<events::Answered>(&event);
    if (answered != nullptr && std::erase(syncs_, answered->id) > 0 && answered->answer) {
      const Result<> queued = feeds_->land.sync(*watcher_, answered->id);
      if (queued) {
        continue;
      }
      answered->answer = fail(queued.error());
    }
    std::visit(
        [this]<class Kind>(Kind& own) {
          if constexpr (!std::is_same_v<Kind, events::Arrived>) {
            send(std::move(own));
          }
        },
        event);
  }
  player().events.clear();
}

// The player goes before the answers, so that the client has what an action did when it hears so.
Result<> Peer::send_news(bool is_tick) {
  const auto is_awaited = [](const Event& event) {
    return std::holds_alternative<events::Answered>(event) ||
           std::holds_alternative<events::Arrived>(event);
  };
  const bool has_answer = std::ranges::any_of(player().events, is_awaited);
  if (!is_tick && !has_answer) {
    if (watcher_->is_awaited()) {
      link_->flush();
    }
    return {};
  }
  link_->allow_messages_of(player().role == Role::guest ? wire::most_from_guest
                                                        : wire::most_from_builder);
  send_conditions();
  follow_level();
  const std::uint32_t hash = wire::hash_state(player());
  const bool corrects =
      hash != client_hash_ && (has_answer || server_.ticks() >= next_correction_tick_);
  if (corrects) {
    client_hash_ = hash;
    next_correction_tick_ = server_.ticks() + ticks_between_corrections;
  }
  if (corrects || has_answer || obeyed_ >= acknowledged_ + orders_an_acknowledgement) {
    send(make_progress(corrects));
  }
  send_events();
  if (is_tick && player().seat == Seat::remote &&
      link_->unsent_bytes() < most_unread_answer_bytes) {
    if (std::optional<wire::Sightings> sightings = sights_.follow(feeds_->sights, player())) {
      send(std::move(*sightings));
    }
  }
  link_->flush();
  return link_->unsent_bytes() > most_unsent_bytes
             ? fail(ErrorKind::io, "the connection is too slow for all that is happening")
             : Result<>();
}

}  // namespace terrapin::game
