#include "server/session.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include "rules/moving.hpp"
#include "server/actions.hpp"
#include "server/travel.hpp"

namespace terrapin::game {
namespace {

// A rider is carried on while the far side loads.
constexpr double most_metres_from_portal = 8;

double within_one(double share) {
  return std::isnan(share) ? 0 : std::clamp(share, -1.0, 1.0);
}

template <class Work>
auto timed(std::chrono::nanoseconds& total, Work work) {
  const auto start = std::chrono::steady_clock::now();
  auto outcome = work();
  total += std::chrono::steady_clock::now() - start;
  return outcome;
}

}  // namespace

Session::Session(Server& server, const JoinOptions& options, ViewerId own_viewer_id)
    : saved(server.file(), options.name),
      viewer_id(own_viewer_id),
      server_(server),
      waits_for_land_(options.waits_for_land) {
  player.name = options.name;
  player.role = options.role;
  player.seat = options.seat;
  player.number = own_viewer_id + 1;
  player.events.reserve(128);
}

void Session::take(const Input& input) {
  player.input = input;
  player.input.forward = within_one(input.forward);
  player.input.right = within_one(input.right);
  take_input(player, input);
}

void Session::take(ActionId id, Action action) {
  if (!is_job(action)) {
    Loader unused(false);
    Result<Answer> answer =
        timed(busy_time_, [&] { return perform(server_, player, unused, action); });
    player.events.emplace_back(events::Answered{id, std::move(answer)});
  } else if (jobs_.size() >= most_jobs &&
             (player.is_remote() || !std::holds_alternative<actions::Save>(action))) {
    player.events.emplace_back(events::Answered{
        id, fail(ErrorKind::too_large,
                 fmt::format("{} of your commands are waiting for land already", most_jobs))});
  } else {
    start_job(id, std::move(action));
  }
}

// Its cells are those of the dimension that the player saw, which a job before it may take them out
// of.
void Session::start_job(ActionId id, Action action) {
  const bool is_undo = game::is_undo(action);
  auto work = [this, own = std::move(action),
               meant = player.level->dimension().name](Loader& loader) -> Result<Answer> {
    if (player.level->dimension().name != meant && is_about_a_place(own)) {
      return fail(left_dimension(meant));
    }
    return perform(server_, player, loader, own);
  };
  jobs_.emplace_back(id, std::move(work), waits_for_land_).is_undo = is_undo;
  if (jobs_.size() == 1) {
    finish_ready_jobs();
  }
  player.is_waiting_to_undo = std::ranges::any_of(jobs_, &Job::is_undo);
}

// It does nothing if a job before it has taken the player elsewhere.
void Session::start_portal_job(BlockPos portal) {
  player.is_in_portal = true;
  const auto work = [this, portal, here = player.level->dimension().name](Loader& loader) {
    const bool is_there =
        player.level->dimension().name == here &&
        glm::distance(player.body.position, corner_of(portal)) < most_metres_from_portal;
    return (is_there ? pass_through_portal(player, server_.levels, loader, portal) : Result<>())
        .map([] { return Answer(); });
  };
  jobs_.emplace_back(0, work, waits_for_land_);
}

void Session::finish_ready_jobs() {
  for (; !jobs_.empty() && held_answers_.size() < most_disk_work &&
         jobs_.front().loader.check_arrival();
       jobs_.pop_front()) {
    Job& job = jobs_.front();
    const Level* level_before = player.level.get();
    Result<Answer> answer = timed(busy_time_, [&] { return job.work(job.loader); });
    if (job.loader.lacks_land()) {
      return;
    }
    player.is_in_portal = player.is_in_portal && job.id != 0;
    if (player.disk_work.valid()) {
      held_answers_.emplace_back(std::exchange(player.disk_work, {}),
                                 events::Answered{job.id, std::move(answer)});
    } else {
      player.events.emplace_back(events::Answered{job.id, std::move(answer)});
    }
    if (player.level.get() != level_before) {
      remember();  // with the level that they left, so that a ride and its rider agree
    }
  }
}

void Session::finish_disk_work() {
  held_answers_.remove_if([&](std::pair<DiskWork, events::Answered>& held) {
    auto& [work, answered] = held;
    if (is_running(work)) {
      return false;
    }
    if (!work.get()) {
      answered.answer = fail(work.get().error());
    }
    player.events.emplace_back(std::move(answered));
    return true;
  });
}

std::vector<DiskWork> Session::take_disk_work() {
  std::vector<DiskWork> all;
  for (auto& [work, answered] : std::exchange(held_answers_, {})) {
    all.push_back(std::move(work));
  }
  return all;
}

void Session::run_jobs() {
  finish_disk_work();
  if (const std::optional<BlockPos> portal = std::exchange(player.entered_portal, std::nullopt)) {
    start_portal_job(*portal);
  }
  finish_ready_jobs();
  player.is_waiting_to_undo = std::ranges::any_of(jobs_, &Job::is_undo);
}

void Session::note_failed_load() {
  if (!jobs_.empty()) {
    jobs_.front().loader.start_waiting();
  }
}

void Session::write_snapshot(Snapshot& snapshot) const {
  snapshot.ticks = server_.ticks();
  snapshot.seconds = server_.seconds();
  snapshot.clock = server_.clock;
  snapshot.rules = rules_for(player, server_.rules);
  snapshot.save_trouble = server_.file().trouble();
  snapshot.is_shared = server_.host() != nullptr;
  snapshot.self = player;
  snapshot.others.clear();
  for (const Player* other : player.level->players()) {
    if (other != &player &&
        glm::distance(other->body.position, player.body.position) < snapshot_metres) {
      snapshot.others.push_back(other->is_remote() ? other->shown.state() : *other);
    }
  }
  player.level->entities().write_near(player.body.position, snapshot_metres, snapshot);
}

void Session::remember() {
  if (player.seat != Seat::console) {
    saved.remember(server_.content(), player, player.level->dimension().name, server_.clock);
  }
}

}  // namespace terrapin::game
