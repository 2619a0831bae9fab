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
  colour = vec4(shade_thing(textureLod(skin, vec3(at / size, 0), 0).rgb * tint, position,
                            normalize(normal), level, 1, gloss_glow.x, gloss_glow.y),
                1);
}
