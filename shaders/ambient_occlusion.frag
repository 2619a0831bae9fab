#version 450
// Darkens what lies just behind an edge. Looking down a hill, nothing else shows its steps: every
// tread is lit alike, and the risers face away.
#include "frame.glsl"

layout(set = 1, binding = 1) uniform sampler2DArray solid_depth;

layout(location = 0) in vec2 uv;
layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 passed;

float depth_at(ivec2 pixel) {
  return texelFetch(solid_depth, ivec3(pixel, 0), 0).r;
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  ivec2 room = min(pixel, textureSize(solid_depth, 0).xy - 1 - pixel);
  float depth = max(depth_at(pixel), 1e-9);
  float distance = frame.forward.w / depth;
  float reach = min(0.3 / distance, 0.014) / frame.eye.w;
  float shade = 0;
  for (int i = 0; i < 8; ++i) {
    float angle = 1.5708 + 1.1781 * float(i);
    ivec2 offset =
        clamp(ivec2(round(vec2(cos(angle), sin(angle)) * (1 + reach * float(i) / 7))), -room, room);
    // Depth is linear over a plane, so only an edge or a fold puts the mean of two sides in front.
    float ahead = (depth_at(pixel + offset) + depth_at(pixel - offset)) / (2 * depth) - 1;
    shade += smoothstep(0.12, 0.6, ahead * distance) * smoothstep_down(1.2, 0.3, ahead);
  }
  added = vec4(0);
  passed = vec4(1 - vec3(0.075, 0.07, 0.06) * (shade * smoothstep_down(110, 25, distance) *
                                               exp2(-3 * distance * frame.extinction.g)),
                1);
}
