#include "render/passes/cascades.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace terrapin::render {
namespace {

constexpr std::array<double, cascade_count> radii{22, 76, 280, 1100, shadow_reach_metres};
// After a jump this long the grid starts afresh, so a picture does not depend on the way there.
constexpr double jump_metres = 64;

// The two that hold creatures are drawn in every frame, and one of the others.
struct Turn {
  unsigned period;
  unsigned first;
};
constexpr std::array<Turn, cascade_count> turns{{{1, 0}, {1, 0}, {2, 0}, {4, 1}, {4, 3}}};
// A map is drawn out of turn when the eye has gone this share of its radius, which is as much as
// the shaders leave unused, or when the light has turned this far.
constexpr double most_drift = 0.015;
constexpr float most_radians = 0.02F;

}  // namespace

void Cascades::follow(const glm::dvec3& eye, const glm::vec3& light_direction, Effects effects) {
  to_light = light_direction;
  right = glm::normalize(glm::cross(
      std::abs(to_light.z) < 0.95F ? glm::vec3(0.2F, 0, 1) : glm::vec3(0, 1, 0), to_light));
  up = glm::cross(to_light, right);
  ++frame_;
  for (int i = 0; i < cascade_count; ++i) {
    const std::span<vec4> own = std::span(axes).subspan(3 * i, 3);
    is_due[i] = frame_ % turns[i].period == turns[i].first || !drawn_from_[i] ||
                glm::distance(eye, *drawn_from_[i]) > most_drift * radii[i] ||
                glm::distance(to_light, glm::vec3(own[2])) > most_radians;
    const bool has_walked = anchors_[i] && glm::distance(eye, *anchors_[i]) < jump_metres;
    glm::dvec3& anchor = has_walked || !is_due[i] ? *anchors_[i] : anchors_[i].emplace(eye);
    if (is_due[i]) {
      drawn_from_[i] = eye;
      std::ranges::copy(std::array{vec4(right, 0), vec4(up, 0), vec4(to_light, 0)}, own.begin());
      const double texel = 2 * radii[i] / shadow_texels(effects);
      for (const vec4& each : own) {
        const glm::dvec3 axis(each);
        anchor += axis * (texel * std::round(glm::dot(eye - anchor, axis) / texel));
      }
    }
    const vec4 offset(eye - anchor, 0);
    placings[i] = {glm::dot(offset, own[0]), glm::dot(offset, own[1]), glm::dot(offset, own[2]),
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
