// The contact solver, after Erin Catto's soft step: a few substeps, in each of which contacts push
// as stiff springs, positions move, and a second pass takes back the speed that pushing added.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "terrapin/base/simd.hpp"

namespace terrapin::physics {

/// A sphere, a pusher or the ground, during one step. The kernel loads it four floats at a time.
struct alignas(64) Mover {
  glm::vec3 velocity{0};
  float inverse_mass = 0;
  /// Spin times radius. With that, a contact needs to know neither radius nor inertia.
  glm::vec3 surface_speed{0};
  float unused = 0;
  glm::vec3 moved{0};
  float drag = 0;  ///< The share of its velocity that it loses each second.
  glm::vec3 acceleration{0};
};
inline constexpr std::uint32_t ground_mover = 0;

struct Contact {
  std::uint32_t a = 0;  ///< Movers. `a` is a sphere.
  std::uint32_t b = 0;
  glm::vec3 normal{0};  ///< From a to b.
  float gap = 0;
  float friction = 0;
  float bounce = 0;
  /// The impulses of one substep. They come as a guess, and go as solved.
  float push = 0;
  glm::vec3 grip{0};
  bool touched = false;  ///< At any time in the step.
};

/// Contacts that share no sphere.
struct alignas(32) ContactBatch {
  static constexpr int width = 8;
  using Lanes = std::array<float, width>;

  std::array<std::uint32_t, width> a{};
  std::array<std::uint32_t, width> b{};
  std::array<Lanes, 3> normal{};
  Lanes gap{};
  Lanes mass{};
  Lanes friction{};
  Lanes push{};
  std::array<Lanes, 3> grip{};
  Lanes peak{};
};

void solve_batches(std::span<Mover> movers, std::span<ContactBatch> batches, float seconds,
                   Simd simd);

class SoftStep {
 public:
  void solve(std::span<Mover> movers, std::span<Contact> contacts, float seconds, Simd simd);

 private:
  struct Impact {
    std::uint32_t contact;
    float speed;
  };

  void colour(std::span<const Mover> movers, std::span<const Contact> contacts,
              std::span<std::uint32_t> places);

  std::vector<std::array<std::uint64_t, 2>> colours_used_;  // by mover
  std::vector<std::uint32_t> places_;                       // by contact: its colour, then its lane
  std::vector<ContactBatch> batches_;
  std::vector<Impact> impacts_;
};

}  // namespace terrapin::physics
