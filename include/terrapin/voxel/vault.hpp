// A plain value.
#pragma once

#include <glm/vec3.hpp>

namespace terrapin {

/// The air of a dimension that has a roof in place of sun and sky. Colours are in linear light. The
/// defaults are a cavern over lava.
struct Vault {
  glm::vec3 ambient{0.3F, 0.21F, 0.2F};
  glm::vec3 glow{1.0F, 0.33F, 0.09F};  ///< From below.
  glm::vec3 low_haze{0.62F, 0.17F, 0.04F};
  glm::vec3 high_haze{0.09F, 0.035F, 0.05F};
  float haze_metres = 330;  ///< It hides half of what is this far away.

  /// Nothing shows beyond this.
  float view_metres() const { return 4 * haze_metres; }
};

}  // namespace terrapin
