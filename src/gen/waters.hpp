// Cuts the basins' rivers and lakes into the land. Any thread may call.
#pragma once

#include "gen/basin.hpp"
#include "gen/recent_cache.hpp"

namespace terrapin::gen {

enum class Water : std::uint8_t { sea, river, lake };

/// The water that a point has, or is nearest to.
struct Shore {
  Water water = Water::sea;
  int water_top = sea_top;                   ///< Ground lower than this is flooded.
  float metres_away = Basin::valley_metres;  ///< From a river or lake; negative in it.
  float steepness = 0;                       ///< At a guess, of the bank that was cut.
};

class Waters {
 public:
  explicit Waters(const Fields& fields) : fields_(fields) {}

  /// Lowers or banks up `lies`, and cuts their terraces.
  std::vector<Shore> shape(const MapPoints& points, std::span<TerrainSample> samples) const;

 private:
  Fields fields_;
  RecentCache<Basin> basins_{81};  // enough for the longest view
};

}  // namespace terrapin::gen
