// The rivers and lakes of one square of the map. Noise cannot know which way the sea lies or how
// high a hollow fills, so these come from a graph. None crosses the square's border, which makes
// each basin a pure function of its own ground.
#pragma once

#include <span>

#include "gen/relief.hpp"

namespace terrapin::gen {

class Basin {
 public:
  static constexpr int node_metres = 320;
  static constexpr int nodes_across = 64;
  static constexpr int metres = node_metres * nodes_across;
  /// The widest that a valley's side is.
  static constexpr float valley_metres = 400;
  /// How many of its radii from its middle a lake shapes the land.
  static constexpr float lake_reach = 2.6F;

  /// In metres from the basin's north-west corner.
  struct Point {
    float x = 0;
    float z = 0;
  };
  /// A straight stretch of river. A half width below 0 is a dry vale that fades away.
  struct Reach {
    Point from;
    Point to;
    float half_width_from = 0;
    float half_width_to = 0;

    /// Negative in the water.
    float metres_from_bank(Point p) const;
  };
  struct Lake {
    Point middle;
    float radius = 0;
    int water_top = 0;
  };

  Basin(const Fields& fields, int corner_x, int corner_z);

  /// Lowers each of `least` to its point's metres from any bank that is within `valley_metres`.
  void near_rivers(const float* x, const float* z, std::span<float> least, Simd simd) const;
  /// The only lake that can shape the land there, if any.
  const Lake* lake_near(Point p) const;

 private:
  struct Square {
    std::vector<std::uint16_t> reaches;
    int lake = -1;
  };

  const Square& square_at(Point p) const;
  template <class Visit>
  void for_each_square(Point middle, float radius, Visit visit);
  void add_reach(const Reach& reach);
  void add_lakes(const Fields& fields, int corner_x, int corner_z);

  std::vector<Reach> reaches_;
  std::vector<Lake> lakes_;
  std::vector<Square> squares_;  // one for each node
};

float distance(Basin::Point a, Basin::Point b);

}  // namespace terrapin::gen
