// Where the shadow maps lie. Each covers a sphere about the eye, so turning changes nothing, and
// moves by whole texels, so walking changes nothing either. So the wide ones can be kept for a few
// frames, and take turns to be drawn.
#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <optional>

#include "render/shader_layout.hpp"
#include "terrapin/render/frame.hpp"

namespace terrapin::render {

constexpr std::uint32_t shadow_texels(Effects effects) {
  return std::array{1U, 2048U, 4096U}[static_cast<int>(effects)];
}

class Cascades {
 public:
  void follow(const glm::dvec3& eye, const glm::vec3& light_direction, Effects effects);
  /// All are due in the next frame.
  void forget_maps() { drawn_from_ = {}; }
  /// False only if a box, given from the eye, shadows nothing that the cascade serves.
  bool touches(int cascade, const glm::vec3& low, const glm::vec3& high) const;

  glm::vec3 right{};
  glm::vec3 up{};
  glm::vec3 to_light{};
  std::array<vec4, cascade_count> placings{};  ///< These two are as in FrameUniforms.
  std::array<vec4, 3 * cascade_count> axes{};
  std::array<bool, cascade_count> is_due{};  ///< To be drawn in this frame.

 private:
  // A corner of a texel, kept beside the eye. As the sun moves, the grid turns about it; about any
  // further point, the texels would race over the ground.
  std::array<std::optional<glm::dvec3>, cascade_count> anchors_;
  std::array<std::optional<glm::dvec3>, cascade_count> drawn_from_;
  unsigned frame_ = 0;
};

}  // namespace terrapin::render
