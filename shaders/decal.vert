#version 450
#include "air.glsl"
#include "faces.glsl"

layout(push_constant) uniform Push {
  vec4 corner;  // from the eye; w: its strength
  vec4 across;
  vec4 down;
};

layout(location = 0) out vec3 uv_strength;

void main() {
  uint which = corner_of(gl_VertexIndex, true);
  vec2 uv = vec2(which & 1, which >> 1);
  vec3 position = corner.xyz + uv.x * across.xyz + uv.y * down.xyz;
  // A little nearer than its surface, at the same place in the picture.
  gl_Position = project(position * 0.998);
  uv_strength = vec3(uv, corner.w * (1 - haze_over(position, length(position), 1).g));
}
