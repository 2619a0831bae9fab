#version 450
#include "grain.glsl"

layout(location = 0) in vec4 blended;
layout(location = 1) flat in vec3 of_cell;
layout(location = 2) in vec3 in_grain;

layout(location = 0) out vec4 colour;

// Blending alone would look out of focus.
void main() {
  colour = vec4(mix(blended.rgb, of_cell, 0.25) * (1 + blended.w * grain(in_grain)), 1);
}
