#pragma once

#include <glm/vec3.hpp>
#include <memory>
#include <span>
#include <vector>

namespace terrapin::bench {

inline constexpr float pile_radius = 0.5F;
inline constexpr float pile_step_seconds = 1.0F / 120;
inline constexpr float pile_friction = 0.5F;

/// Spheres in a box whose floor runs from 0, 0, 0 to `size`.
class Pile {
 public:
  virtual ~Pile() = default;
  virtual void step() = 0;
  virtual std::vector<glm::dvec3> centres() const = 0;
};

std::unique_ptr<Pile> make_bullet_pile(std::span<const glm::dvec3> centres, const glm::ivec3& size);

}  // namespace terrapin::bench
