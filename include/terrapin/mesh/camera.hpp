// Where the world is seen from. Only the position is in doubles; all else is relative to it.
#pragma once

#include <array>
#include <glm/vec3.hpp>

namespace terrapin {

struct Camera {
  glm::dvec3 position{0};
  double yaw_degrees = 0;    ///< 0 faces north (-Z), 90 east (+X).
  double pitch_degrees = 0;  ///< 90 is straight up.
  double vertical_view_degrees = 70;
  double aspect = 16.0 / 9;  ///< Width over height.

  glm::vec3 forward() const;
  glm::vec3 right() const;
  glm::vec3 up() const;
  /// Half the picture's height, one metre in front of the eye.
  float half_height() const;
};

/// The four sides of a camera's view.
class Frustum {
 public:
  explicit Frustum(const Camera& camera);

  /// False only if none of a box can be seen. Its corners are relative to the camera.
  bool touches(const glm::vec3& low, const glm::vec3& high) const;

 private:
  std::array<glm::vec3, 4> inward_;
};

}  // namespace terrapin
