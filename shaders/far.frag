#version 450
#include "faces.glsl"
#include "lighting.glsl"
#include "shadow.glsl"

layout(location = 0) centroid in vec4 shaded_sky;
layout(location = 1) centroid in vec3 position;
layout(location = 2) centroid in vec4 sunlit_step;
layout(location = 3) flat in uint face;

layout(location = 0) out vec4 colour;

void main() {
  // A wide cell's own steps are not the land's, and should cast no shadow on it.
  vec3 clear_of_steps = (frame.to_light.xyz + vec3(0, 0.6, 0)) * sunlit_step.w;
  float lit = sunlit(position + clear_of_steps, axes_of(face).normal);
  colour = vec4(through_air((shaded_sky.rgb + sunlit_step.rgb * lit) * mottle(position), position,
                            shaded_sky.w),
                1);
}
