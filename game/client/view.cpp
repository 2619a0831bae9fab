#include "client/view.hpp"

#include <fmt/core.h>

#include "client/atmosphere.hpp"
#include "client/painter.hpp"
#include "sim/text.hpp"

namespace terrapin::game {

Result<std::unique_ptr<Renderer>> attach_renderer(Game& game, std::optional<WindowSurface> window) {
  auto renderer = Renderer::create({.blocks = game.content.blocks,
                                    .textures = paint_textures(game.content),
                                    .window = std::move(window),
                                    .validate = game.settings.validate});
  if (renderer) {
    game.world.set_mesh_sink((*renderer)->mesh_sink());
  }
  return renderer;
}

Frame compose_frame(Game& game, const Camera& camera, int width, int height) {
  return {.width = width,
          .height = height,
          .camera = camera,
          .terrain = game.world.draw_list().items,
          .atmosphere = atmosphere_at(game, camera.position),
          .coverage = game.settings.debug_view == DebugView::coverage};
}

Result<Image> photograph(Game& game, Renderer& renderer) {
  const Settings& settings = game.settings;
  const Camera camera = game.look_out(static_cast<double>(settings.width) / settings.height);
  return game.world.settle().and_then([&] {
    return renderer.capture(compose_frame(game, camera, settings.width, settings.height));
  });
}

Result<> check_picture_path(const std::filesystem::path& path) {
  std::error_code ignored;
  if (lower_case(path.extension().string()) != ".png") {
    return fail(fmt::format("cannot write '{}': a picture's name must end in .png", path.string()));
  }
  if (path.has_parent_path() && !std::filesystem::is_directory(path.parent_path(), ignored)) {
    return fail(fmt::format("cannot write '{}': there is no folder '{}'", path.string(),
                            path.parent_path().string()));
  }
  return {};
}

Result<> shoot(Game& game, Renderer& renderer, const std::filesystem::path& path) {
  return check_picture_path(path)
      .and_then([&] { return photograph(game, renderer); })
      .and_then([&](const Image& image) { return write_png(image, path); });
}

Result<> Photographer::shoot(const std::filesystem::path& path) {
  if (!renderer_) {
    auto made = attach_renderer(game_);
    if (!made) {
      return fail(made.error());
    }
    renderer_ = std::move(*made);
  }
  return game::shoot(game_, *renderer_, path);
}

}  // namespace terrapin::game
