#version 450
#include "surface.glsl"
#include "water.glsl"

void main() {
  // A glowing liquid is opaque, and creeps. Of any other, only the mean colour counts.
  Texel texel = find_texel();
  texel.at.xy += frame.place.w * vec2(0.005, 0.0025);
  bool glows = (look.x & material_glows) != 0;
  vec3 colour = textureGrad(textures, texel.at, glows ? texel.dx : vec2(4, 0), texel.dy).rgb;
  lay(glows ? Veil(glowing(colour), vec3(0))
            : water(colour * tint, light.rgb, light.a, position_sky.xyz, axes_of(look.y & 7).normal,
                    position_sky.w),
      position_sky.xyz, position_sky.w);
}
