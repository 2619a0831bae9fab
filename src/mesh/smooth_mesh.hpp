// The meshes of smooth far land. Boxes have no use for their cut-out groups, so a quarter keeps its
// surface and its trees in those, eight bytes each as its quads are. Only a sink that asks for them
// gets such meshes.
#pragma once

#include "terrapin/mesh/far.hpp"

namespace terrapin::smooth {

/// A quarter's surface has this many points along each side, and so has each skirt.
inline constexpr int points_across = chunk_size / 2 + 1;

/// The groups of a side hold its skirt, among the walls or hems: a row of points along the
/// surface's edge, from the left as seen from outside, and a row below that.
inline constexpr Surface surface = Surface::cutout;
inline constexpr Face points = Face::up;  ///< x fastest
inline constexpr Face trees = Face::down;

/// Set in DrawItem::facings if the surface looks much the same without its odd points, apart from
/// those on its edge.
inline constexpr std::uint8_t gentle_bit = 1 << face_count;

inline constexpr int point_parts = 8;  ///< Of a metre, in a point's y.
inline constexpr int tree_parts = 8;   ///< Of a cell, in a tree's x and z.

/// `place`, from the lowest bit: x and z in cells, six bits each; y over the floor in fourteen; the
/// shade of trees in three; sky light / 2 in three. `look`: the BlockId in sixteen; the slope along
/// x and z in eight each, as q + 128, for a rise of q * |q| / 2048.
using Point = FarQuad;

/// `place`: x and z in eight bits each; the y of its foot over the floor in eleven; the Outline in
/// two; pale bark in one. `look`: the crown's BlockId in sixteen; its height in six; that of its
/// bare trunk in five; twice its radius in five.
using Tree = FarQuad;

}  // namespace terrapin::smooth
