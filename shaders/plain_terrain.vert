#version 450
// Solid chunks without effects, in clear air and with no lamp carried. Light and haze then change
// slowly enough to be worked out at the corners.
#include "air.glsl"
#include "terrain_corner.glsl"

layout(location = 0) out vec2 uv;
layout(location = 1) out vec3 light;  // as much as gets through the haze
layout(location = 2) out vec3 haze_light;
layout(location = 3) out vec3 tint;
layout(location = 4) flat out uvec2 look;

void main() {
  TerrainCorner corner = terrain_corner();
  gl_Position = corner.projected;
  uv = corner.uv;
  tint = corner.tint;
  look = corner.look;

  bool is_plant = (look.x & material_plant) != 0;
  float facing = dot(axes_of(is_plant ? 1 : look.y & 7).normal, frame.to_light.xyz);
  float sun = lit_as_tread(max(facing, 0), corner.fading, (look.x & material_turf) != 0);
  sun = variant == 1 && !is_plant ? lit_as_leaves(sun) : sun;
  vec3 falling = corner.light.rgb + frame.light.rgb * (sun * corner.light.a);
  Haze haze = haze_at(corner.position, corner.sky);
  light = ((look.x & material_glows) != 0 ? vec3(1) : falling) * (1 - haze.share);
  haze_light = haze.colour * haze.share;
}
