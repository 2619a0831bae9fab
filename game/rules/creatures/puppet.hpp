// How a creature looks. It is only ever read by whoever draws, and changes nothing in the game.
#pragma once

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "protocol/stance.hpp"
#include "terrapin/mesh/model_mesh.hpp"

namespace terrapin::game {

/// A creature in one pose, facing north, with the middle of its underside at the origin.
struct Puppet {
  struct Part {
    int mesh = 0;  ///< Of its Look.
    glm::mat4 placing{1};
  };

  std::vector<Part> parts;
  std::vector<Blob> blobs;
};

/// A pivot at a point, turned by radians: nose up, to the left, and rolled to the left.
inline glm::mat4 joint(const glm::vec3& at, float pitch = 0, float yaw = 0, float roll = 0) {
  return glm::rotate(
      glm::rotate(glm::rotate(glm::translate(glm::mat4(1), at), yaw, {0, 1, 0}), pitch, {1, 0, 0}),
      roll, {0, 0, 1});
}

/// Adds a blob that is given from a joint.
inline void attach(Puppet& puppet, const glm::mat4& to, Blob blob) {
  blob.from = to * glm::vec4(blob.from, 1);
  blob.to = to * glm::vec4(blob.to, 1);
  puppet.blobs.push_back(blob);
}

struct Look {
  void (*pose)(const Stance&, Puppet&) = nullptr;
  std::vector<ModelMesh> (*make_meshes)() = nullptr;  ///< Null if it is all blobs.
};

}  // namespace terrapin::game
