// The layers of rock, which are the same all over a world but for being raised or lowered.
#pragma once

#include "gen/terrain.hpp"

namespace terrapin::gen {

class Strata {
 public:
  Strata(std::uint64_t seed, const Roles& roles);

  /// The rock from `y` downward, to below the world's floor.
  std::span<const BlockId> from(const Site& site, int y) const {
    return std::span(site.banded ? banded_ : plain_).subspan(highest_y - y + site.bed_lift);
  }

 private:
  static constexpr int highest_y = default_limits.max.y + 64;
  static constexpr int lowest_y = default_limits.min.y - 64;

  std::vector<BlockId> plain_;  // from the top down
  std::vector<BlockId> banded_;
};

}  // namespace terrapin::gen
