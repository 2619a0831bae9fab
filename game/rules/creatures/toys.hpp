// All that is a sphere to the physics: balls and marbles, which last, and spray and debris, which
// do not.
#pragma once

#include "rules/creatures/toy_kinds.hpp"
#include "rules/ticks.hpp"

namespace terrapin::game {

struct Toy : ToyState {
  SphereId handle;
};

class Toys {
 public:
  Toys(std::uint64_t seed, Simd simd);

  std::span<const Toy> all() const { return toys_; }
  /// A hash of its own for each call.
  Dice choose() { return Dice(hash(seed_, choices_++)); }

  [[nodiscard]] Result<> add(ToyKind kind, const glm::dvec3& centre, const glm::vec3& velocity,
                             EntityId id = 0, BlockId block = air);
  bool remove(EntityId id);
  void set_velocity(EntityId id, const glm::vec3& velocity);
  /// What is left of a block that was dug.
  void burst(BlockPos cell, BlockId block);

  void notice(const Box& changed);
  std::span<const Strike> tick(const BlockQuery& world, std::span<const Pusher> pushers);

 private:
  void follow_sphere(Toy& toy);

  Spheres spheres_;
  std::vector<Toy> toys_;  // oldest first
  std::uint64_t seed_;
  std::uint64_t choices_ = 0;
};

}  // namespace terrapin::game
