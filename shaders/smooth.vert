#version 450
#include "smooth_land.glsl"

layout(location = 0) centroid out vec4 shaded_grain;
layout(location = 1) out vec3 position;
layout(location = 2) centroid out vec4 sunlit_cell;  // w: a cell's width
layout(location = 3) out vec2 slope;

void main() {
  FarPoint point = far_point();
  gl_Position = project(point.position);
  shaded_grain = vec4(point.light.shaded, point.grain);
  position = point.position;
  sunlit_cell = vec4(point.light.sunlit, origin.w);
  slope = point.slope;
}
