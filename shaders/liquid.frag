#version 450
#include "surface.glsl"
#include "water.glsl"

void main() {
  // A glowing liquid is opaque, and creeps.
  Texel texel = find_texel();
  texel.at.xy += frame.place.w * vec2(0.005, 0.0025);
  vec3 molten = glowing(colour_of(texel).rgb);
  vec3 mean = textureLod(textures, texel.at, 16).rgb;
  lay_water(mean * tint, light.rgb, light.a, position_sky.xyz, axes_of(look.y & 7).normal,
            position_sky.w);
  if ((look.x & material_glows) != 0) {
    lay_veil(molten, vec3(0), position_sky.xyz, position_sky.w);
  }
}
