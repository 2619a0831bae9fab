#include "terrapin/mesh/camera.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "terrapin/base/angle.hpp"

namespace terrapin {

glm::vec3 Camera::forward() const {
  return look_direction(yaw_degrees, pitch_degrees);
}

glm::vec3 Camera::right() const {
  return look_direction(yaw_degrees + 90, 0);
}

glm::vec3 Camera::up() const {
  return look_direction(yaw_degrees, pitch_degrees + 90);
}

float Camera::half_height() const {
  return static_cast<float>(sin_degrees(vertical_view_degrees / 2) /
                            cos_degrees(vertical_view_degrees / 2));
}

Frustum::Frustum(const Camera& camera) {
  const glm::vec3 tall = camera.forward() * camera.half_height();
  const glm::vec3 wide = tall * static_cast<float>(camera.aspect);
  inward_ = {wide + camera.right(), wide - camera.right(), tall + camera.up(), tall - camera.up()};
}

bool Frustum::touches(const glm::vec3& low, const glm::vec3& high) const {
  // A little over half, for rounding and for quads that are stretched to close their seams.
  const glm::vec3 half = (high - low) * 0.51F;
  const glm::vec3 middle = (high + low) * 0.5F;
  return std::ranges::all_of(inward_, [&](const glm::vec3& normal) {
    return glm::dot(normal, middle) + glm::dot(glm::abs(normal), half) >= 0;
  });
}

}  // namespace terrapin
