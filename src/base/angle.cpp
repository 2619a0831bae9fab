#include "terrapin/base/angle.hpp"

#include <cmath>
#include <numbers>

namespace terrapin {
namespace {

// Taylor's series by Horner's rule: of sin(x) / x from term 17, or of cos(x) from term 16.
double series(double radians, int last_power) {
  double sum = 1;
  for (int power = last_power; power > 1; power -= 2) {
    sum = 1 - sum * radians * radians / (power * (power - 1));
  }
  return sum;
}

double sine(double degrees, int extra_quarters) {
  const double turned = std::fmod(degrees, 360.0);
  const double quarters = std::round(turned / 90);
  const double radians = (turned - quarters * 90) * (std::numbers::pi / 180);
  const int quadrant =
      (std::isfinite(quarters) ? static_cast<int>(quarters) + extra_quarters : 0) & 3;
  const double value = quadrant % 2 == 0 ? radians * series(radians, 17) : series(radians, 16);
  return quadrant < 2 ? value : 0 - value;
}

}  // namespace

double sin_degrees(double degrees) {
  return sine(degrees, 0);
}

double cos_degrees(double degrees) {
  return sine(degrees, 1);
}

glm::dvec3 look_direction(double yaw_degrees, double pitch_degrees) {
  if (pitch_degrees == 0) {  // as for every step of a walk
    return {sin_degrees(yaw_degrees), 0, -cos_degrees(yaw_degrees)};
  }
  const double level = cos_degrees(pitch_degrees);
  return {sin_degrees(yaw_degrees) * level, sin_degrees(pitch_degrees),
          -cos_degrees(yaw_degrees) * level};
}

}  // namespace terrapin
