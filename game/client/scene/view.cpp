#include "client/scene/view.hpp"

#include <fmt/format.h>

#include "client/camera.hpp"
#include "client/scene/atmosphere.hpp"
#include "platform/text.hpp"
#include "platform/user_files.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin::game {

Result<std::unique_ptr<Renderer>> make_renderer(RendererConfig config,
                                                const Preferences& preferences) {
  config.mesh_budget_bytes =
      static_cast<std::size_t>(preferences.mesh_budget_mebibytes * (1 << 20));
  config.validate = preferences.validate;
  config.device = preferences.device == "auto" ? "" : preferences.device;
  return Renderer::create(config);
}

void tell_of_device(const Renderer& renderer, const Preferences& preferences, bool in_window,
                    const NoteListener& note) {
  const std::string drawer =
      renderer.is_software() ? "the software driver, which is slow" : renderer.device_name();
  if (!renderer.passed_over().empty()) {
    note(fmt::format("drawing with {}, because {}", drawer, join(renderer.passed_over(), "; ")));
  } else if (in_window && renderer.is_software() && preferences.device == "auto") {
    note(
        fmt::format("drawing with {}, because no graphics card with a Vulkan driver was found. If "
                    "you have one, install its driver",
                    drawer));
  }
}

Result<std::unique_ptr<Renderer>> attach_renderer(Client& client,
                                                  std::optional<WindowSurface> window,
                                                  std::filesystem::path cache_folder) {
  auto renderer = make_renderer({.blocks = client.content().blocks,
                                 .textures = client.content().paint_textures(),
                                 .window = std::move(window),
                                 .cache_folder = std::move(cache_folder)},
                                client.preferences);
  if (renderer) {
    client.set_mesh_sink((*renderer)->mesh_sink());
    (*renderer)->set_tints(climate_tints(client.climate()));
  }
  return renderer;
}

Effects effects_of(Quality quality) {
  constexpr std::array effects{Effects::medium, Effects::low, Effects::medium, Effects::high};
  return effects[static_cast<int>(quality)];
}

Frame compose_frame(const Client& client, const Camera& camera, const DrawList& terrain, int width,
                    int height) {
  const bool coverage = client.preferences.debug_view == DebugView::coverage;
  const bool is_buried = client.world()
                             .blocks()
                             .traits(client.world().cell_at(cell_of(camera.position)).block)
                             .opaque();
  return {
      .width = width,
      .height = height,
      .camera = camera,
      .terrain = std::span(terrain.items).first(is_buried && !coverage ? 0 : terrain.items.size()),
      .casters = terrain.casters,
      .atmosphere = atmosphere_at(client, camera.position),
      .effects = effects_of(client.preferences.effects()),
      .coverage = coverage,
      .tints_levels = client.preferences.debug_view == DebugView::levels};
}

Result<Image> photograph(Client& client, Renderer& renderer, SceneBuilder& scene_builder) {
  const Preferences& preferences = client.preferences;
  const Camera camera =
      look_out(client, static_cast<double>(preferences.width) / preferences.height);
  return client.land().settle().and_then([&] {
    Frame frame = compose_frame(client, camera, client.land().draw_list(), preferences.width,
                                preferences.height);
    return scene_builder.add_things(client, renderer, frame).and_then([&] {
      return renderer.capture(frame);
    });
  });
}

Result<> shoot(Client& client, Renderer& renderer, SceneBuilder& scene_builder,
               const std::filesystem::path& path) {
  return check_picture_path(path)
      .and_then([&] { return photograph(client, renderer, scene_builder); })
      .and_then([&](const Image& image) { return write_png(image, path); });
}

Result<> Photographer::shoot(const std::filesystem::path& path) {
  if (!renderer_) {
    auto made = attach_renderer(client_);
    if (!made) {
      return fail(made.error());
    }
    renderer_ = std::move(*made);
    tell_of_device(*renderer_, client_.preferences, false, note_);
  }
  return game::shoot(client_, *renderer_, scene_builder_, path).map([&] {
    const BlockId around = client_.world().cell_at(cell_of(client_.player().eye())).block;
    if (client_.world().blocks().traits(around).opaque()) {
      note_(
          fmt::format("the eye is inside {}, so the picture is dark; the command `surface X Z` "
                      "gives the ground's height",
                      client_.world().blocks().name(around)));
    }
    if (client_.world().stats().detail_cuts > 0) {
      note_(detail_lowered_note);
    }
  });
}

}  // namespace terrapin::game
