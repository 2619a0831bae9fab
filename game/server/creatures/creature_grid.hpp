// Finds the creatures near a point without looking at the rest. Toys have a grid of their own, in
// the physics.
#pragma once

#include <vector>
#include "rules/creatures/creature.hpp"

namespace terrapin::game {

class CreatureGrid {
 public:
  CreatureGrid();

  /// After any creature has come or gone, and once a tick.
  void rebuild(std::span<const Creature> creatures);
  /// Indices into those, in order: every creature whose body is within `metres` of the point on the
  /// map, and some that are further. Valid until the next call.
  std::span<const int> near(const glm::dvec3& point, double metres) const;

 private:
  struct Entry {
    int z = 0;  // these two are of a square of the map
    int x = 0;
    int index = 0;

    friend std::strong_ordering operator<=>(const Entry&, const Entry&) = default;
  };

  std::vector<Entry> entries_;  // sorted
  double widest_metres_ = 0;
  mutable std::vector<int> found_;
};

}  // namespace terrapin::game
