#version 450
// Far liquids and glass.
#include "faces.glsl"
#include "water.glsl"

layout(location = 0) centroid in vec4 colour;
layout(location = 1) centroid in vec3 position;
layout(location = 2) centroid in vec3 sky;  // the level of its light
layout(location = 3) flat in uvec2 look;

void main() {
  vec3 normal = axes_of(look.x).normal;
  vec3 lit = daylight(sky.x, ambient_on(normal), 1);
  lay_water(colour.rgb * tint_at(position, look.y >> far_tint_shift & 3), lit, sun_reach(sky.x),
            position, normal, sky.x);
  if ((look.y & far_glows) != 0) {
    lay_veil(glowing(colour.rgb), vec3(0), position, sky.x);
  } else if ((look.y & far_liquid) == 0) {
    lay_glass(colour, lit + frame.light.rgb * (0.3 * sky.x), position, normal, sky.x);
  }
}
