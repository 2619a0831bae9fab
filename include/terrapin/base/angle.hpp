// Directions from angles, without libm, so that a replay takes the same path on every machine.
#pragma once

#include <glm/vec3.hpp>

namespace terrapin {

/// Exact at multiples of 90, and within 1e-15 elsewhere.
double sin_degrees(double degrees);
double cos_degrees(double degrees);

/// A unit vector. Yaw 0 faces north (-Z) and 90 east (+X); pitch 90 is straight up.
glm::dvec3 look_direction(double yaw_degrees, double pitch_degrees);

}  // namespace terrapin
