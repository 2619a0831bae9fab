#include "sim/game.hpp"

#include <fmt/format.h>

#include "sim/hands.hpp"
#include "sim/saved_player.hpp"
#include "sim/spawn.hpp"
#include "sim/tick_clock.hpp"
#include "sim/travel.hpp"
#include "terrapin/voxel/block_forms.hpp"

namespace terrapin::game {
namespace {

constexpr int simulation_radius_cells = 96;

constexpr std::string_view player_key = "player";

struct QualityPreset {
  double full_detail_metres;
  double far_cell_pixels;
};
constexpr std::array<QualityPreset, 4> quality_presets{{{256, 8}, {96, 24}, {256, 8}, {384, 5}}};

Result<> check_agreement(const GameOptions& options, const WorldRecipe& recipe) {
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

std::string entities_key(std::string_view dimension) {
  return fmt::format("entities/{}", dimension);
}

// Returns whether anything fell.
bool drop_unsupported(World& world, std::span<const ChunkChange> changes) {
  Edit edit = world.edit(Cause::process);
  std::int64_t dropped = 0;
  for (const ChunkChange& change : changes) {
    for (const BlockPos pos : find_fallen(world, change.cells, *change.before)) {
      dropped += edit.set(pos, air).value_or(0);
    }
  }
  return dropped > 0;
}

}  // namespace

Game::Game(Content game_content, std::shared_ptr<WorldFile> world_file, Dimensions all_dimensions,
           const Settings& game_settings)
    : content(std::move(game_content)),
      file(std::move(world_file)),
      dimensions(std::move(all_dimensions)),
      settings(game_settings) {}

Result<std::unique_ptr<Game>> Game::open(const GameOptions& options) {
  Result<Content> content = Content::load(options.packs);
  if (!content) {
    return fail(content.error());
  }
  const WorldRecipe if_new{options.seed ? parse_seed(*options.seed) : options.seed_if_none,
                           options.generator.value_or("overworld")};
  // The recipe is tried first, so that a wrong one leaves no file behind.
  const auto file = make_generator(if_new, content->roles).and_then([&](const auto&) {
    return WorldFile::open(options.world, content->blocks, if_new);
  });
  if (!file) {
    const auto& [message, kind] = file.error();
    return fail(
        kind, message + (kind == ErrorKind::missing_blocks ? "; name their pack with --pack" : ""));
  }
  Result<Dimensions> dimensions =
      content->dimensions(*file, make_thread_pool(options.settings.threads), options.settings.simd);
  if (!dimensions) {
    return fail(dimensions.error());
  }

  std::unique_ptr<Game> game(
      new Game(std::move(*content), *file, std::move(*dimensions), options.settings));
  game->terminals.may_start_shells = options.allow_shell;
  game->path = options.world;
  game->packs = options.packs;
  return check_agreement(options, (*file)->recipe())
      .and_then([&] {
        return make_generator((*file)->recipe(), game->content.roles, options.settings.simd);
      })
      .and_then([&](std::shared_ptr<const Generator> overworld) {
        game->climate = std::move(overworld);
        return game->place_player();
      })
      .map([&] { return std::move(game); })
      .map_error([&](const Error& cause) {
        return Error{
            fmt::format("cannot open the world '{}': {}", options.world.string(), cause.message),
            cause.kind};
      });
}

Result<> Game::place_player() {
  std::ranges::copy(content.hotbar, player.hotbar.begin());
  const auto saved = file->get(player_key);
  if (!saved) {
    return fail(saved.error());
  }
  player_json_.reserve(1024);
  remembered_json_.reserve(1024);
  remembered_json_.append(saved->value_or(""));
  const auto arrive = [&](World& world) -> Result<glm::dvec3> {
    if (*saved) {
      return read_player(remembered_json_, world, player, clock).map([&] {
        return player.body.position;
      });
    }
    return find_first_place(world);
  };
  return enter(read_dimension(remembered_json_), arrive).map([&] {
    if (Creature* mount = entities_->find_creature(read_mount(remembered_json_))) {
      const glm::dvec2 look(player.yaw_degrees, player.pitch_degrees);
      attention.enter(*this, focus_on(*this, *mount));
      player.look(look.x, look.y);
    }
  });
}

Result<glm::dvec3> Game::find_first_place(World& world) {
  return find_spawn(world, content).map([&](const Spawn& found) {
    player.look(found.yaw_degrees, 0);
    player.body.grounded = true;
    return found.position;
  });
}

Result<> Game::enter(std::string_view name,
                     const std::function<Result<glm::dvec3>(World&)>& arrive) {
  const Result<std::optional<std::string>> kept = file->get(entities_key(name));
  Result<std::unique_ptr<World>> next = dimensions.open(name);
  if (!kept || !next) {
    return fail(kept ? next.error() : kept.error());
  }
  World& there = **next;
  const bool is_bare = name == WorldFile::first_dimension && file->recipe().generator == "flat";
  auto living = std::make_unique<Entities>(
      there, content, hash(file->recipe().seed, hash_text(name)), !is_bare, settings.simd);
  History& history = workshop.histories[std::string(name)];
  there.listen_to_edits([&there, &history, &moving = *living](
                            Cause cause, std::span<const ChunkChange> changes) {
    history.hear(there.blocks(), cause, changes, [&] { return drop_unsupported(there, changes); });
    for (const ChunkChange& change : changes) {
      moving.notice(change.cells);
    }
  });
  const Result<glm::dvec3> feet =
      living->read(kept->value_or("[]")).and_then([&] { return arrive(there); });
  if (!feet) {
    return fail(feet.error());
  }
  const bool grounded = world_ || player.body.grounded;
  if (world_) {
    attention.drop(*this);
    terminals.close_walls();
    workshop.selection.reset();
    entities_->find_penned(simulated_area());
    remember_entities();
  }
  player.teleport(*feet);
  player.body.grounded = grounded;
  dimension_ = dimensions.find(name).value();
  entities_ = std::move(living);
  entities_key_ = entities_key(dimension_.name);
  entities_->write(remembered_entities_);
  world_ = std::move(*next);
  world_->set_mesh_sink(sink_);
  world_->listen_to_edits([this](Cause, std::span<const ChunkChange> changes) {
    for (const ChunkChange& change : changes) {
      terminals.notice(*world_, content.terminal, change.cells);
    }
  });
  // One who arrives in a portal must leave it first. A failure to load shows again in time.
  std::ignore = world_->load(player.body.cells() & world_->limits(), Readiness::blocks);
  was_in_portal_ = find_touched_portal(*this).has_value();
  return {};
}

void Game::set_mesh_sink(std::shared_ptr<MeshSink> sink) {
  sink_ = std::move(sink);
  world_->set_mesh_sink(sink_);
}

// All above is resident anyway.
Box Game::simulated_area() const {
  Box area = box_of(chunk_of(cell_of(player.body.position))).grown(simulation_radius_cells);
  area.max.y = world_->limits().max.y;
  return area & world_->limits();
}

Result<> Game::tick(const PlayerInput& input) {
  if (!attention.steer(*this, input)) {
    player.tick(*world_, input, settings);
    repeat_hands(*this, input);
  }
  entities_->tick(simulated_area(), player.body, attention.mount() != 0);
  if (Focus* focus = attention.focus()) {
    focus->follow(*this);
  }
  player.animation.tick(player, attention.focus() != nullptr && attention.mount() == 0,
                        attention.mount() != 0);
  sounds.follow(*world_, content, player);
  if (++ticks_since_step_ == ticks_per_second / Content::steps_per_second) {
    ticks_since_step_ = 0;
    const bool had_room = has_room(*world_, player.body);
    world_->step(simulated_area());
    if (had_room && !has_room(*world_, player.body)) {
      player.teleport(find_room(*world_, player.body, 4).value_or(player.body.position));
    }
  }
  seconds_played += 1.0 / ticks_per_second;
  if (!clock.frozen) {
    clock.shift(Clock::minutes_a_day / (settings.day_minutes * 60 * ticks_per_second));
  }
  return cross_portals(input);
}

Result<> Game::cross_portals(const PlayerInput& input) {
  // Ground that is not loaded yet says nothing about it.
  if (world_->cell_at(cell_of(player.body.position)).presence == Presence::unloaded) {
    return {};
  }
  const std::optional<BlockPos> portal = find_touched_portal(*this);
  const bool steps_in = !std::exchange(was_in_portal_, portal.has_value()) && portal;
  // One arrives facing away from the portal, so walking on backwards would lead straight into it.
  backing_ticks_left_ = std::max(backing_ticks_left_ - 1, 0);
  if (!steps_in || (input.forward < 0 && backing_ticks_left_ > 0)) {
    return {};
  }
  backing_ticks_left_ = 2 * ticks_per_second;
  return pass_through_portal(*this, *portal);
}

double Game::view_metres() const {
  return dimension_.vault ? std::min<double>(settings.view_metres, dimension_.vault->view_metres())
                          : settings.view_metres;
}

Camera Game::look_out(double aspect, double blend) {
  aspect_ = aspect;
  const Camera camera = attention.camera(*this, blend, aspect);
  const QualityPreset preset = quality_presets[static_cast<int>(settings.detail())];
  world_->set_viewer(
      {camera, view_metres(), settings.full_detail_metres.value_or(preset.full_detail_metres),
       settings.far_cell_pixels.value_or(preset.far_cell_pixels),
       settings.effects() == Quality::low || dimension_.vault ? 0 : shadow_reach_metres,
       settings.occlusion});
  return camera;
}

Result<> Game::load_surroundings() {
  look_out(aspect_);
  world_->trim();
  return world_->load(simulated_area(), Readiness::blocks);
}

void Game::remember_entities() {
  entities_->write(entities_json_);
  if (entities_json_ != remembered_entities_) {
    file->put(entities_key_, entities_json_);
    std::swap(entities_json_, remembered_entities_);
  }
}

void Game::remember_player() {
  remember_entities();
  write_player(player, dimension_.name, attention.mount(), clock, *content.blocks, player_json_);
  if (player_json_ != remembered_json_) {
    file->put(player_key, player_json_);
    std::swap(player_json_, remembered_json_);
  }
}

Result<> Game::save() {
  entities_->find_penned(simulated_area());
  remember_player();
  return file->save();
}

}  // namespace terrapin::game
