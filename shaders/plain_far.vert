#version 450
// Far land without effects. It is drawn over many times, so all is worked out at the corners.
#include "air.glsl"
#include "far_land.glsl"

layout(location = 0) out vec4 land;  // a: `towards_edge`
layout(location = 1) out vec3 sky;

void main() {
  FarCorner corner = far_corner();
  gl_Position = project(corner.position);
  float distance = length(corner.position);
  vec3 share = haze_over(corner.position, distance, corner.sky);
  float edge = towards_edge(corner.position);
  vec3 haze = haze_colour(corner.position / distance, mix(share.g, 1, smoothstep(-0.5, 0.5, edge)));
  land = vec4(map_tones(mix(corner.shaded + corner.sunlit, haze, share)),
              is_coverage_view() ? 2 : edge);
  sky = is_coverage_view() ? coverage_grey.rgb : map_tones(haze);
}
