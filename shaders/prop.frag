#version 450
#include "thing.glsl"

layout(set = 1, binding = 0) uniform sampler2DArray skin;

layout(location = 0) centroid in vec3 position;
layout(location = 1) centroid in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) centroid in vec3 tint;
layout(location = 4) flat in vec4 level;
layout(location = 5) flat in vec2 gloss_glow;

layout(location = 0) out vec4 colour;

void main() {
  // Texels stay square, and blend only over the one pixel where they meet. What is glossy or glows
  // is smooth.
  vec2 size = textureSize(skin, 0).xy;
  vec2 border = round(uv * size);
  vec2 at =
      border + clamp((uv * size - border) /
                         clamp(fwidth(uv * size) + 4 * (gloss_glow.x + gloss_glow.y), 1e-3, 1),
                     -0.5, 0.5);
  // Skins have no mipmaps, so where texels are smaller than pixels it takes four.
  vec2 across = dFdx(uv) * step(1.2, length(dFdx(uv) * size));
  vec2 down = dFdy(uv) * step(1.2, length(dFdy(uv) * size));
  vec3 texel = vec3(0);
  for (int tap = 0; tap < 4; ++tap) {
    vec2 within = (vec2(tap & 1, tap >> 1) - 0.5) * mat2(0.5, 0.25, -0.25, 0.5);
    texel += textureLod(skin, vec3(at / size + within.x * across + within.y * down, 0), 0).rgb / 4;
  }
  colour = vec4(
      shade_thing(texel * tint, position, normalize(normal), level, 1, gloss_glow.x, gloss_glow.y),
      1);
}
