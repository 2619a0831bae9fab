// Blocks that are not cubes. A shape is a list of boxes, and the mesher, bodies, rays and the
// outline all read that one list, so they cannot disagree. block_forms.hpp has the usual ones.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec3.hpp>
#include <optional>
#include <vector>

#include "terrapin/voxel/coords.hpp"

namespace terrapin {

/// In metres from the cell's lowest corner, within 0..1. It may be flat.
struct ShapeBox {
  glm::dvec3 low{0};
  glm::dvec3 high{1};
  /// It is there if the block has all the joints of `when`, and none of `unless`.
  std::uint16_t when = 0;
  std::uint16_t unless = 0;
  /// For all its sides, in place of the block's own. Such a box does not glow.
  std::optional<std::uint16_t> texture{};

  bool is_there(unsigned joints) const { return (joints & when) == when && (joints & unless) == 0; }
};

constexpr std::uint16_t side_bit(Face face) {
  return static_cast<std::uint16_t>(1 << index_of(face));
}
inline constexpr std::uint16_t all_sides =
    side_bit(Face::east) | side_bit(Face::south) | side_bit(Face::west) | side_bit(Face::north);

/// How a block's four neighbours give it joints.
enum class Joining : std::uint8_t {
  none,
  /// The `side_bit` of each side that has an opaque block, or one of its family that offers a
  /// joint.
  rails,
  /// For an outer corner, the `side_bit` of the side that the high step shrinks to. For an inner
  /// one, that of the side which it grows along, times 256.
  stairs,
};

struct Shape {
  static constexpr int max_boxes = 16;

  std::vector<ShapeBox> boxes{};
  Joining joining = Joining::none;
  int family = 0;             ///< Only shapes of one family join.
  std::uint16_t offers = 0;   ///< The sides on which rails may join it.
  Face facing = Face::north;  ///< Of stairs, the side of the high step; of a sign, its front.
  /// The sides on which it needs support. Removing what has lost it is left to the game.
  std::uint16_t anchors = 0;
  bool barrier = false;  ///< No body steps onto it, and a penned one cannot jump it.
  bool climbable = false;
  /// It is lit as the ground is and casts no shadow, and a ray meets the box around it.
  bool plant = false;
};

/// The boxes that one cell has, among its neighbours.
struct Parts {
  const ShapeBox* begin() const { return boxes.data(); }
  const ShapeBox* end() const { return boxes.data() + count; }

  std::array<ShapeBox, Shape::max_boxes> boxes{};
  int count = 0;
};

/// The shapes of a cell's neighbours, by `index_of(face)`; null for a cube or nothing.
struct Beside {
  std::array<const Shape*, face_count> shapes{};
  std::uint16_t opaque = 0;  ///< Sides
};

unsigned find_joints(const Shape& shape, const Beside& beside);

}  // namespace terrapin
