// A small thing made of coloured cubes, such as one part of an animal, and tools to paint it.
// mesh/model_mesh.hpp turns it into triangles.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "terrapin/voxel/coords.hpp"

namespace terrapin {

/// 0xRRGGBB, in sRGB.
using Colour = std::uint32_t;
inline constexpr Colour no_colour = ~Colour{0};

/// `share` of the way from one to the other.
Colour mix_colours(Colour from, Colour to, float share);

/// The corner of cell 0, 0, 0 is its pivot. Painting with `no_colour` erases, and what falls
/// outside its bounds is left out.
class VoxelModel {
 public:
  explicit VoxelModel(const Box& bounds);

  const Box& bounds() const { return bounds_; }
  Colour at(BlockPos cell) const {
    return bounds_.contains(cell) ? cells_[index_of(cell)] : no_colour;
  }

  void fill(const Box& box, Colour colour);
  void set(BlockPos cell, Colour colour) { fill({cell, cell}, colour); }
  /// These two take the cells whose middles are inside.
  void ellipsoid(const glm::vec3& centre, const glm::vec3& radii, Colour colour);
  void rod(const glm::vec3& from, const glm::vec3& to, float radius, Colour colour);
  /// Gives each cell that is there another colour.
  void recolour(const std::function<Colour(BlockPos, Colour)>& paint);
  /// Makes the side of negative x the mirror image of the other.
  void mirror_x();

 private:
  std::size_t index_of(BlockPos cell) const;

  Box bounds_;
  std::vector<Colour> cells_;
};

}  // namespace terrapin
