#include "mesh/skyline.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <limits>

namespace terrapin {
namespace {

// Rises steadily from 0 to 4 round the circle, as an angle does, for one division.
float turn_of(float x, float z) {
  const float part = z / (std::abs(x) + std::abs(z));
  return x < 0 ? 3 - part : 1 + part;
}

// Far quads are stretched by a sixteenth of a pixel.
constexpr float slack = 2e-3F;

}  // namespace

Skyline::Skyline() {
  slopes_.fill(std::numeric_limits<float>::lowest());
}

bool Skyline::hides(const Plot& plot, float top, float overhang) const {
  const float nearest = plot.nearest - overhang;
  if (nearest <= overhang) {
    return false;
  }
  const float slope = top / (top > 0 ? nearest : plot.furthest + overhang) + slack;
  const float aside = overhang / nearest * (bearings / 4.0F);
  for (int i = static_cast<int>(plot.first_bearing - aside) - 1;
       i <= static_cast<int>(plot.last_bearing + aside) + 1; ++i) {
    if (slopes_[i & (bearings - 1)] < slope) {
      return false;
    }
  }
  return true;
}

void Skyline::raise(const Plot& plot, float top) {
  const float slope = top / (top > 0 ? plot.furthest : plot.nearest);
  for (int i = static_cast<int>(plot.first_bearing) + 1; i < static_cast<int>(plot.last_bearing);
       ++i) {
    slopes_[i & (bearings - 1)] = std::max(slopes_[i & (bearings - 1)], slope);
  }
}

template <int across>
bool Skyline::admit_in_plots(const Silhouette& land, const glm::vec3& corner, float metres) {
  constexpr int merged = Silhouette::across / across;
  const glm::vec2 first(corner.x, corner.z);
  const float width = metres / across;

  // Unwrapped about the middle, and kept positive.
  const float middle = turn_of(first.x + metres / 2, first.y + metres / 2);
  std::array<float, (across + 1) * (across + 1)> turns{};
  for (int z = 0; z <= across; ++z) {
    for (int x = 0; x <= across; ++x) {
      const float turn =
          turn_of(first.x + static_cast<float>(x) * width, first.y + static_cast<float>(z) * width);
      turns[x + z * (across + 1)] =
          (turn + (turn < middle - 2 ? 8.0F : 4.0F) - (turn > middle + 2 ? 4.0F : 0.0F)) *
          (bearings / 4.0F);
    }
  }
  std::array<Plot, across * across> plots{};
  std::array<int, across * across> solid{};
  bool shows = false;
  for (int i = 0; i < across * across; ++i) {
    const glm::vec2 low = first + glm::vec2(i % across, i / across) * width;
    const float* turn = &turns[i + i / across];
    const auto [least, most] = std::minmax({turn[0], turn[1], turn[across + 1], turn[across + 2]});
    plots[i] = {least, most, glm::length(glm::clamp(glm::vec2(0), low, low + width)),
                glm::length(glm::max(-low, low + width))};
    int highest = std::numeric_limits<int>::min();
    solid[i] = std::numeric_limits<int>::max();
    for (int part = 0; part < merged * merged; ++part) {
      const int fine = i % across * merged + part % merged +
                       (i / across * merged + part / merged) * Silhouette::across;
      highest = std::max<int>(highest, land.highest[fine]);
      solid[i] = std::min<int>(solid[i], land.solid[fine]);
    }
    shows = shows || !hides(plots[i], corner.y + static_cast<float>(highest + 1),
                            static_cast<float>(land.overhang_metres));
  }
  for (int i = 0; shows && i < across * across; ++i) {
    raise(plots[i], corner.y + static_cast<float>(solid[i] + 1));
  }
  return shows;
}

bool Skyline::admit(const Silhouette& land, const glm::vec3& corner, float metres) {
  const glm::vec2 first(corner.x, corner.z);
  const float widths_away = glm::length(glm::clamp(glm::vec2(0), first, first + metres)) / metres;
  // Too near, a plot could span half the circle. Far off, fewer plots tell as much.
  if (widths_away < 0.25F) {
    return true;
  }
  return widths_away < 5 ? admit_in_plots<4>(land, corner, metres)
                         : admit_in_plots<2>(land, corner, metres);
}

}  // namespace terrapin
