// Looks up a block's texture at a fragment of its face.
#include "faces.glsl"
#define VARYING in
#include "varyings.glsl"

layout(set = 0, binding = 5) uniform sampler2DArray textures;  // filtered if there are effects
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

struct Texel {
  vec3 at;
  vec2 dx;
  vec2 dy;
  float shade;  // this block's own, about 1
};

Texel find_texel() {
  uint material = look.x;
  uint blocks = 1 << (material >> material_blocks_shift & 3);
  vec2 dx = dFdx(loose_uv);
  vec2 dy = dFdy(loose_uv);
  vec2 footprint = abs(dx) + abs(dy);
  vec2 uv = bounded_uv();
  vec2 block = floor(uv);
  vec2 within = uv - block;
  bool shuffled = (material & material_shuffled) != 0;
  if (has_effects) {
    // Texels stay square, and blend only over the one pixel where they meet.
    float texels = float(textureSize(textures, 0).x) / float(blocks);
    vec2 border = round(within * texels);
    within = (border +
              clamp((within * texels - border) / clamp(footprint * texels, 1e-3, 1), -0.5, 0.5)) /
             texels;
    vec2 inset = clamp(footprint, 0.5 / texels, 0.5);
    within = shuffled ? clamp(within, inset, 1 - inset) : within;
  }
  uint bits = scramble(look.y + uint(int(block.x) + 67 * int(block.y)));
  vec2 part = shuffled ? vec2(bits & 7, bits >> 3 & 7) : block;
  float shade = (float(bits >> 24) / 255 - 0.5) * clamp(1 - max(footprint.x, footprint.y), 0, 1);
  float scale = 1 / float(blocks);
  return Texel(vec3((part + within) * scale, material & 0xFFFF), dx * scale, dy * scale,
               shuffled ? 1 + 0.09 * shade : 1);
}

vec4 colour_of(Texel texel) {
  return textureGrad(textures, texel.at, texel.dx, texel.dy);
}

vec3 relief_normal(Texel texel, FaceAxes axes) {
  vec2 slope = textureGrad(reliefs, texel.at, texel.dx, texel.dy).rg * (255.0 / 127) - 128.0 / 127;
  return normalize(axes.normal - slope.x * texture_axis(axes, look.x, 0) -
                   slope.y * texture_axis(axes, look.x, 1));
}
