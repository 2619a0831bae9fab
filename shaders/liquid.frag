#version 450
#include "surface.glsl"
#include "water.glsl"

void main() {
  vec3 position = loose_position_sky.xyz;
  float sky = clamp(loose_position_sky.w, 0, 1);
  uint face = look.y & 7;
  FaceAxes axes = axes_of(face);
  bool glows = (look.x & material_glows) != 0;
  bool flows = (look.x & material_flows) != 0;

  // Flow is streaked along its current, and the streaks run with it.
  vec3 place = place_of(position);
  vec2 on_face = vec2(dot(place, axes.u), dot(place, axes.v));
  vec2 current = flows ? vec2(look.y >> 3 & 3, look.y >> 5 & 3) - 1 : vec2(0);
  vec2 way = current == vec2(0) ? vec2(0, 1) : current;
  float run = frame.place.w * (glows ? 0.64 : 2.56) * (face == 1 ? 1 : 2);
  vec2 texel = floor(on_face * 16) / 16;
  vec2 streaked = vec2((dot(texel, way) - run) / (face == 1 ? 32 : 64),
                       dot(texel, vec2(-way.y, way.x)) / (face == 1 ? 16 : 8));
  vec2 swirl = textureLod(noise, vec3(flows ? streaked : place.xz / 256, 0), 0).rg;

  // A glowing liquid is opaque, and creeps between cooler patches. Of any other, only the mean
  // colour counts: the last mip, which anisotropic filtering takes only if both gradients are wide.
  float scale = 1 / float(1 << (look.x >> material_blocks_shift & 3));
  vec2 at = on_face * scale;
  vec2 drift = flows ? -current * (run * scale) : frame.place.w * vec2(0.005, 0.0025) + 2.2 * swirl;
  vec3 colour = textureGrad(textures, vec3(at + drift, look.x & 0xFFFF),
                            glows ? dFdx(at) : vec2(4, 0), glows ? dFdy(at) : vec2(0, 4))
                    .rgb;
  float heat = smoothstep(0.75, 1.25, swirl.x + swirl.y + (flows ? 0.15 : 0));
  Veil veil = water(colour * tint, light.rgb, light.a, position, axes.normal, sky, flows ? 0.9 : 0);
  float foam =
      flows ? (face == 1 ? 0.25 : 0.55) * smoothstep(face == 1 ? 0.56 : 0.42, 0.74, swirl.y) : 0;
  vec3 white = 0.8 * light.rgb + frame.light.rgb * (0.4 * light.a);
  lay(glows ? Veil(glowing(colour * mix(vec3(0.3, 0.12, 0.1), vec3(1), heat)), vec3(0))
            : Veil(mix(veil.own, white, foam), veil.filtered * (1 - foam)),
      position, sky);
}
