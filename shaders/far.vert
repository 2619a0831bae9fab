#version 450
#include "far_land.glsl"

layout(location = 0) centroid out vec4 shaded_sky;
layout(location = 1) centroid out vec3 position;
layout(location = 2) centroid out vec4 sunlit_step;  // w: how high the steps are that are not real
layout(location = 3) flat out uint face;

void main() {
  FarCorner corner = far_corner();
  gl_Position = project(corner.position);
  shaded_sky = vec4(corner.shaded, corner.sky);
  position = corner.position;
  sunlit_step = vec4(corner.sunlit, origin.w * corner.blur);
  face = corner.face;
}
