#version 450
#include "surface.glsl"
#include "water.glsl"

void main() {
  vec4 position_sky = bounded_position_sky();
  // A glowing liquid is opaque, and creeps between cooler patches. Of any other, only the mean
  // colour counts.
  Texel texel = find_texel();
  vec2 swirl = textureLod(noise, vec3(place_of(position_sky.xyz).xz / 256, 0), 0).rg;
  texel.at.xy += frame.place.w * vec2(0.005, 0.0025) + 2.2 * swirl;
  bool glows = (look.x & material_glows) != 0;
  vec3 colour = textureGrad(textures, texel.at, glows ? texel.dx : vec2(4, 0), texel.dy).rgb;
  lay(glows ? Veil(glowing(colour * mix(vec3(0.3, 0.12, 0.1), vec3(1),
                                        smoothstep(0.75, 1.25, swirl.x + swirl.y))),
                   vec3(0))
            : water(colour * tint, light.rgb, light.a, position_sky.xyz, axes_of(look.y & 7).normal,
                    position_sky.w),
      position_sky.xyz, position_sky.w);
}
