#include "client/studio/stage.hpp"

#include <glm/geometric.hpp>

#include "client/ui/canvas.hpp"
#include "client/ui/style.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::game {
namespace {

constexpr double view_degrees = 26;
constexpr double margin = 1.04;

// The sun stands behind the camera's left shoulder, wherever that is. Caves are lit enough to be
// read.
Atmosphere studio_light(double yaw_degrees) {
  constexpr glm::vec3 backdrop(0.075F, 0.105F, 0.135F);
  const glm::vec3 to_light(look_direction(yaw_degrees + 180 + 24, 47));
  return {.to_light = to_light,
          .light = {1.12F, 1, 0.82F},
          .skylight = {0.4F, 0.46F, 0.58F},
          .least_light = {0.05F, 0.048F, 0.052F},
          .zenith = {0.2F, 0.36F, 0.7F},
          .horizon = {backdrop, backdrop},
          .aureole = backdrop * 9.0F,
          .sun = {},
          .cloud_cover = 0,
          .haze_metres = 1e9F,
          .view_metres = 1e9F};
}

}  // namespace

Stage::Stage(std::shared_ptr<const BlockTable> blocks, std::unique_ptr<Renderer> renderer)
    : blocks_(std::move(blocks)), renderer_(std::move(renderer)), mesh_(renderer_->mesh_sink()) {}

Result<std::unique_ptr<Stage>> Stage::create(const Exhibit& exhibit, const Settings& settings,
                                             std::optional<WindowSurface> window) {
  const bool in_window = window.has_value();
  auto renderer = Renderer::create({.blocks = exhibit.blocks,
                                    .textures = exhibit.textures,
                                    .window = std::move(window),
                                    .validate = settings.validate});
  if (!renderer) {
    return fail(renderer.error());
  }
  std::unique_ptr<Stage> stage(new Stage(exhibit.blocks, std::move(*renderer)));
  if (settings.quality != Quality::automatic || settings.effects_quality != Quality::automatic) {
    stage->effects =
        static_cast<Effects>(static_cast<int>(settings.effects()) - static_cast<int>(Quality::low));
  } else if (in_window && stage->renderer_->is_software()) {
    stage->effects = Effects::low;
  }
  return stage;
}

Result<> Stage::show(const Volume& volume, const Box& part) {
  size_ = glm::max(corner_of(volume.size), 1.0);
  return mesh_.build(*blocks_, volume, part);
}

Frame Stage::frame(int width, int height, double aside) const {
  Camera camera{{},
                yaw_degrees,
                pitch_degrees,
                view_degrees,
                static_cast<double>(width) / std::max(height, 1)};
  const glm::dvec3 forward(camera.forward());
  const glm::dvec3 right(camera.right());
  const glm::dvec2 reach =
      glm::dvec2(camera.aspect * (1 - 2 * aside), 1) * (camera.half_height() / margin);
  // As near as lets every corner in, with the picture of them in the middle.
  glm::dvec2 low(std::numeric_limits<double>::max());
  glm::dvec2 high = -low;
  for_each_cell({{}, {1, 1, 1}}, [&](BlockPos corner) {
    const glm::dvec3 at = (corner_of(corner) - 0.5) * size_;
    const glm::dvec2 across(glm::dot(at, right), glm::dot(at, glm::dvec3(camera.up())));
    low = glm::min(low, across + reach * glm::dot(at, forward));
    high = glm::max(high, across - reach * glm::dot(at, forward));
  });
  const glm::dvec2 fits = (high - low) / (2.0 * reach);
  const double distance = std::max(fits.x, fits.y) / zoom;
  const glm::dvec2 middle = (high + low) / 2.0 / std::max(zoom, 1.0);
  camera.position =
      size_ / 2.0 - forward * distance + glm::dvec3(camera.up()) * middle.y +
      right * (middle.x + 2 * aside * distance * camera.aspect * camera.half_height());
  Atmosphere atmosphere = studio_light(yaw_degrees);
  atmosphere.to_sun = forward;
  return {.width = width,
          .height = height,
          .camera = camera,
          .terrain = mesh_.items,
          .casters = mesh_.casters,
          .atmosphere = atmosphere,
          .effects = effects};
}

Result<Image> draw_sheet(Stage& stage, DioramaRecipe recipe, const BlockRoles& roles, int count,
                         glm::ivec2 size) {
  const int across = static_cast<int>(std::ceil(std::sqrt(count)));
  const glm::ivec2 cell = glm::max(size / glm::ivec2(across, (count + across - 1) / across), 1);
  Image page(size.x, size.y);
  Canvas canvas(stage.renderer());
  for (int i = 0; i < count; ++i, ++recipe.seed) {
    const Result<Image> picture =
        make_diorama(recipe, roles)
            .and_then([&](const Diorama& diorama) { return stage.show(diorama.volume); })
            .and_then([&] { return canvas.begin(cell); })
            .and_then([&] {
              canvas.text(canvas.area().grown(-8).at(0, 1),
                          Line("{}", static_cast<std::int64_t>(recipe.seed)), {faint_ink, {0, 1}});
              Frame frame = stage.frame(cell.x, cell.y);
              frame.overlay = canvas.end();
              return stage.renderer().capture(frame);
            });
    if (!picture) {
      return picture;
    }
    if (i == 0) {
      std::ranges::fill(page.pixels, picture->at(0, 0));
    }
    const glm::ivec2 corner = cell * glm::ivec2(i % across, i / across);
    for (int y = 0; y < cell.y && corner.y + y < size.y && corner.x < size.x; ++y) {
      std::copy_n(&picture->at(0, y), cell.x, &page.at(corner.x, corner.y + y));
    }
  }
  return page;
}

}  // namespace terrapin::game
