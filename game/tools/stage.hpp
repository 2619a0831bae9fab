// One volume on its own, lit as in a studio, and a camera that goes round it.
#pragma once

#include "client/building/build_files.hpp"
#include "client/scene/still_mesh.hpp"
#include "client/settings/settings.hpp"
#include "terrapin/render/renderer.hpp"

namespace terrapin::game {

class Stage {
 public:
  /// For volumes of the exhibit's blocks.
  [[nodiscard]] static Result<std::unique_ptr<Stage>> create(
      const Exhibit& exhibit, const Settings& settings, std::optional<WindowSurface> window = {});

  /// Draws the cells of `part`. The camera is set by the whole, so it holds still as that changes.
  [[nodiscard]] Result<> show(const Volume& volume, const Box& part);
  [[nodiscard]] Result<> show(const Volume& volume) { return show(volume, volume.box()); }
  /// Valid until the next `show`. `aside` moves the volume leftward, by a share of the width.
  Frame frame(int width, int height, double aside = 0) const;
  Renderer& renderer() { return *renderer_; }

  /// The camera's own; at first it looks from the south-east.
  static constexpr double first_yaw_degrees = -40;
  static constexpr double first_pitch_degrees = -28;
  double yaw_degrees = first_yaw_degrees;
  double pitch_degrees = first_pitch_degrees;
  double zoom = 1;
  Effects effects = Effects::high;

 private:
  Stage(std::shared_ptr<const BlockTable> blocks, std::unique_ptr<Renderer> renderer);

  std::shared_ptr<const BlockTable> blocks_;
  std::unique_ptr<Renderer> renderer_;
  StillMesh mesh_;
  glm::dvec3 middle_{0};
  std::vector<glm::dvec3> outline_;
};

/// A grid of the dioramas of `count` seeds, from the recipe's on, each with its number.
[[nodiscard]] Result<Image> draw_sheet(Stage& stage, DioramaRecipe recipe, const BlockRoles& roles,
                                       int count, glm::ivec2 size);

}  // namespace terrapin::game
