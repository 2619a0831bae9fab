// A fragment of a block's face, as terrain.vert hands it on.
#include "faces.glsl"
#include "texel.glsl"
#define VARYING in
#include "varyings.glsl"

layout(set = 0, binding = 6) uniform sampler2DArray reliefs;

vec2 bounded_uv() {
  return has_effects ? clamp(loose_uv, uv_bounds.xy, uv_bounds.zw) : loose_uv;
}

vec4 bounded_position_sky() {
  FaceAxes axes = axes_of(look.y & 7);
  vec2 back = bounded_uv() - loose_uv;
  vec3 shift = back.x * texture_axis(axes, look.x, 0) + back.y * texture_axis(axes, look.x, 1);
  return has_effects ? vec4(loose_position_sky.xyz + shift, clamp(loose_position_sky.w, 0, 1))
                     : loose_position_sky;
}

Texel find_texel() {
  return find_texel(look, loose_uv, bounded_uv());
}

vec3 relief_normal(Texel texel, FaceAxes axes) {
  vec2 slope = textureGrad(reliefs, texel.at, texel.dx, texel.dy).rg * (255.0 / 127) - 128.0 / 127;
  return normalize(axes.normal - slope.x * texture_axis(axes, look.x, 0) -
                   slope.y * texture_axis(axes, look.x, 1));
}
