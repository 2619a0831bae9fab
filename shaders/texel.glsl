// Looks up a block's texture at a fragment of its face.
#include "frame.glsl"

layout(set = 0, binding = 5) uniform sampler2DArray textures;  // filtered if there are effects

struct Texel {
  vec3 at;
  vec2 dx;
  vec2 dy;
  float shade;  // this block's own, about 1
};

// `uv` is `loose_uv`, brought within its quad. `look` is as in varyings.glsl.
Texel find_texel(uvec2 look, vec2 loose_uv, vec2 uv) {
  uint material = look.x;
  uint blocks = 1 << (material >> material_blocks_shift & 3);
  vec2 dx = dFdx(loose_uv);
  vec2 dy = dFdy(loose_uv);
  vec2 footprint = abs(dx) + abs(dy);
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
