#pragma once

#include "gen/fields.hpp"

namespace terrapin::gen {

/// Of smooth ground at each point: the metres of rise for each metre east and south.
struct Slopes {
  std::vector<float> x;
  std::vector<float> z;
};

/// What running water would make of those slopes, in metres to add: sharp spurs between gullies
/// that run down them, and smaller ones down their sides in turn. Level ground is left alone.
/// `slopes` is used up.
std::vector<float> carve_gullies(const Fields& fields, const MapPoints& points, Slopes& slopes);

}  // namespace terrapin::gen
