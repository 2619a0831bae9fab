#include "tools/stage.hpp"

#include <glm/geometric.hpp>

#include "client/scene/view.hpp"
#include "client/ui/canvas.hpp"
#include "client/ui/style.hpp"
#include "terrapin/base/angle.hpp"

namespace terrapin::game {
namespace {

constexpr double view_degrees = 26;
constexpr double framing_margin = 1.1;

// The sun stands behind the camera's left shoulder, wherever that is. Caves are lit enough to be
// read.
Atmosphere studio_light(double yaw_degrees) {
  constexpr glm::vec3 backdrop(0.03F, 0.045F, 0.062F);
  const glm::vec3 to_light(look_direction(yaw_degrees + 180 + 46, 44));
  return {.to_light = to_light,
          .light = {1.12F, 1, 0.82F},
          .skylight = {0.39F, 0.45F, 0.57F},
          .least_light = {0.1F, 0.097F, 0.1F},
          .zenith = {0.2F, 0.36F, 0.7F},
          .horizon = {backdrop, backdrop},
          .aureole = backdrop * 1.6F,
          .sun = {},
          .cloud_cover = 0,
          .haze_metres = 1e9F,
          .view_metres = 1e9F,
          .water_metres = {1.7F, 3.8F}};
}

}  // namespace

Stage::Stage(std::shared_ptr<const BlockTable> blocks, std::unique_ptr<Renderer> renderer)
    : blocks_(std::move(blocks)), renderer_(std::move(renderer)), mesh_(renderer_->mesh_sink()) {}

Result<std::unique_ptr<Stage>> Stage::create(const Exhibit& exhibit, const Settings& settings,
                                             std::optional<WindowSurface> window) {
  const bool in_window = window.has_value();
  auto renderer = make_renderer(
      {.blocks = exhibit.blocks, .textures = exhibit.textures, .window = std::move(window)},
      settings);
  if (!renderer) {
    return fail(renderer.error());
  }
  std::unique_ptr<Stage> stage(new Stage(exhibit.blocks, std::move(*renderer)));
  if (settings.quality != Quality::automatic || settings.effects_quality != Quality::automatic) {
    stage->effects = effects_of(settings.effects());
  } else if (in_window && stage->renderer_->is_software()) {
    stage->effects = Effects::low;
  }
  return stage;
}

Result<> Stage::show(const Volume& volume, const Box& part) {
  // The corners of its underside, and the tops of a coarse grid of its columns.
  const BlockPos size = size_of(volume.box() | Box{{}, {}});
  const int stride = 1 + std::max(size.x, size.z) / 64;
  middle_ = corner_of(size) / 2.0;
  outline_.clear();
  for_each_cell({{}, {1, 0, 1}},
                [&](BlockPos corner) { outline_.push_back(corner_of(corner) * corner_of(size)); });
  for_each_cell({{}, {volume.size.x - 1, 0, volume.size.z - 1}}, [&](BlockPos p) {
    for (p.y = volume.size.y - 1; p.y > 0 && volume[p] == air;) {
      --p.y;
    }
    if (p.y == volume.size.y - 1 || (p.x % stride == 0 && p.z % stride == 0)) {
      outline_.insert(outline_.end(), {corner_of(p) + glm::dvec3(0, 1, 0), corner_of(p) + 1.0});
    }
  });
  return mesh_.build(*blocks_, volume, part);
}

Frame Stage::frame(int width, int height, double aside) const {
  // It is framed as it first shows, so that it keeps its size while it turns: as near as lets all
  // of it in, with the picture of it in the middle.
  Camera camera{{},
                first_yaw_degrees,
                first_pitch_degrees,
                view_degrees,
                static_cast<double>(width) / std::max(height, 1)};
  const glm::dmat3 axes(camera.right(), camera.up(), camera.forward());
  const glm::dvec2 reach =
      glm::dvec2(camera.aspect * (1 - 2 * aside), 1) * (camera.half_height() / framing_margin);
  glm::dvec2 low(std::numeric_limits<double>::max());
  glm::dvec2 high = -low;
  for (const glm::dvec3& point : outline_) {
    const glm::dvec3 at = (point - middle_) * axes;
    low = glm::min(low, glm::dvec2(at) + reach * at.z);
    high = glm::max(high, glm::dvec2(at) - reach * at.z);
  }
  const glm::dvec2 fits = (high - low) / (2.0 * reach);
  const double distance = std::max(fits.x, fits.y) / zoom;
  const glm::dvec2 shift = (high + low) / 2.0 / std::max(zoom, 1.0);
  camera.yaw_degrees = yaw_degrees;
  camera.pitch_degrees = pitch_degrees;
  camera.position = middle_ + glm::dmat3(camera.right(), camera.up(), camera.forward()) *
                                  glm::dvec3(shift.x + 2 * aside * distance * camera.aspect *
                                                           camera.half_height(),
                                             shift.y, -distance);
  Atmosphere atmosphere = studio_light(yaw_degrees);
  atmosphere.to_sun = camera.forward();  // its glow is the pool of light on the backdrop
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
    Result<Image> picture =
        make_diorama(recipe, roles)
            .and_then([&](const Diorama& diorama) { return stage.show(diorama.volume); })
            .and_then([&] { return canvas.begin(cell); })
            .and_then([&] {
              canvas.text(canvas.area().grown(-8).at(0, 1),
                          Line("{}", static_cast<std::int64_t>(recipe.seed)),
                          {faint_ink, {0, 1}, Type::title});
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
