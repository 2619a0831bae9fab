// Finds fine views on a coarse map of the land.
#pragma once

#include <vector>

#include "terrapin/content/content.hpp"

namespace terrapin::game {

/// A square of far sites.
class Survey {
 public:
  Survey(const Generator& generator, BlockPos middle, int stride, int count);

  /// Null outside it. The y is ignored.
  const FarSite* at(BlockPos p) const;

 private:
  FarGrid grid_;
  std::vector<FarSite> sites_;
};

/// The y of its ground, water or trees, whichever is highest.
int top_of(const FarSite& site);

struct Viewpoint {
  BlockPos ground;
  double yaw_degrees = 0;
  double merit = 0;  ///< 0 if there is nothing to see.
};

/// The best within a few kilometres, best first and well apart. They stand on grass or sand, and
/// see water, peaks and woods with the morning sun to one side.
std::vector<Viewpoint> find_viewpoints(const Generator& generator, const Content& content,
                                       BlockPos middle, int count);

}  // namespace terrapin::game
