// Culls land that lies behind hills. Offer it far land from the nearest outward; it keeps, for each
// bearing, the steepest line of sight that solid ground has stopped so far. It never hides what can
// be seen.
#pragma once

#include <array>
#include <cstdint>

#include <glm/vec3.hpp>

namespace terrapin {

/// A square of land in 4 x 4 plots, x fastest. Heights are the y of top cells.
struct Silhouette {
  static constexpr int across = 4;

  std::array<std::int16_t, across * across> solid{};    ///< All is opaque up to here.
  std::array<std::int16_t, across * across> highest{};  ///< Nothing is above here.
  int overhang_metres = 0;  ///< How far what stands on a plot may reach beyond it.
};

class Skyline {
 public:
  Skyline();

  /// Whether any of it may show; if so, it then hides what is behind it. `corner` is its north-west
  /// one at y = 0, from the eye.
  bool admit(const Silhouette& land, const glm::vec3& corner, float metres);

 private:
  static constexpr int bearings = 2048;

  // One plot, from the eye.
  struct Plot {
    float first_bearing;
    float last_bearing;
    float nearest;
    float furthest;
  };

  template <int across>
  bool admit_in_plots(const Silhouette& land, const glm::vec3& corner, float metres);
  bool hides(const Plot& plot, float top, float overhang) const;
  void raise(const Plot& plot, float top);

  std::array<float, bearings> slopes_{};
};

}  // namespace terrapin
