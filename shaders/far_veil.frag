#version 450
// Far liquids and glass.
#include "faces.glsl"
#include "water.glsl"

layout(constant_id = 0) const uint variant = 0;  // TerrainPass::Kind

layout(location = 0) centroid in vec4 colour;
layout(location = 1) centroid in vec4 position_sky;
layout(location = 2) flat in vec3 lit;
layout(location = 3) flat in uvec2 look;

void main() {
  vec3 normal = axes_of(look.x).normal;
  vec3 position = position_sky.xyz;
  float sky = position_sky.w;
  // Without effects, the tint at the corners will do.
  vec3 tint = has_effects ? tint_at(position, look.y >> far_tint_shift & 3) : vec3(1);
  Veil veil = variant == 3
                  ? water(colour.rgb * tint, lit, sun_reach(sky), position, normal, sky, 0)
                  : glass(colour, lit + frame.light.rgb * (0.3 * sky), position, normal, sky);
  lay((look.y & far_glows) != 0 ? Veil(glowing(colour.rgb), vec3(0)) : veil, position, sky);
}
