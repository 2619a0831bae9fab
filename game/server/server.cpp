#include "server/server.hpp"

#include <fmt/format.h>
#include <cassert>
#include "rules/moving.hpp"
#include "server/focus.hpp"
#include "server/travel.hpp"

namespace terrapin::game {
namespace {

constexpr int ticks_a_step = ticks_per_second / Content::steps_per_second;
constexpr int ticks_an_autosave = ticks_in(5);

Result<> check_agreement(const ServerOptions& options, const WorldRecipe& recipe) {
  if (options.seed && parse_seed(*options.seed) != recipe.seed) {
    return fail(
        fmt::format("it was made from another seed (as a number, {}), not '{}'; leave out --seed, "
                    "or name a new file with --world",
                    static_cast<std::int64_t>(recipe.seed), *options.seed));
  }
  if (options.generator && *options.generator != recipe.generator) {
    return fail(fmt::format(
        "its generator is {}, not {}; leave out --generator, or name a new file with --world",
        recipe.generator, *options.generator));
  }
  return {};
}

Error cannot_open(const std::filesystem::path& world, const Error& cause) {
  return {fmt::format("cannot open the world '{}': {}", world.string(), cause.message), cause.kind};
}

Result<std::shared_ptr<WorldFile>> open_file(const ServerOptions& options, const Content& content) {
  const WorldRecipe if_new{options.seed ? parse_seed(*options.seed) : options.seed_if_none,
                           options.generator.value_or("overworld")};
  // The recipe is tried first, so that a wrong one leaves no file behind.
  if (const auto generator = make_generator(if_new, content.roles); !generator) {
    return fail(generator.error());
  }
  Result<std::shared_ptr<WorldFile>> file = WorldFile::open(options.world, content.blocks, if_new);
  if (!file && file.error().kind == ErrorKind::missing_blocks) {
    file.error().message += "; name their pack with --pack";
  }
  return file;
}

}  // namespace

Server::Server(const ServerOptions& options, std::shared_ptr<const GameContent> content,
               const std::shared_ptr<WorldFile>& file, Dimensions dimensions, Clock saved_clock)
    : levels(content, file, std::move(dimensions), options.simd),
      rules(options.rules),
      clock(saved_clock),
      content_(std::move(content)),
      path_(options.world),
      saves_on_leaving_(options.saves_on_leaving),
      remembered_clock_(saved_clock) {}

Result<std::shared_ptr<Server>> Server::open(const ServerOptions& options) {
  Result<Content> content = Content::load(options.packs);
  if (!content) {
    return fail(content.error());
  }
  const Result<std::shared_ptr<WorldFile>> file = open_file(options, *content);
  if (!file) {
    return fail(file.error());
  }
  Result<Dimensions> dimensions =
      content->dimensions(*file, make_thread_pool(options.threads), options.simd);
  if (!dimensions) {
    return fail(dimensions.error());
  }
  const WorldRecipe& recipe = (*file)->recipe();
  const Result<Clock> saved_clock =
      check_agreement(options, recipe)
          .and_then([&] { return make_generator(recipe, content->roles).map([](const auto&) {}); })
          .and_then([&] { return read_clock(**file); });
  if (!saved_clock) {
    return fail(cannot_open(options.world, saved_clock.error()));
  }
  return std::make_shared<Server>(options, std::make_shared<const GameContent>(std::move(*content)),
                                  *file, std::move(*dimensions), *saved_clock);
}

Result<> Server::place_at_spawn(Player& player) {
  const Result<std::shared_ptr<Level>> level = levels.open(WorldFile::first_dimension);
  if (!level) {
    return fail(level.error());
  }
  return (spawn_ ? *spawn_ : find_spawn((*level)->world(), *content_)).map([&](const Spawn& spawn) {
    spawn_ = spawn;
    std::ranges::transform(content_->hotbar, player.hotbar.begin(),
                           [&](BlockId block) { return content_->item_of(block); });
    enter_level(player, *level, spawn.position);
    turn(player, spawn.yaw_degrees, 0);
    player.body.grounded = true;
  });
}

Result<> Server::place_player(Session& session) {
  Player& player = session.player;
  const Result<std::optional<LastWhereabouts>> last = session.saved.read(*content_, player);
  if (!last || !*last) {
    return last ? place_at_spawn(player) : fail(last.error());
  }
  const Result<std::shared_ptr<Level>> level = levels.open((*last)->dimension);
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
      mount != nullptr && !mount->rein) {
    focus_on(player, *mount);
    turn(player, saved.yaw_degrees, saved.pitch_degrees);
  }
  return {};
}

Result<Session*> Server::join(const JoinOptions& options) {
  if (std::ranges::any_of(
          sessions_, [&](const auto& session) { return session->player.name == options.name; })) {
    return fail(ErrorKind::in_use, fmt::format("'{}' is playing here already", options.name));
  }
  auto session = std::make_unique<Session>(*this, options, next_viewer_id_++);
  if (const Result<> placed = place_player(*session); !placed) {
    return fail(cannot_open(path_, placed.error()));
  }
  return sessions_.emplace_back(std::move(session)).get();
}

void Server::leave(Session& session) {
  if (saves_on_leaving_) {
    session.remember();
    remember_clock();
  }
  leave_level(session.player, saves_on_leaving_);
  [[maybe_unused]] const std::size_t removed =
      std::erase_if(sessions_, [&](const auto& each) { return each.get() == &session; });
  assert(removed == 1);
}

void Server::tick() {
  ++ticks_;
  levels.for_each_open([&](Level& level) { level.tick(rules, ticks_ % ticks_a_step == 0); });
  seconds_ += tick_seconds;
  if (!clock.frozen) {
    clock.shift(Clock::minutes_a_day / (rules.day_minutes * 60 * ticks_per_second));
  }
  for (const std::unique_ptr<Session>& session : sessions_) {
    session->run_jobs();
  }
  if (ticks_ % ticks_an_autosave == 0) {
    autosave();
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
  levels.for_each_open([](Level& level) { level.find_penned(); });
  autosave();
  return file().save();
}

}  // namespace terrapin::game
