#version 450
// One step of halving the picture, or of doubling it again onto the step before.
layout(constant_id = 0) const uint doubling = 0;

layout(set = 1, binding = 0) uniform sampler2DArray source;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
  vec2 texel = 1 / vec2(textureSize(source, 0).xy);
  vec3 sum = vec3(0);
  for (int tap = 0; tap < 4; ++tap) {
    vec2 offset = (vec2(tap & 1, tap >> 1) - 0.5) * (doubling == 1 ? 1.3 : 1.7);
    // The limit keeps one glinting pixel from flashing as a blot.
    sum += min(textureLod(source, vec3(uv + offset * texel, 0), 0).rgb, 12);
  }
  colour = vec4(sum / 4, 0.62);
}
