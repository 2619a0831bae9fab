#include "render/passes/cascades.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace terrapin::render {
namespace {

constexpr std::array<double, cascade_count> radii{22, 76, 280, 1100, shadow_reach_metres};
// After a jump this long the grid starts afresh, so a picture does not depend on the way there.
constexpr double jump_metres = 64;

}  // namespace

void Cascades::follow(const glm::dvec3& eye, const glm::vec3& light_direction, Effects effects) {
  to_light = light_direction;
  right = glm::normalize(glm::cross(
      std::abs(to_light.z) < 0.95F ? glm::vec3(0.2F, 0, 1) : glm::vec3(0, 1, 0), to_light));
  up = glm::cross(to_light, right);
  for (int i = 0; i < cascade_count; ++i) {
    const double texel = 2 * radii[i] / shadow_texels(effects);
    const bool has_walked = anchors_[i] && glm::distance(eye, *anchors_[i]) < jump_metres;
    glm::dvec3& anchor = has_walked ? *anchors_[i] : anchors_[i].emplace(eye);
    for (const glm::dvec3 axis : {glm::dvec3(right), glm::dvec3(up), glm::dvec3(to_light)}) {
      anchor += axis * (texel * std::round(glm::dot(eye - anchor, axis) / texel));
    }
    const glm::vec3 offset(eye - anchor);
    placings[i] = {glm::dot(offset, right), glm::dot(offset, up), glm::dot(offset, to_light),
                   1 / radii[i]};
  }
}

bool Cascades::touches(int cascade, const glm::vec3& low, const glm::vec3& high) const {
  const glm::vec3 middle = (low + high) / 2.0F;
  const glm::vec3 half = (high - low) / 2.0F;
  const float radius = 1.01F / placings[cascade].w;
  const auto reach = [&](const glm::vec3& axis) { return radius + glm::dot(glm::abs(axis), half); };
  return std::abs(glm::dot(middle, right)) < reach(right) &&
         std::abs(glm::dot(middle, up)) < reach(up) &&
         glm::dot(middle, to_light) > -reach(to_light);
}

}  // namespace terrapin::render
