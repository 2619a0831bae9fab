// Spheres, walls, roofs and the like, for the server to build and the client to show beforehand.
#pragma once

#include <functional>
#include "rules/building/mix.hpp"
#include "terrapin/voxel/volume.hpp"

namespace terrapin::game {

inline constexpr int most_round_radius = 256;
inline constexpr int most_line_cells = 4096;

struct Blueprint {
  Box bounds() const;

  std::vector<Box> parts;  ///< They hold all its cells, and do not overlap.
  /// What a cell of a part becomes, given what it holds; or Volume::untouched.
  std::function<BlockId(BlockPos cell, BlockId old)> block_at;
};

/// A radius holds the cells whose centres are within half a cell more. A hollow one keeps those
/// with a face to the outside; a hollow cylinder or cone has no ends.
struct Round {
  enum class Kind : std::uint8_t { sphere, cylinder, cone };

  Kind kind = Kind::sphere;
  BlockPos middle;  ///< Of the lowest layer, unless it is a sphere.
  double radius = 0;
  int height = 1;
  bool is_hollow = false;
};

Blueprint box_blueprint(const Box& box, const Mix& mix);
Blueprint round_blueprint(const Round& round, const Mix& mix);
/// A cell for each step along its longest axis; the same from either end.
[[nodiscard]] Result<Blueprint> line_blueprint(BlockPos from, BlockPos to, const Mix& mix);
/// The four upright sides.
Blueprint walls_blueprint(const Box& box, const Mix& mix);
/// A gable whose eaves lie on the box's lowest layer, with its ridge along the longer side; it is
/// as high as its width makes it. `gables` walls up what is empty, a cell in from each end.
[[nodiscard]] Result<Blueprint> roof_blueprint(const BlockTable& blocks, const Box& box,
                                               BlockId stairs, const std::optional<Mix>& gables);

/// `oak_stairs` for `oak_planks` or `oak_slab`; stairs themselves; otherwise nothing.
std::optional<BlockId> find_stairs_of(const BlockTable& blocks, BlockId block);

}  // namespace terrapin::game
