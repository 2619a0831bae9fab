// All that is a sphere to the physics: balls and marbles, which last, and spray and debris, which
// do not.
#pragma once

#include "sim/creatures/creature.hpp"
#include "terrapin/physics/spheres.hpp"

namespace terrapin::game {

enum class ToyKind : std::uint8_t { ball, marble, drop, gobbet, fragment };

struct ToyTraits {
  std::string_view name;
  float radius_metres;
  SphereMaterial material;
  int most;        ///< Beyond that many, the oldest goes.
  double seconds;  ///< 0 if it lasts.
};
const ToyTraits& traits_of(ToyKind kind);
/// Of those that last.
std::optional<ToyKind> find_toy_kind(std::string_view name);

struct Toy {
  static constexpr double cooling_seconds = 6;

  EntityId id = 0;  ///< 0 unless it lasts.
  ToyKind kind = ToyKind::ball;
  Sphere sphere;
  std::uint32_t look = 0;  ///< Picks its colour.
  BlockId block = air;     ///< What a fragment is of.
  int ticks_left = 0;
  bool is_stuck = false;
  glm::dvec3 position_before{0};
  SphereId handle;

  glm::dvec3 underside() const { return sphere.position - glm::dvec3(0, sphere.radius_metres, 0); }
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

/// Each part is from -1 to 1.
glm::vec3 scatter(Dice& dice);

}  // namespace terrapin::game
