// The shape of the land before rivers and lakes: continents, hills, ranges, and what the climate
// does to them.
#pragma once

#include "gen/fields.hpp"

namespace terrapin::gen {

/// One point of the map. It depends on that point alone, whatever else is in the batch.
struct TerrainSample {
  float height = 0;
  float inland = 0;  ///< 0 on the coast, and about 1 at the heart of a continent.
  float warmth = 0;
  float moisture = 0;
  float variety = 0;  ///< Chooses between biomes of one climate.
  float knoll = 0;    ///< Small hills, about +-1.
  float hummock = 0;  ///< Smaller.
  float rubble = 0;   ///< A few steps across. Without it, every slope would be ruled like a page.

  // How much it is each of these, 0..1.
  float mountains = 0;
  float badlands = 0;
  float swamp = 0;
  float cliffs = 0;
  float crags = 0;
  float ledges = 0;

  /// Rock that is cut from under a ledge, unless empty.
  int hollow_bottom = 0;
  int hollow_top = -1;
};

std::vector<TerrainSample> survey_relief(const Fields& fields, const MapPoints& points);

/// Cuts slopes into steps: mesas in badlands, overhanging ledges in mountains. It comes after the
/// rivers, which so get canyons.
void cut_terraces(TerrainSample& sample);

}  // namespace terrapin::gen
