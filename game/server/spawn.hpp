// Where a new world begins.
#pragma once

#include "terrapin/content/content.hpp"
#include "terrapin/world/world.hpp"

namespace terrapin::game {

struct Spawn {
  glm::dvec3 position{0};
  double yaw_degrees = 0;
  double pitch_degrees = 0;
  std::string dimension{WorldFile::first_dimension};
};

/// Dry, level ground under open sky, facing the best view that is near the origin. It loads what it
/// looks at closely.
[[nodiscard]] Result<Spawn> find_spawn(World& world, const Content& content);

}  // namespace terrapin::game
