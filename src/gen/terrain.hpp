// The overworld seen from above: everything that depends on x and z alone.
#pragma once

#include "gen/biomes.hpp"
#include "gen/waters.hpp"

namespace terrapin::gen {

/// One cell of the map.
struct Site {
  int height = 0;  ///< The y of the top ground cell.
  int water_top = sea_top;
  Role top = Role::none;
  Role under = Role::none;  ///< What lies between `top` and the rock.
  int soil_depth = 0;       ///< Cells of `top` and `under` together; 0 on bare rock.
  int bed_lift = 0;         ///< How far the rock's layers are raised here.
  bool banded = false;      ///< Those layers are the badlands'.
  bool frozen = false;      ///< The water's top cell is ice.
  int cave_ceiling = 0;     ///< The highest y that a cave may have.
  int hollow_bottom = 0;    ///< The air under a ledge, unless empty.
  int hollow_top = -1;
  Role plant = Role::none;  ///< A small one, on the top cell.
  float woods = 0;          ///< The chance of a tree or the like, where one could stand.
  Biome biome = Biome::plains;
  Biome flora = Biome::plains;  ///< Whose plants grow here: they stray over borders.

  bool wet() const { return height < water_top; }
};

struct RoughSites {
  std::vector<Site> sites;  ///< Without small plants.
  std::vector<float> heights;
};

class Terrain {
 public:
  explicit Terrain(const Fields& fields) : fields_(fields), waters_(fields) {}

  /// Each site depends on its own point alone, whatever else is in the batch.
  std::vector<Site> sites(const MapPoints& points) const;

  /// A square grid as it looks from afar, for much less work: what is finer than `stride` is left
  /// out, and slopes are those between its points. The outermost have only their height and water.
  RoughSites rough_sites(int first_x, int first_z, int count, int stride) const;

 private:
  std::vector<float> slopes(const MapPoints& points, std::span<const TerrainSample> samples,
                            std::span<const Shore> shores) const;

  Fields fields_;
  Waters waters_;
};

}  // namespace terrapin::gen
