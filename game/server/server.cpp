#include "server/server.hpp"

#include <fmt/format.h>
#include <cassert>
#include "platform/text.hpp"
#include "rules/moving.hpp"
#include "server/arrival.hpp"
#include "server/focus.hpp"
#include "server/hosting/host.hpp"
#include "server/travel.hpp"

namespace terrapin::game {
namespace {

constexpr int ticks_a_step = ticks_per_second / Content::steps_per_second;
constexpr int ticks_an_autosave = ticks_in(5);

Box around_feet(BlockPos feet) {
  constexpr int most_jump_cells = 3;
  return Box{feet - BlockPos{0, most_jump_cells - 1, 0}, feet}.grown(1);
}

// Another game's player may have left off flying.
bool is_in_mid_air(const World& world, BlockPos feet) {
  bool is_clear = true;
  for_each_cell(around_feet(feet), [&](BlockPos p) { is_clear &= world.cell_at(p).block == air; });
  return is_clear;
}

// Beside or on top of whatever has been built or dug there. Another game's spawn may be
// underground.
Result<glm::dvec3> find_room_at_spawn(Level& level, const glm::dvec3& spawn) {
  Loader loader(true);
  const World& world = level.world();
  const BlockPos feet = cell_of(spawn);
  return loader.load(level, around_feet(feet)).and_then([&]() -> Result<glm::dvec3> {
    bool is_edited = false;
    for_each_chunk(Box{feet, feet}.grown(1),
                   [&](ChunkPos pos) { is_edited |= world.has_edits(pos); });
    const auto is_rock = [&](BlockPos p) {
      return world.blocks().traits(world.cell_at(p).block).opaque();
    };
    if (!is_edited && !is_rock(feet) && !is_rock(feet + BlockPos{0, 1, 0})) {
      return spawn;
    }
    return find_footing(level, loader, feet).map([&](std::optional<BlockPos> near) {
      return corner_of(near ? *near : find_top(level, loader, feet).value_or(feet)) +
             glm::dvec3(0.5, 0, 0.5);
    });
  });
}

}  // namespace

Server::Server(const ServerOptions& options, std::shared_ptr<const GameContent> content,
               OpenedWorld world, Clock saved_clock)
    : levels(content, world.file, std::move(world.dimensions),
             {options.simd, options.simulated_cells, options.at.has_value(), world.base}),
      rules(options.rules),
      clock(saved_clock),
      content_(std::move(content)),
      path_(options.world),
      base_(world.base),
      overworld_(std::move(world.overworld)),
      saves_on_leaving_(options.saves_on_leaving),
      remembered_clock_(saved_clock),
      backups_(world.file, options.world, options.backups),
      hosting_(options.hosting) {}

// NOLINTNEXTLINE(bugprone-exception-escape): fmt throws for a bad precision; none is given
Server::~Server() {
  close_to_network("the host has closed the world");
}

Result<std::shared_ptr<Server>> Server::open(const ServerOptions& options) {
  const WorldPacks packs = WorldPacks::find(options.world, options.packs);
  Result<Content> content = Content::load(packs.folders);
  if (!content) {
    return fail(content.error());
  }
  Result<OpenedWorld> world = OpenedWorld::open(options, *content, packs);
  if (!world) {
    return fail(world.error());
  }
  const Result<Clock> saved_clock = read_clock(*world->file);
  if (!saved_clock) {
    return fail(cannot_open(options.world, saved_clock.error()));
  }
  auto server =
      std::make_shared<Server>(options, std::make_shared<const GameContent>(std::move(*content)),
                               std::move(*world), *saved_clock);
  if (const Result<> read = server->levels.history.read_names().and_then(
          [&] { return server->levels.claims.read(); });
      !read) {
    return fail(cannot_open(options.world, read.error()));
  }
  if (options.saves_on_leaving && !options.at) {
    server->levels.history.log.start();
    packs.remember(server->file(), server->content());
  }
  server->packs_ = packs.folders;
  return server;
}

// On the land as it was generated, so that all start at one place whatever has been built.
Result<> Server::find_the_spawn() {
  if (spawn_) {
    return {};
  }
  if (base_) {
    return base_->start().map([&](const SaveStart& start) {
      spawn_ = {start.feet, start.yaw_degrees, start.pitch_degrees, start.dimension};
    });
  }
  World untouched(
      {.blocks = content_->blocks, .generator = overworld_, .jobs = make_inline_runner()});
  return find_spawn(untouched, *content_).map([&](const Spawn& found) { spawn_ = found; });
}

Result<> Server::place_at_spawn(Player& player) {
  const Result<std::shared_ptr<Level>> level =
      find_the_spawn().and_then([&] { return levels.open(spawn_->dimension); });
  if (!level) {
    return fail(level.error());
  }
  return find_room_at_spawn(**level, spawn_->position).map([&](const glm::dvec3& feet) {
    std::ranges::transform(content_->hotbar, player.hotbar.begin(),
                           [&](BlockId block) { return content_->item_of(block); });
    enter_level(player, *level, feet);
    turn(player, spawn_->yaw_degrees, spawn_->pitch_degrees);
    player.flying = is_in_mid_air((*level)->world(), cell_of(feet));
    player.body.grounded = !player.flying;
  });
}

Result<> Server::place_player(Session& session) {
  Player& player = session.player;
  const Result<std::optional<LastWhereabouts>> last = session.saved.read(*content_, player);
  if (!last || !*last) {
    return last ? place_at_spawn(player) : fail(last.error());
  }
  const Result<std::shared_ptr<Level>> level = levels.open((*last)->dimension);
  // A save may have lost a dimension, or be shown at other heights.
  if (base_ && (level ? !(*level)->world().limits().grown(1).contains(cell_of(player.body.position))
                      : level.error().kind == ErrorKind::not_found)) {
    return place_at_spawn(player);
  }
  if (!level) {
    return fail(level.error());
  }
  World& world = (*level)->world();
  const PlayerState saved = player;
  if (!world.limits().grown(1).contains(cell_of(saved.body.position))) {
    return fail("its player is outside the world");
  }
  // So that one who was saved in a portal is known to be. A failure to load shows again in time.
  std::ignore = world.load(saved.body.cells() & world.limits(), Readiness::blocks);
  enter_level(player, *level, saved.body.position);
  player.body.grounded = saved.body.grounded;
  if (Creature* mount = (*level)->entities().find_creature((*last)->mount);
      mount != nullptr && !mount->rein && player.seat != Seat::console) {
    focus_on(player, *mount);
    turn(player, saved.yaw_degrees, saved.pitch_degrees);
  }
  return {};
}

Result<Session*> Server::join(const JoinOptions& options) {
  if (options.seat != Seat::console && std::ranges::any_of(sessions_, [&](const auto& session) {
        return session->player.seat != Seat::console && session->player.name == options.name;
      })) {
    return fail(ErrorKind::in_use, fmt::format("'{}' is playing here already", options.name));
  }
  auto session = std::make_unique<Session>(*this, options, next_viewer_id_++);
  if (const Result<> placed = place_player(*session); !placed) {
    return fail(cannot_open(path_, placed.error()));
  }
  if (saves_on_leaving_) {
    levels.history.add_name(options.name);
  }
  levels.claims.set_owner(options.name, options.role == Role::owner);
  session->player.command_cells = host_ ? std::optional(hosting_.command_cells) : std::nullopt;
  return sessions_.emplace_back(std::move(session)).get();
}

void Server::leave(Session& session) {
  if (saves_on_leaving_) {
    session.remember();
    remember_clock();
  }
  leave_level(session.player, saves_on_leaving_);
  std::erase_if(orphaned_work_, std::not_fn(is_running));
  std::ranges::move(session.take_disk_work(), std::back_inserter(orphaned_work_));
  [[maybe_unused]] const std::size_t removed =
      std::erase_if(sessions_, [&](const auto& each) { return each.get() == &session; });
  assert(removed == 1);
}

std::vector<ListedPlayer> Server::list_players() const {
  std::vector<ListedPlayer> all;
  for (const std::unique_ptr<Session>& session : sessions_) {
    if (const Player& player = session->player; player.seat != Seat::console) {
      all.push_back({std::string(shown_name(player.name)), player.role, player.body.position,
                     player.level->dimension().name});
    }
  }
  return all;
}

Result<Player*> Server::find_player(std::string_view name) const {
  return levels.history.find_name(name).and_then([&](const std::string& own) -> Result<Player*> {
    for (const std::unique_ptr<Session>& session : sessions_) {
      if (session->player.name == own && session->player.seat != Seat::console) {
        return &session->player;
      }
    }
    return fail(ErrorKind::not_found, fmt::format("{} is not playing now", name));
  });
}

// The spawn is found now, so that the first to join holds up nobody.
Result<> Server::open_to_network() {
  if (host_) {
    return {};
  }
  return levels.history.check_not_past()
      .and_then([&] { return find_the_spawn(); })
      .and_then([&] { return Host::open(*this); })
      .map([&](std::unique_ptr<Host> opened) {
        host_ = std::move(opened);
        for (const std::unique_ptr<Session>& session : sessions_) {
          session->player.command_cells = hosting_.command_cells;
        }
      });
}

void Server::close_to_network(std::string_view reason) {
  if (host_) {
    host_->dismiss_all(reason);
    host_.reset();
  }
  for (const std::unique_ptr<Session>& session : sessions_) {
    session->player.command_cells.reset();
  }
}

void Server::finish_jobs() {
  if (host_) {
    host_->listen();
  }
  std::ranges::for_each(sessions_, &Session::run_jobs);
  if (host_) {
    host_->answer();
  }
}

void Server::tick() {
  const bool steps = ++ticks_ % ticks_a_step == 0;
  if (host_ && steps) {
    host_->listen();
  }
  levels.for_each_open([&](Level& level) { level.tick(rules, steps); });
  seconds_ += tick_seconds;
  if (!clock.frozen) {
    clock.shift(Clock::minutes_a_day / (rules.day_minutes * 60 * ticks_per_second));
  }
  std::ranges::for_each(sessions_, &Session::run_jobs);
  if (host_ && steps) {
    host_->publish();
  }
  autosave_in_turn();
}

// Remote players each have their own tick for it, so that a crowd makes none long.
void Server::autosave_in_turn() {
  for (const std::unique_ptr<Session>& session : sessions_) {
    if ((ticks_ + (session->player.is_remote() ? session->player.number : 0)) % ticks_an_autosave ==
        0) {
      session->remember();
    }
  }
  if (ticks_ % ticks_an_autosave == 0) {
    levels.for_each_open([](Level& level) { level.remember_entities(); });
    remember_clock();
    follow_backups();
  }
}

void Server::log_act(const Player& player, std::string_view act) const {
  if (host_) {
    host_->log(LogLevel::info, fmt::format("'{}': {}", shown_name(player.name), act));
  }
}

void Server::follow_backups() {
  const Result<bool> made = backups_.follow();
  if (host_ && made.value_or(false)) {
    host_->log(LogLevel::info, "made an automatic backup");
  }
  if (!made) {
    if (host_) {
      host_->log(LogLevel::error, made.error().message);
    }
    for (const std::unique_ptr<Session>& session : sessions_) {
      if (session->player.role == Role::owner) {
        session->player.events.emplace_back(events::Answered{0, fail(made.error())});
      }
    }
  }
}

Result<> Server::update_land(std::chrono::microseconds patience) {
  Result<> outcome;
  levels.for_each_open([&](Level& level) {
    Result<> updated = level.world().update(patience);
    if (outcome) {
      outcome = std::move(updated);
    }
  });
  if (!outcome) {
    std::ranges::for_each(sessions_, &Session::note_failed_load);
  }
  return outcome;
}

void Server::remember_clock() {
  if (std::exchange(remembered_clock_, clock) != clock) {
    write_clock(file(), clock);
  }
}

void Server::autosave() {
  levels.for_each_open([](Level& level) { level.remember_entities(); });
  std::ranges::for_each(sessions_, &Session::remember);
  remember_clock();
}

Result<> Server::save() {
  levels.for_each_open([](Level& level) { level.find_penned(level.players()); });
  autosave();
  return file().save();
}

}  // namespace terrapin::game
