// Balls that roll, bounce, float and pile up among blocks.
//
//   Spheres spheres;
//   SphereId ball = *spheres.add({.position = {0, 5, 0}, .radius_metres = 0.25F});
//   spheres.step(world, 1.0F / 120);
//   spheres.wake(change.cells);  // for each edit
//
// One thread makes every call. The same calls give the same bits on every machine, whatever its
// vectors.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <optional>
#include <span>

#include "terrapin/voxel/block_query.hpp"

namespace terrapin {

/// A handle. That of a removed sphere names nothing, even once its place is reused.
struct SphereId {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  friend bool operator==(SphereId, SphereId) = default;
};

struct SphereMaterial {
  float density = 500;    ///< Kilograms a cubic metre. Liquids have 1,000.
  float friction = 0.5F;  ///< Two that meet have the mean of theirs, and the greater bounce.
  float bounce = 0.3F;    ///< The share of its speed that it leaves with.
  float rolling = 0.02F;  ///< Rolling slows it by this share of gravity.
  bool ghostly = false;   ///< It meets blocks alone, as spray or debris may.
};

struct Sphere {
  static constexpr float least_radius_metres = 0.01F;
  static constexpr float most_radius_metres = 2;
  static constexpr float most_speed = 80;

  glm::dvec3 position{0};  ///< Its centre.
  glm::vec3 velocity{0};
  float radius_metres = 0.25F;
  SphereMaterial material;
  glm::vec3 spin{0};  ///< Radians a second.
  glm::quat orientation{1, 0, 0, 0};

  // What the last step found:
  bool asleep = false;
  bool touches_block = false;
  bool is_wet = false;
};

/// An upright box, such as a Body, that pushes spheres and does not give way to them. One that it
/// would crush, it passes through.
struct Pusher {
  glm::dvec3 low{0};
  glm::dvec3 high{0};
  glm::vec3 velocity{0};
};

/// A sphere ran into a pusher.
struct Strike {
  SphereId sphere;
  int pusher = 0;
  float speed = 0;        ///< The sphere's own, towards it.
  glm::vec3 momentum{0};  ///< What it gave up.
};

struct SpheresConfig {
  float gravity = 9.81F;
  bool sleep = true;  ///< Spheres that touch fall asleep together, once all are still.
  Simd simd = Simd::best;
};

class Spheres {
 public:
  explicit Spheres(const SpheresConfig& config = {});
  ~Spheres();
  Spheres(const Spheres&) = delete;
  Spheres& operator=(const Spheres&) = delete;

  /// Fails on a number that is not finite, or is out of range.
  [[nodiscard]] Result<SphereId> add(const Sphere& sphere);
  /// These three do nothing with a stale handle.
  void remove(SphereId id);
  void set_velocity(SphereId id, const glm::vec3& velocity);
  std::optional<Sphere> get(SphereId id) const;

  /// Those that touch these cells, and all that lie on them.
  void wake(const Box& cells);

  /// Made for steps of about 1/120 s. Nothing passes through a block, however thin. Ground that is
  /// not loaded holds a sphere until it is. The result is valid until the next step.
  std::span<const Strike> step(const BlockQuery& world, float seconds,
                               std::span<const Pusher> pushers = {});

  int count() const;
  int awake_count() const;
  /// Of every position, velocity and spin, to compare two runs.
  std::uint64_t hash() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace terrapin
