#version 450
#include "frame.glsl"

layout(set = 1, binding = 0) uniform sampler2DArray picture;

layout(location = 0) in vec3 uv_strength;
layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 passed;

void main() {
  vec4 ink = texture(picture, vec3(uv_strength.xy, 0), -0.5);
  vec3 stain = mix(vec3(1), ink.rgb, ink.a * uv_strength.z);
  added = vec4(0);
  passed = vec4(has_effects ? stain * stain : stain, 1);
}
