#version 450
#include "air.glsl"

layout(constant_id = 0) const uint surface = 0;

layout(location = 0) in vec3 position;
layout(location = 1) flat in vec4 lit;
layout(location = 2) flat in float sky;

layout(location = 0) out vec4 colour;

void main() {
  colour = vec4(lit.rgb, surface == 2 ? abs(lit.a) : 1);
  colour = through_air(colour, position, sky, surface == 2 && lit.a < 0);
}
