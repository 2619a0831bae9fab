#version 450
#include "frame.glsl"

layout(location = 0) in vec3 ray;
layout(location = 0) out vec4 colour;

void main() {
  vec3 direction = normalize(ray);
  float sunward = dot(direction, frame.to_sun.xyz);
  float halo = smoothstep(0.985, 1.0, sunward);
  float sun = (6 * smoothstep(0.9994, 0.9996, sunward) + 0.5 * halo * halo) *
              smoothstep(-0.01, 0.02, direction.y);
  colour = vec4(sky_colour(direction) + frame.sunlight.rgb * (sun * (1 - frame.sunlight.w)), 1);
}
