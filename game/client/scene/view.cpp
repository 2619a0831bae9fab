#include "client/scene/view.hpp"

#include <fmt/format.h>

#include "client/scene/atmosphere.hpp"
#include "platform/text.hpp"
#include "platform/user_files.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin::game {

Result<std::unique_ptr<Renderer>> make_renderer(RendererConfig config, const Settings& settings) {
  config.mesh_budget_bytes = static_cast<std::size_t>(settings.mesh_budget_mebibytes * (1 << 20));
  config.validate = settings.validate;
  config.device = settings.device == "auto" ? "" : settings.device;
  return Renderer::create(config);
}

void tell_of_device(const Renderer& renderer, const Settings& settings, bool in_window,
                    const NoteListener& note) {
  const std::string drawer =
      renderer.is_software() ? "the software driver, which is slow" : renderer.device_name();
  if (!renderer.passed_over().empty()) {
    note(fmt::format("drawing with {}, because {}", drawer, join(renderer.passed_over(), "; ")));
  } else if (in_window && renderer.is_software() && settings.device == "auto") {
    note(
        fmt::format("drawing with {}, because no graphics card with a Vulkan driver was found. If "
                    "you have one, install its driver",
                    drawer));
  }
}

Result<std::unique_ptr<Renderer>> attach_renderer(Game& game, std::optional<WindowSurface> window,
                                                  std::filesystem::path cache_folder) {
  auto renderer = make_renderer({.blocks = game.content.blocks,
                                 .textures = game.content.paint_textures(),
                                 .window = std::move(window),
                                 .cache_folder = std::move(cache_folder)},
                                game.settings);
  if (renderer) {
    game.set_mesh_sink((*renderer)->mesh_sink());
    (*renderer)->set_tints(climate_tints(game.climate));
  }
  return renderer;
}

Effects effects_of(Quality quality) {
  constexpr std::array effects{Effects::medium, Effects::low, Effects::medium, Effects::high};
  return effects[static_cast<int>(quality)];
}

Frame compose_frame(const Game& game, const Camera& camera, const DrawList& terrain, int width,
                    int height) {
  const bool coverage = game.settings.debug_view == DebugView::coverage;
  const bool is_buried =
      game.world().blocks().traits(game.world().cell_at(cell_of(camera.position)).block).opaque();
  return {
      .width = width,
      .height = height,
      .camera = camera,
      .terrain = std::span(terrain.items).first(is_buried && !coverage ? 0 : terrain.items.size()),
      .casters = terrain.casters,
      .atmosphere = atmosphere_at(game, camera.position),
      .effects = effects_of(game.settings.effects()),
      .coverage = coverage,
      .tints_levels = game.settings.debug_view == DebugView::levels};
}

Result<Image> photograph(Game& game, Renderer& renderer, SceneBuilder& scene_builder) {
  const Settings& settings = game.settings;
  const Camera camera = game.look_out(static_cast<double>(settings.width) / settings.height);
  return game.world().settle().and_then([&] {
    Frame frame =
        compose_frame(game, camera, game.world().draw_list(), settings.width, settings.height);
    return scene_builder.add_things(game, renderer, frame).and_then([&] {
      return renderer.capture(frame);
    });
  });
}

Result<> shoot(Game& game, Renderer& renderer, SceneBuilder& scene_builder,
               const std::filesystem::path& path) {
  return check_picture_path(path)
      .and_then([&] { return photograph(game, renderer, scene_builder); })
      .and_then([&](const Image& image) { return write_png(image, path); });
}

Result<> Photographer::shoot(const std::filesystem::path& path) {
  if (!renderer_) {
    auto made = attach_renderer(game_);
    if (!made) {
      return fail(made.error());
    }
    renderer_ = std::move(*made);
    tell_of_device(*renderer_, game_.settings, false, note_);
  }
  return game::shoot(game_, *renderer_, scene_builder_, path).map([&] {
    const BlockId around = game_.world().cell_at(cell_of(game_.player.eye())).block;
    if (game_.world().blocks().traits(around).opaque()) {
      note_(
          fmt::format("the eye is inside {}, so the picture is dark; the command `surface X Z` "
                      "gives the ground's height",
                      game_.world().blocks().name(around)));
    }
    if (game_.world().stats().detail_cuts > 0) {
      note_(detail_lowered_note);
    }
  });
}

}  // namespace terrapin::game
