// Every sphere, a column for each of its properties, and which of them sleep together.
#pragma once

#include <vector>

#include "terrapin/physics/spheres.hpp"

namespace terrapin::physics {

struct SphereColumns {
  enum Flag : std::uint8_t { in_use = 1, asleep = 2, touches_block = 4, wet = 8 };

  std::uint32_t size() const { return static_cast<std::uint32_t>(flags.size()); }
  bool has(std::uint32_t slot, Flag flag) const { return (flags[slot] & flag) != 0; }
  bool holds(SphereId id) const {
    return id.index < size() && has(id.index, in_use) && generation[id.index] == id.generation;
  }

  SphereId add(const Sphere& sphere) {
    if (spare.empty()) {
      spare.push_back(size());
      [&](auto&... column) { (column.emplace_back(), ...); }(
          position, velocity, spin, orientation, radius, inverse_mass, material, still_seconds,
          next_asleep, generation, flags);
    }
    const std::uint32_t slot = spare.back();
    spare.pop_back();
    const float r = sphere.radius_metres;
    position[slot] = sphere.position;
    velocity[slot] = sphere.velocity;
    spin[slot] = sphere.spin;
    orientation[slot] = sphere.orientation;
    radius[slot] = r;
    inverse_mass[slot] = 1 / (4.1887902F * r * r * r * sphere.material.density);
    material[slot] = sphere.material;
    still_seconds[slot] = 0;
    flags[slot] = in_use;
    ++awake_count;
    return {slot, ++generation[slot]};
  }

  /// With all that fell asleep beside it.
  void wake(std::uint32_t slot) {
    for (; has(slot, asleep); slot = next_asleep[slot]) {
      flags[slot] = in_use;
      still_seconds[slot] = 0;
      ++awake_count;
      sleepers_changed = true;
    }
  }

  std::vector<glm::dvec3> position;
  std::vector<glm::vec3> velocity;
  std::vector<glm::vec3> spin;
  std::vector<glm::quat> orientation;
  std::vector<float> radius;
  std::vector<float> inverse_mass;
  std::vector<SphereMaterial> material;
  std::vector<float> still_seconds;
  std::vector<std::uint32_t> next_asleep;  ///< Each island is a ring.
  std::vector<std::uint32_t> generation;
  std::vector<std::uint8_t> flags;

  std::vector<std::uint32_t> spare;
  int awake_count = 0;
  bool sleepers_changed = false;
};

}  // namespace terrapin::physics
