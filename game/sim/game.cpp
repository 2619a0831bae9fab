#include "sim/game.hpp"

#include <fmt/core.h>

#include "sim/json.hpp"
#include "sim/spawn.hpp"
#include "sim/tick_clock.hpp"
#include "terrapin/voxel/block_forms.hpp"

namespace terrapin::game {
namespace {

constexpr int simulation_radius_cells = 64;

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

void drop_unsupported(World& world, std::span<const ChunkChange> changes) {
  Edit edit = world.edit(Cause::process);
  for (const ChunkChange& change : changes) {
    for (const BlockPos pos : find_fallen(world, change.cells, *change.before)) {
      edit.set(pos, air).value();  // it was found, so it is loaded
    }
  }
}

}  // namespace

Game::Game(Content game_content, std::shared_ptr<WorldFile> world_file,
           std::shared_ptr<const Generator> generator, const Settings& game_settings)
    : content(std::move(game_content)),
      file(std::move(world_file)),
      world({content.blocks, std::move(generator), file, make_thread_pool(game_settings.threads),
             game_settings.simd}),
      settings(game_settings) {
  world.listen(
      [this](Cause, std::span<const ChunkChange> changes) { drop_unsupported(world, changes); });
}

Result<std::unique_ptr<Game>> Game::open(const GameOptions& options) {
  Result<Content> content = builtin_content();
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
    return fail(file.error());
  }

  const WorldRecipe& recipe = (*file)->recipe();
  return check_agreement(options, recipe)
      .and_then([&] { return make_generator(recipe, content->roles, options.settings.simd); })
      .and_then([&](std::shared_ptr<const Generator> generator) {
        std::unique_ptr<Game> game(
            new Game(std::move(*content), *file, std::move(generator), options.settings));
        return game->place_player().map([&] { return std::move(game); });
      })
      .map_error([&](const Error& cause) {
        return Error{
            fmt::format("cannot open the world '{}': {}", options.world.string(), cause.message)};
      });
}

Result<> Game::place_player() {
  player.hotbar = content.hotbar;
  const auto saved = file->get(player_key);
  if (!saved) {
    return fail(saved.error());
  }
  player_json_.reserve(1024);
  remembered_json_.reserve(1024);
  remembered_json_.append(saved->value_or(""));
  if (*saved) {
    return read_player(remembered_json_, world, player, clock);
  }
  return find_spawn(world, content).map([&](const Spawn& spawn) {
    player.teleport(spawn.position);
    player.look(spawn.yaw_degrees, 0);
    player.body.grounded = true;
  });
}

void Game::tick(const PlayerInput& input) {
  player.tick(world, input, settings);
  seconds_played += 1.0 / ticks_per_second;
  if (!clock.frozen) {
    clock.shift(Clock::minutes_a_day / (settings.day_minutes * 60 * ticks_per_second));
  }
}

Camera Game::look_out(double aspect, double blend) {
  aspect_ = aspect;
  const Camera camera{player.eye(blend), player.yaw_degrees, player.pitch_degrees,
                      settings.field_of_view_degrees, aspect};
  const QualityPreset preset = quality_presets[static_cast<int>(settings.quality)];
  world.set_viewer({camera, settings.view_metres,
                    settings.full_detail_metres.value_or(preset.full_detail_metres),
                    settings.far_cell_pixels.value_or(preset.far_cell_pixels),
                    settings.effects() == Quality::low ? 0 : shadow_reach_metres,
                    settings.occlusion});
  return camera;
}

Result<> Game::load_surroundings() {
  look_out(aspect_);
  world.trim();
  return world.load(box_of(chunk_of(cell_of(player.body.position))).grown(simulation_radius_cells) &
                        world.limits(),
                    Readiness::blocks);
}

void Game::remember_player() {
  write_player(player, clock, *content.blocks, player_json_);
  if (player_json_ != remembered_json_) {
    file->put(player_key, player_json_);
    std::swap(player_json_, remembered_json_);
  }
}

Result<> Game::save() {
  remember_player();
  return file->save();
}

}  // namespace terrapin::game
