#include "client/client.hpp"

#include <cassert>
#include "rules/game_rules.hpp"

namespace terrapin::game {
namespace {

// So that creatures and spray coming into sight allocate nothing.
constexpr std::size_t usual_most_creatures = 256;
constexpr std::size_t usual_most_toys = 1024;
constexpr std::size_t most_chat_lines = 100;
constexpr std::chrono::seconds most_rejoining_wait(30);

}  // namespace

Client::Client(std::unique_ptr<Connection> connection, Preferences own_preferences)
    : preferences(std::move(own_preferences)),
      connection_(std::move(connection)),
      content_(welcome().content),
      places_(welcome().places) {
  snapshot_.creatures.reserve(usual_most_creatures);
  snapshot_.routes.reserve(usual_most_creatures);
  snapshot_.toys.reserve(usual_most_toys);
  events_.reserve(128);
  receive();
  assert(land_ && "a connection's first event is the arrival");
}

void Client::send(Input input) {
  connection_->send(input);
  receive();
}

void Client::hold(const Input& input) {
  assert(!input.look && !input.slot);
  held_ = input;
  if (std::ranges::any_of(queued_, &Queued::is_undo)) {
    held_.dig = held_.place = false;
  }
  send(held_);
}

void Client::look(double yaw_degrees, double pitch_degrees) {
  Input input = held_;
  input.look = {yaw_degrees, pitch_degrees};
  send(input);
}

void Client::choose_slot(int slot) {
  Input input = held_;
  input.slot = slot;
  send(input);
}

void Client::deliver(const Result<Reply>& reply, const OnReply& on_reply) {
  if (on_reply) {
    on_reply(reply);
  } else if (!reply) {
    failure_ = fail(reply.error());
  }
}

// An edit by hand is done at once, so an undo that is queued would take it back.
void Client::carry_out(Result<Plan> plan, OnReply on_reply) {
  Request* request = plan && !queued_.empty() ? std::get_if<Request>(&*plan) : nullptr;
  if (request != nullptr && is_job(request->action)) {
    const bool is_undo = game::is_undo(request->action);
    const auto make = [this, own = std::move(*request), meant = dimension()]() -> Result<Plan> {
      return dimension() == meant || !is_about_a_place(own.action) ? Result<Plan>(own)
                                                                   : fail(left_dimension(meant));
    };
    queued_.push_back({make, std::move(on_reply), is_undo});
  } else if (request != nullptr && uses_hands(request->action) &&
             std::ranges::any_of(queued_, &Queued::is_undo)) {
    deliver(fail(undo_is_waiting()), on_reply);
  } else {
    start(std::move(plan), std::move(on_reply));
  }
}

void Client::queue(MakePlan make_plan, OnReply on_reply) {
  queued_.push_back({std::move(make_plan), std::move(on_reply)});
  run_queued();
}

void Client::run_queued() {
  while (!awaits_queued_reply_ && !queued_.empty()) {
    Queued next = std::move(queued_.front());
    queued_.pop_front();
    if (std::optional<Result<Plan>> plan = next.make_plan()) {
      awaits_queued_reply_ = true;
      start(std::move(*plan), [this, hear = std::move(next.on_reply)](const Result<Reply>& reply) {
        awaits_queued_reply_ = false;
        deliver(reply, hear);
      });
    }
  }
}

void Client::finish_queued() {
  for (run_queued(); awaits_queued_reply_ && !(is_remote() && is_interrupted()); run_queued()) {
    wait_for_server();
  }
}

void Client::start(Result<Plan> plan, OnReply on_reply) {
  if (Request* request = plan ? std::get_if<Request>(&*plan) : nullptr) {
    unanswered_.push_back({++last_action_, std::move(request->then), std::move(on_reply),
                           std::holds_alternative<actions::BackUp>(request->action)});
    connection_->send(last_action_, std::move(request->action));
    receive();
  } else {
    deliver(plan.map([](const Plan& own) { return std::get<Reply>(own); }), on_reply);
  }
}

Result<Reply> Client::ask(Result<Plan> plan) {
  const auto outcome = std::make_shared<std::optional<Result<Reply>>>();
  start(std::move(plan), [outcome](const Result<Reply>& reply) { *outcome = reply; });
  if (!*outcome) {
    wait_for_server();
  }
  return std::move(*outcome).value_or(
      fail(ErrorKind::abandoned, "the wait for the server was interrupted"));
}

void Client::renew_listed_players() {
  const auto now = std::chrono::steady_clock::now();
  if (now > listed_at_ + std::chrono::seconds(1) && snapshot_.connection_trouble.empty() &&
      std::ranges::all_of(unanswered_, &Unanswered::is_awaited)) {
    listed_at_ = now;
    const auto keep = [this](Answer answer) {
      listed_players_ = std::move(answer.players);
      return Reply();
    };
    unanswered_.push_back({++last_action_, keep, [](const Result<Reply>&) {}, false, false});
    connection_->send(last_action_, actions::ListPlayers{});
    receive();
  }
}

Result<> Client::save() {
  if (is_remote()) {
    wait_for_server();
    return {};
  }
  return ask(Request{actions::Save{}}).map([](const Reply&) {});
}

void Client::set_places(const std::vector<Place>& places) {
  places_ = places;
  act(actions::SetPlaces{places});
}

Result<> Client::change_settings(const Settings& wanted) {
  for (const GameRule& rule : all_game_rules()) {
    if (const double value = wanted.rules.*rule.member; value != snapshot_.rules.*rule.member) {
      if (const Result<Reply> set = ask(Request{actions::SetRule{std::string(rule.key), value}});
          !set) {
        return fail(set.error());
      }
    }
  }
  preferences = wanted;
  return {};
}

void Client::handle(const SoundEvent& sound) {
  if (sound_count_ < sounds_.size()) {
    sounds_[sound_count_++] = sound;
  }
}

void Client::handle(events::Answered& answered) {
  Unanswered asked;
  if (const auto found = std::ranges::find(unanswered_, answered.id, &Unanswered::id);
      found != unanswered_.end()) {
    asked = std::move(*found);
    unanswered_.erase(found);
  }
  deliver(std::move(answered.answer).and_then([&](Answer&& answer) {
    return asked.then ? asked.then(std::move(answer)) : std::move(answer.reply);
  }),
          asked.on_reply);
}

void Client::handle(events::Said& said) {
  chat_.emplace_back(std::move(said), snapshot_.seconds);
  if (chat_.size() > most_chat_lines) {
    chat_.pop_front();
  }
}

void Client::handle(events::Arrived& arrived) {
  arrival_ = std::move(arrived);
  terminals.close_walls();
  land_.reset();  // first, since the next view may be of the same world
  land_ = connection_->view_land();
  land_->listen_to_edits([this](const Box& cells) { terminals.notice(world(), cells); });
  if (sink_) {
    land_->set_mesh_sink(sink_);
  }
}

void Client::receive() {
  connection_->receive(snapshot_, events_);
  while (next_event_ < events_.size()) {
    Event event = std::move(events_[next_event_++]);
    std::visit([this](auto& own) { handle(own); }, event);
  }
  events_.clear();
  next_event_ = 0;
}

void Client::poll() {
  connection_->finish_jobs();
  receive();
}

Result<> Client::tick() {
  if (player().focus.is_screen() && focused_terminal() == nullptr) {
    act(actions::LeaveFocus{});  // its wall has gone
  }
  connection_->tick();
  receive();
  return take_failure();
}

void Client::wait_for_server() {
  for (poll(); is_waiting() && !(is_remote() && is_interrupted()); poll()) {
    connection_->wait_a_moment();
  }
}

void Client::wait_for_rejoining() {
  const auto deadline = std::chrono::steady_clock::now() + most_rejoining_wait;
  for (receive(); connection_->is_rejoining() && !is_interrupted() &&
                  std::chrono::steady_clock::now() < deadline;
       receive()) {
    connection_->wait_a_moment();
  }
}

void Client::set_mesh_sink(std::shared_ptr<MeshSink> sink) {
  sink_ = std::move(sink);
  land_->set_mesh_sink(sink_);
}

}  // namespace terrapin::game
