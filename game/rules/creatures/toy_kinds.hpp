// The size, weight and paint of balls, marbles, spray and debris.
#pragma once

#include "protocol/snapshot.hpp"
#include "terrapin/base/hash.hpp"
#include "terrapin/voxel/voxel_model.hpp"

namespace terrapin::game {

struct ToyTraits {
  std::string_view name;
  float radius_metres;
  SphereMaterial material;
  int most;               ///< Beyond that many, the oldest goes.
  double seconds;         ///< 0 if it lasts.
  std::string_view item;  ///< What picking one that lasts puts in the hand.
};
const ToyTraits& traits_of(ToyKind kind);
/// Of those that last.
std::optional<ToyKind> find_toy_kind(std::string_view name);

inline constexpr std::array<Colour, 6> toy_paints{0xE23A32, 0xF2B824, 0x2E7CE0,
                                                  0x38B058, 0xF07A22, 0xA050D8};
/// At a point of a unit sphere.
Colour paint_ball(const glm::vec3& point, std::uint32_t look);
Colour paint_marble(const glm::vec3& point, std::uint32_t look);

/// A random vector. Each part is from -1 to 1.
glm::vec3 scatter(Dice& dice);

}  // namespace terrapin::game
