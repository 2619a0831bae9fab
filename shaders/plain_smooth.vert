#version 450
// Smooth far land without effects: all but its grain is worked out at its points.
#include "air.glsl"
#include "smooth_land.glsl"

layout(location = 0) out vec4 blended;  // w: how much grain shows
layout(location = 1) flat out vec3 of_cell;
layout(location = 2) out vec3 in_grain;

void main() {
  FarPoint point = far_point();
  gl_Position = project(point.position);
  Haze haze = haze_at(point.position, 1);
  of_cell = through_haze(point.light.shaded + point.light.sunlit, haze);
  blended = vec4(of_cell, is_coverage_view() ? 0 : 0.45 * point.grain * (1 - haze.share.g));
  in_grain = place_of(point.position) / max(origin.w / vec3(2, 4, 2), 1) + 0.01;
}
